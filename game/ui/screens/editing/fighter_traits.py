"""Editing a fighter's traits: attributes, abilities, health, specialties and modifiers."""

from collections.abc import Iterator
from functools import partial

from game.battle.state.snapshot import FighterState
from game.files.content.reader import shipped_content
from game.model.traits import ABILITIES, ALWAYS, ATTRIBUTES, MOUNTED, UNARMOURED, Ability, Traits
from game.text import names
from game.text.say import _, translate_name
from game.ui import art
from game.ui.kit import Button, Child, Dropdown, Form, Widget
from game.ui.screens.common.form_rows import CONTROL_WIDTH, heading, labelled_row
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import gear_options, health_track_field
from game.ui.screens.editing.fighter_state import set_field


def trait_rows(editor: Editor, fighter: FighterState) -> Iterator[Child]:
    traits, change = fighter.traits, partial(partial, set_field, editor, fighter)

    def set_traits(new: Traits) -> None:
        for key in (*ATTRIBUTES, *ABILITIES, "hardness"):
            if getattr(new, key) != getattr(traits, key):
                set_field(editor, fighter, "traits", {key: getattr(new, key)})
        for key in ("flies", "mob", "modifiers"):
            if getattr(new, key) != getattr(traits, key):
                set_field(editor, fighter, key, getattr(new, key))

    def form(id: str, *keys: str) -> Widget:
        return Form(id, traits, set_traits, {key: names.trait_name(key) for key in keys})

    yield heading(_("Attributes"))
    yield form("attribute", *ATTRIBUTES)
    yield heading(_("Abilities"))
    yield form("ability", *ABILITIES)
    yield heading(_("Body"))
    yield form("body", "hardness", "flies", "mob")
    yield editor.refusal_for("set.flies")
    yield _figure(editor, fighter)
    yield heading(names.trait_name("health"))
    yield health_track_field(
        f"set.health.{fighter.id}", editor.state.health_track(fighter), change("health")
    )
    if traits.health is not None:
        reset = partial(set_field, editor, fighter, "health", "ruleset")
        yield Button("set.health.reset", _("Use the ruleset's track"), reset, icon="restore")
    yield heading(names.trait_name("specialties"))
    yield from _specialties(editor, fighter)
    yield heading(names.trait_name("modifiers"))
    labels = {
        "attack": _("Attack dice"),
        "parry": _("Parry"),
        "evasion": _("Evasion"),
        "defence": _("Defence"),
    }
    yield Form("modifier", traits.modifiers, change("modifiers"), labels)


def _figure(editor: Editor, fighter: FighterState) -> Widget:
    roster = shipped_content().roster
    figures = {
        key: translate_name(roster[key].name) for key in art.ids_with_art("figure") if key in roster
    }
    change = partial(set_field, editor, fighter, "figure")
    return labelled_row(
        _("Figure"),
        Dropdown("set.figure", figures, fighter.identity.figure, change, width=CONTROL_WIDTH),
    )


def _specialties(editor: Editor, fighter: FighterState) -> Iterator[Widget]:
    state, specialties = editor.state, fighter.traits.specialties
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
        set_field(editor, fighter, "specialties", changed)

    for ability, condition in specialties.items():
        choice = Dropdown(
            f"specialty.{ability}", when, condition, partial(change, ability), width=CONTROL_WIDTH
        )
        yield labelled_row(names.trait_name(ability), choice)

    def add(ability: Ability | None) -> None:
        if ability:
            change(ability, ALWAYS)

    others: dict[Ability | None, str] = {None: _("Add a specialty…")}
    others |= {key: names.trait_name(key) for key in ABILITIES if key not in specialties}
    yield Dropdown("specialty.add", others, None, add)
