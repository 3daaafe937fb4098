"""Editing how a fighter stands now: Initiative, wounds, height, side and statuses."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.battle import edits
from game.battle.edits.statuses import Grip
from game.battle.state.snapshot import FighterState
from game.battle.state.statuses import STATUS_KINDS, Ends, Status
from game.model import limits
from game.model.position import HEIGHTS
from game.text import names
from game.text.say import _, say, translate_name
from game.ui.board.looks import status_icon
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    NumberField,
    Row,
    Span,
    Text,
    TextField,
    Widget,
    theme,
)
from game.ui.panels.explain import sentence
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import CONTROL_WIDTH, heading, line, side_options

_MOST = 30
_LONGEST_NAME = 40


def setter(bench: LabModel, fighter: FighterState, key: str, value: Any) -> None:
    bench.edit(edits.Set(fighter=fighter.id, **{key: value}), f"set.{key}")


def state_rows(bench: LabModel, fighter: FighterState) -> Iterator[Child]:
    state, change = bench.state, partial(partial, setter, bench, fighter)
    assert fighter.position
    score, most = fighter.initiative.score, limits.POOL
    yield line(
        _("Initiative"), NumberField("set.initiative", score, -most, most, change("initiative"))
    )
    wounds = NumberField(
        "set.wounds", fighter.health.wounds, 0, len(state.health_track(fighter)), change("wounds")
    )
    yield line(_("Wounds"), wounds)
    heights = {height: sentence(names.height_name(height)) for height in HEIGHTS}
    height = Dropdown(
        "set.height", heights, fighter.position.height, change("height"), width=CONTROL_WIDTH
    )
    yield line(_("Height"), height)
    yield bench.refusal_at("set.height")
    side = Dropdown(
        "set.side", side_options(state), fighter.identity.side, change("side"), width=CONTROL_WIDTH
    )
    yield line(_("Side"), side)
    yield line(_("Name"), _name_field(bench, fighter))
    yield heading(_("Statuses"))
    for status in fighter.statuses.all:
        yield _status(bench, fighter, status)
    yield _more_statuses(bench, fighter)
    yield _grips(bench, fighter)
    yield bench.refusal_at("status")


def _name_field(bench: LabModel, fighter: FighterState) -> Widget:
    def rename(name: str) -> None:
        edit, history = edits.Set(fighter=fighter.id, name=name), bench.session.history
        last = history[-1].command if history else None
        bench.edit(edit, amend=isinstance(last, edits.Set) and replace(last, name=name) == edit)

    return TextField(
        f"set.name.{fighter.id}",
        translate_name(fighter.identity.name),
        rename,
        check=lambda name: None if name.strip() else say("bad_edit.nameless"),
        max_length=_LONGEST_NAME,
        width=CONTROL_WIDTH,
    )


def _status(bench: LabModel, fighter: FighterState, status: Status) -> Widget:
    state, kind, id = bench.state, status.kind, f"status.{status.kind}"
    given = edits.SetStatus(
        fighter=fighter.id, status=kind, ends=status.ends, other=status.other, stacks=status.stacks
    )

    def amend(key: str, value: Any) -> None:
        bench.edit(replace(given, **{key: value}), "status")

    name = names.status_name(kind)
    name += f" ({names.fighter_name(state, status.other)})" if status.other else ""
    title = Text(
        Span(name, theme.WARNING, icon=status_icon(kind)),
        tooltip=names.status_effect(kind, state.rules),
        grow=1,
    )
    lift = Button(
        f"{id}.lift",
        "",
        partial(amend, "on", False),
        icon="close",
        variant="quiet",
        tooltip=_("Lift it"),
    )
    if STATUS_KINDS[kind].bond in ("holder", "victim"):
        return Column(Row(title, lift), _control(bench, fighter, status), gap=theme.XS)
    counted = kind in ("onslaught", "predictable")
    stacks = counted and NumberField(
        f"{id}.stacks", status.stacks, 1, _MOST, partial(amend, "stacks")
    )
    endings = _endings(bench, status)
    chosen = next(key for key, ends in endings.items() if ends == status.ends)
    labels = {
        key: sentence(names.status_end(replace(status, ends=ends), state))
        if ends
        else _("Until it is lifted")
        for key, ends in endings.items()
    }
    ends = Dropdown(f"{id}.ends", labels, chosen, lambda key: amend("ends", endings[key]))
    return Column(Row(title, stacks, lift, gap=theme.XS), ends, gap=theme.XS)


def _endings(bench: LabModel, status: Status) -> dict[str, Ends | None]:
    state = bench.state
    every = [
        Ends(when, each.id)
        for each in state.fighters
        if each.position
        for when in ("until", "through")
    ]
    every += [Ends("during", state.order.active)] if state.order.active else []
    every += filter(None, [status.ends])
    return {"lifted": None} | {f"{ends.when}.{ends.whose}": ends for ends in every}


def _control(bench: LabModel, fighter: FighterState, bond: Status) -> Child:
    if fighter.control is None:
        return None

    def change(turns: int) -> None:
        bench.edit(edits.Bind(fighter=fighter.id, target=bond.other or "", control=turns), "status")

    return line(
        _("Turns of control"), NumberField("set.control", fighter.control.turns, 0, _MOST, change)
    )


def _more_statuses(bench: LabModel, fighter: FighterState) -> Widget:
    had = {status.kind for status in fighter.statuses.all}
    kinds = [k for k, kind in STATUS_KINDS.items() if k not in had and kind.bond in (None, "part")]
    kinds.sort(key=names.status_name)

    def give(kind: str) -> None:
        if kind:
            bench.edit(edits.SetStatus(fighter=fighter.id, status=kind), "status")

    return Dropdown(
        "status.add",
        {"": _("Give a status…")} | {kind: names.status_name(kind) for kind in kinds},
        "",
        give,
        tips={kind: names.status_effect(kind, bench.state.rules) for kind in kinds},
    )


def _grips(bench: LabModel, fighter: FighterState) -> Child:
    state = bench.state
    enemies = [e for e in state.fighters if e.position and e.identity.team != fighter.identity.team]
    grips = {
        f"{kind}.{enemy.id}": edits.Bind(fighter=fighter.id, target=enemy.id, kind=kind)
        for enemy in enemies
        for kind in get_args(Grip)
    }
    labels = {
        key: f"{names.action_name(grip.kind)}: {names.fighter_name(state, grip.target)}"
        for key, grip in grips.items()
    }

    def bind(key: str) -> None:
        if key:
            bench.edit(grips[key], "status")

    options = {"": _("Have it grapple or hold…")} | labels
    return bool(grips) and Dropdown("status.bind", options, "", bind)
