"""The part of the form that lists a technique's effects, and the statuses that they name."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.battle.state.statuses import status_title
from game.model.techniques import (
    GIVEN_STATUSES,
    LIFTED_STATUSES,
    MOST_EFFECTS,
    VERBS,
    CustomStatus,
    Effect,
    Forbidden,
    NewTerrain,
    Repertoire,
    Verb,
)
from game.play.lab.technique_form import new_effect
from game.text.say import _, capitalised, say
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    NumberField,
    Panel,
    Row,
    Text,
    Toggle,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import heading, labelled_row
from game.ui.screens.lab.invent.controls import (
    MOST,
    MOST_METRES,
    explained,
    looks_rows,
    modifier_rows,
    name_field,
)
from game.ui.screens.lab.invent.draft import TechniqueDraft

_NEW_STATUS = "+"
_ON_EITHER = ("status", "lift", "initiative", "wounds", "heal", "down", "unhorse", "terrain")
_EACH_TURN: tuple[Verb, ...] = ("initiative", "wounds", "heal")
_RANGES = {
    **dict.fromkeys(("push", "pull", "disarm"), (0, MOST_METRES)),
    **dict.fromkeys(("initiative", "grapple"), (-MOST, MOST)),
    **dict.fromkeys(("wounds", "heal"), (0, MOST)),
}


class _EffectList:
    """`change` gets the new effects, and the id of the control that made them."""

    def __init__(
        self,
        id: str,
        effects: tuple[Effect, ...],
        change: Callable[[tuple[Effect, ...], str], object],
    ) -> None:
        self.id, self.effects, self.change = id, effects, change

    def splice(self, index: int, control: str, *new: Effect, taking: int = 1) -> None:
        effects = (*self.effects[:index], *new, *self.effects[index + taking :])
        self.change(effects, f"{self.id}.{index}.{control}.{len(effects)}")

    def set(self, index: int, key: str, value: Any) -> None:
        self.splice(index, key, replace(self.effects[index], **{key: value}))

    def head(self, index: int) -> Widget:
        """What it is and how much, and the buttons that move and remove it."""
        effect, id = self.effects[index], f"{self.id}.{index}"
        verb, value = effect.verb, getattr(effect, effect.verb)
        small = partial(Button, variant="quiet", padding=(2, 5))
        earlier = partial(
            self.splice, index - 1, "order", effect, self.effects[index - 1], taking=2
        )
        return Row(
            Text(say(f"form.verb.{verb}"), grow=1, tooltip=say(f"form.verb.{verb}.tip")),
            type(value) is int
            and NumberField(f"{id}.{verb}", value, *_RANGES[verb], partial(self.set, index, verb)),
            index > 0
            and small(f"{id}.up", "", earlier, icon="arrow-up", tooltip=_("Do this earlier")),
            small(
                f"{id}.remove",
                "",
                partial(self.splice, index, "remove"),
                icon="close",
                tooltip=_("Take it away"),
            ),
            gap=theme.XS,
        )

    def adder(self, verbs: Sequence[Verb]) -> Widget:
        def add(verb: Any) -> None:
            if verb:
                self.splice(len(self.effects), "add", new_effect(verb))

        full = len(self.effects) >= MOST_EFFECTS
        labels: dict[str, str] = {verb: say(f"form.verb.{verb}") for verb in verbs}
        return Dropdown(
            f"{self.id}.add",
            {"": _("Add an effect…")} | labels,
            "",
            add,
            tips={verb: say(f"form.verb.{verb}.tip") for verb in labels},
            disabled=_("{most} effects are the most", most=MOST_EFFECTS) if full else None,
        )


def effect_rows(draft: TechniqueDraft) -> Iterator[Child]:
    effects = _EffectList("effect", draft.typed.effects, partial(draft.set, "effects"))
    found = [each for each in draft.contradictions if each.key == "effects"]
    for index in range(len(effects.effects)):
        card = Panel(
            effects.head(index),
            *_details(draft, effects, index),
            fill=theme.WELL,
            padding=6,
            gap=theme.XS,
        )
        yield explained(f"effect.{index}", card, (each for each in found if each.effect == index))
    yield effects.adder([verb for verb in VERBS if verb != "leap" or not draft.typed.is_passive])


def _details(draft: TechniqueDraft, effects: _EffectList, index: int) -> Iterator[Child]:
    effect, id = effects.effects[index], f"effect.{index}"
    verb, change = effect.verb, partial(effects.set, index)
    if verb in ("push", "pull"):
        by_throw = getattr(effect, verb) == "throw"
        first = getattr(new_effect(verb), verb)
        yield Toggle(
            f"{id}.throw",
            _("As far as the user's Throw"),
            by_throw,
            lambda on: change(verb, "throw" if on else first),
        )
    if verb in ("status", "lift"):
        yield _status_chooser(draft, effects, index)
    if effect.status not in (None, "prone"):
        yield _duration_chooser(effects, index)
    if verb == "terrain":
        terrains: dict[str, str] = {
            each: capitalised(say(f"terrain.{each}")) for each in get_args(NewTerrain)
        }
        yield Dropdown(f"{id}.terrain", terrains, str(effect.terrain), partial(change, "terrain"))
    on_itself = (
        draft.typed.target == "self" and draft.typed.area is None and not draft.typed.is_passive
    )
    if effect.on == "user" or (verb in _ON_EITHER and not on_itself):
        yield Toggle(
            f"{id}.on",
            _("On the user instead"),
            effect.on == "user",
            lambda on: change("on", "user" if on else "target"),
        )


def _status_chooser(draft: TechniqueDraft, effects: _EffectList, index: int) -> Widget:
    effect, known = effects.effects[index], Repertoire({}, draft.statuses)
    ids = (*(GIVEN_STATUSES if effect.status else LIFTED_STATUSES), *draft.statuses)
    options = {each: say(status_title(each, known)) for each in ids}

    def choose(status: str) -> None:
        keys: dict[str, Any] = {
            effect.verb: draft.new_status() if status == _NEW_STATUS else status
        }
        untimed = {"until": None, "through": None} if status == "prone" else {}
        effects.splice(index, "status", replace(effect, **keys, **untimed))

    options |= {_NEW_STATUS: _("A status of your own…")} if effect.status else {}
    return Dropdown(f"effect.{index}.status", options, effect.status or effect.lift or "", choose)


def _duration_chooser(effects: _EffectList, index: int) -> Widget:
    effect = effects.effects[index]
    options = {
        "through.target": _("Through the target's next turn"),
        "until.target": _("Until the target's next turn"),
        "through.user": _("Through the user's next turn"),
        "until.user": _("Until the user's next turn"),
    }

    def choose(option: str) -> None:
        when, whose = option.split(".")
        keys: dict[str, Any] = {"until": None, "through": None, when: whose}
        effects.splice(index, "ends", replace(effect, **keys))

    chosen = f"until.{effect.until}" if effect.until else f"through.{effect.through or effect.on}"
    return Dropdown(f"effect.{index}.ends", options, chosen, choose)


def status_rows(draft: TechniqueDraft, status: CustomStatus, with_looks: bool) -> Iterator[Child]:
    id, change = f"own.{status.id}", partial(draft.set_status, status.id)

    def forbid(what: Forbidden, on: bool) -> None:
        others = tuple(each for each in status.forbids if each != what)
        change("forbids", (*others, what) if on else others)

    yield heading(_("A status of your own"))
    yield labelled_row(_("Name"), name_field(f"{id}.name", status.name, partial(change, "name")))
    yield modifier_rows(id, status.modifiers, partial(change, "modifiers"))
    switches = (
        Toggle(
            f"{id}.forbids.{what}",
            capitalised(say(f"technique.forbids.{what}")),
            what in status.forbids,
            partial(forbid, what),
        )
        for what in get_args(Forbidden)
    )
    yield Column(*switches, gap=0)
    yield Text(_("As each of its bearer's turns starts"), style=theme.SMALL)
    each_turn = _EffectList(
        f"{id}.each_turn", status.each_turn, lambda new, _control: change("each_turn", new)
    )
    yield from map(each_turn.head, range(len(status.each_turn)))
    yield each_turn.adder(_EACH_TURN)
    yield from looks_rows(id, status, change) if with_looks else ()
