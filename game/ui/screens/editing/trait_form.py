"""The parts of a form for a fighter's traits, which the character sheet and the tab lay out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from game.battle.state.snapshot import BattleState
from game.model.sections import FighterRules
from game.model.traits import (
    ABILITIES,
    ATTRIBUTES,
    MAX_COUNT,
    MAX_COUNTERS,
    MAX_SPECIALTIES,
    Ability,
    CustomCounter,
    FreeSpecialty,
    Specialty,
    Traits,
)
from game.text import names
from game.text.characters import condition_names
from game.text.say import _
from game.ui.kit import (
    Button,
    Child,
    Dropdown,
    Flow,
    Form,
    NumberField,
    Row,
    Text,
    TextField,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import heading
from game.ui.screens.editing.fields import gear_options, health_track_field, remove_button

_LONGEST_WORDS = 40
_FREE = ""
"""Among a specialty's conditions. No weapon has this id."""


class TraitsChanged(Protocol):
    def __call__(self, new: Traits, merging: bool = False) -> object: ...


@dataclass(frozen=True)
class TraitForm:
    """`state` gives the weapons and the rules. `owner` keeps half-typed text to its fighter."""

    traits: Traits
    change: TraitsChanged
    state: BattleState
    owner: str
    focus: Callable[[str], object]
    eager: bool = False

    def attributes(self) -> Iterator[Child]:
        yield heading(_("Attributes"))
        yield self._form("attribute", *ATTRIBUTES)

    def abilities(self) -> Iterator[Child]:
        yield heading(_("Abilities"))
        yield self._form("ability", *ABILITIES)

    def body(self) -> Iterator[Child]:
        yield heading(_("Body"))
        yield self._form("body", "natural_soak", "hardness", "flies", "mob")

    def health(self) -> Iterator[Child]:
        own, change = self.traits.health, partial(self._set, "health")
        track = self.state.rules[FighterRules].health if own is None else own
        yield heading(names.trait_name("health"))
        yield health_track_field(f"set.health.{self.owner}", track, change)
        if own is not None:
            reset = partial(change, None)
            yield Button("set.health.reset", _("Use the ruleset's track"), reset, icon="restore")

    def modifiers(self) -> Iterator[Child]:
        labels = {
            "attack": _("Attack dice"),
            "parry": _("Parry"),
            "evasion": _("Evasion"),
            "defence": _("Defence"),
        }
        change = partial(self._set, "modifiers")
        yield heading(names.trait_name("modifiers"))
        yield Form("modifier", self.traits.modifiers, change, labels, eager=self.eager)

    def specialties(self) -> Iterator[Child]:
        traits = self.traits
        yield heading(names.trait_name("specialties"))
        for ability in traits.specialties:
            for index, specialty in enumerate(traits.specialties_in(ability)):
                yield from self._specialty(ability, index, specialty)

        def add(ability: Ability | None) -> None:
            if ability:
                index = len(traits.specialties_in(ability))
                self.change(traits.with_specialty(ability, index, FreeSpecialty("")))
                self.focus(f"specialty.{ability}.{index}.words")

        with_room = (key for key in ABILITIES if len(traits.specialties_in(key)) < MAX_SPECIALTIES)
        options: dict[Ability | None, str] = {None: _("Add a specialty…")}
        options |= {key: names.trait_name(key) for key in with_room}
        tip = _("An ability may have several. Only one counts at a time")
        yield Dropdown("specialty.add", options, None, add, tooltip=tip)

    def _specialty(self, ability: Ability, index: int, specialty: Specialty) -> Iterator[Widget]:
        id, put = (
            f"specialty.{ability}.{index}",
            partial(self.traits.with_specialty, ability, index),
        )
        weapons = (key for key, each in self.state.armoury.weapons.items() if not each.is_object)
        conditions = (
            {_FREE: _("In free words")} | condition_names() | gear_options(self.state, weapons)
        )
        chosen = specialty if isinstance(specialty, str) else _FREE

        def choose(condition: str) -> None:
            if condition != chosen:
                self.change(put(condition or FreeSpecialty("")))

        tips = {_FREE: _("The game cannot judge it, so you tick it when it applies")}
        yield Row(
            Text(names.trait_name(ability), min_width=84),
            Dropdown(id, conditions, chosen, choose, tips=tips, grow=1),
            remove_button(f"{id}.remove", lambda: self.change(put())),
            gap=theme.XS,
        )
        if isinstance(specialty, FreeSpecialty):
            yield TextField(
                f"{id}.words",
                specialty.when,
                lambda words: self.change(put(replace(specialty, when=words)), merging=True),
                placeholder=_("against giants"),
                max_length=_LONGEST_WORDS,
            )

    def counters(self) -> Iterator[Child]:
        counters = self.traits.counters
        yield heading(names.trait_name("counters"))
        for index, counter in enumerate(counters):
            yield from self._counter(index, counter)

        def add() -> None:
            taken = {each.name for each in counters}
            name = next((each for each in (_("Motes"), _("Willpower")) if each not in taken), "")
            self.change(self.traits.with_counter(len(counters), CustomCounter(name, 0)))
            self.focus(f"counter.{len(counters)}.name")

        tip = _("A number that you keep by hand, such as motes or Willpower")
        if len(counters) < MAX_COUNTERS:
            yield Flow(Button("counter.add", _("Add a counter"), add, icon="plus", tooltip=tip))

    def _counter(self, index: int, counter: CustomCounter) -> Iterator[Widget]:
        id, put = f"counter.{index}", partial(self.traits.with_counter, index)

        def change(**keys: object) -> None:
            self.change(put(replace(counter, **keys)), merging=True)

        def limit(most: int) -> None:
            full = most if counter.most is None and not counter.value else counter.value
            change(most=most or None, value=min(full, most or MAX_COUNT))

        yield TextField(
            f"{id}.name",
            counter.name,
            lambda name: change(name=name),
            placeholder=_("Name"),
            max_length=_LONGEST_WORDS,
        )
        top = MAX_COUNT if counter.most is None else counter.most
        yield Row(
            NumberField(
                f"{id}.value",
                counter.value,
                0,
                top,
                lambda value: change(value=value),
                tooltip=_("What it has now"),
            ),
            Text("/", align="center", grow=1),
            NumberField(
                f"{id}.most",
                counter.most or 0,
                0,
                MAX_COUNT,
                limit,
                tooltip=_("The most that it can have, or 0 for no limit"),
            ),
            remove_button(f"{id}.remove", lambda: self.change(put())),
            gap=0,
        )

    def _form(self, id: str, *keys: str) -> Widget:
        labels = {key: names.trait_name(key) for key in keys}
        tips = {
            "natural_soak": _("Added to Stamina and armour, as for a thick hide"),
            "ranged": _("The better of Archery and Thrown"),
        }
        return Form(id, self.traits, self.change, labels, tips=tips, eager=self.eager)

    def _set(self, key: str, value: object) -> None:
        self.change(replace(self.traits, **{key: value}))
