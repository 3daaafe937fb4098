"""Editing what a fighter is: attributes, abilities, health, specialties and modifiers."""

from collections.abc import Iterator
from functools import partial

from game.battle.state.snapshot import FighterState
from game.files.content.reader import shipped_content
from game.model.traits import ABILITIES, ALWAYS, ATTRIBUTES, MOUNTED, UNARMOURED, Ability, Traits
from game.text import names
from game.text.say import _, translate_name
from game.ui import art
from game.ui.kit import Button, Child, Dropdown, Form, Widget
from game.ui.screens.lab.tabs.fighter_state import setter
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import CONTROL_WIDTH, gear_options, heading, line, track_field


def trait_rows(bench: LabModel, fighter: FighterState) -> Iterator[Child]:
    traits, change = fighter.traits, partial(partial, setter, bench, fighter)

    def retrain(new: Traits) -> None:
        for key in (*ATTRIBUTES, *ABILITIES, "hardness"):
            if getattr(new, key) != getattr(traits, key):
                setter(bench, fighter, "traits", {key: getattr(new, key)})
        for key in ("flies", "mob", "modifiers"):
            if getattr(new, key) != getattr(traits, key):
                setter(bench, fighter, key, getattr(new, key))

    def form(id: str, *keys: str) -> Widget:
        return Form(id, traits, retrain, {key: names.trait_name(key) for key in keys})

    yield heading(_("Attributes"))
    yield form("attribute", *ATTRIBUTES)
    yield heading(_("Abilities"))
    yield form("ability", *ABILITIES)
    yield heading(_("Body"))
    yield form("body", "hardness", "flies", "mob")
    yield bench.refusal_at("set.flies")
    yield _figure(bench, fighter)
    yield heading(names.trait_name("health"))
    yield track_field(
        f"set.health.{fighter.id}", bench.state.health_track(fighter), change("health")
    )
    if traits.health is not None:
        usual = partial(setter, bench, fighter, "health", "ruleset")
        yield Button("set.health.reset", _("Use the ruleset's track"), usual, icon="restore")
    yield heading(names.trait_name("specialties"))
    yield from _specialties(bench, fighter)
    yield heading(names.trait_name("modifiers"))
    labels = {
        "attack": _("Attack dice"),
        "parry": _("Parry"),
        "evasion": _("Evasion"),
        "defence": _("Defence"),
    }
    yield Form("modifier", traits.modifiers, change("modifiers"), labels)


def _figure(bench: LabModel, fighter: FighterState) -> Widget:
    roster = shipped_content().roster
    figures = {
        key: translate_name(roster[key].name) for key in art.ids_with_art("figure") if key in roster
    }
    change = partial(setter, bench, fighter, "figure")
    return line(
        _("Figure"),
        Dropdown("set.figure", figures, fighter.identity.figure, change, width=CONTROL_WIDTH),
    )


def _specialties(bench: LabModel, fighter: FighterState) -> Iterator[Widget]:
    state, specialties = bench.state, fighter.traits.specialties
    weapons = [key for key, weapon in state.armoury.weapons.items() if not weapon.is_object]
    when = {
        "": _("No specialty"),
        ALWAYS: _("Always"),
        UNARMOURED: _("Unarmoured"),
        MOUNTED: _("Mounted"),
    }
    when |= gear_options(state, weapons)

    def change(ability: Ability, condition: str) -> None:
        changed = {key: it for key, it in (specialties | {ability: condition}).items() if it}
        setter(bench, fighter, "specialties", changed)

    for ability, condition in specialties.items():
        choice = Dropdown(
            f"specialty.{ability}", when, condition, partial(change, ability), width=CONTROL_WIDTH
        )
        yield line(names.trait_name(ability), choice)

    def add(ability: Ability | None) -> None:
        if ability:
            change(ability, ALWAYS)

    others: dict[Ability | None, str] = {None: _("Add a specialty…")}
    others |= {key: names.trait_name(key) for key in ABILITIES if key not in specialties}
    yield Dropdown("specialty.add", others, None, add)
