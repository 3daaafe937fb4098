"""Editing what a fighter wields, wears, rides and carries."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from game.battle import edits
from game.battle.edits.gear import MOST_CARRIED, NOTHING
from game.battle.state.snapshot import FighterState
from game.model.gear import UNARMED, Armour, Item, Mount, Weapon
from game.text import names
from game.text.say import _, in_context
from game.ui.kit import Button, Child, Dropdown, Flow, NumberField, Row, Text, Widget, theme
from game.ui.panels.explain import capitalised
from game.ui.screens.common.form_rows import heading, labelled_row
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import gear_options, remove_button
from game.ui.screens.editing.gear_editor import GearEditor


def gear_rows(editor: Editor, fighter: FighterState, wear: bool = True) -> Iterator[Child]:
    """Without `wear`, everything is new and has no Durability to set."""
    state, gear, armoury = editor.state, fighter.gear, editor.state.armoury
    weapons = [key for key, weapon in armoury.weapons.items() if not weapon.is_object]
    nothing = {NOTHING: in_context("gear", "None")}
    slots = (
        (
            "weapon",
            _("Weapon"),
            gear.wielded.id if gear.wielded else UNARMED,
            gear_options(state, weapons),
        ),
        (
            "armour",
            _("Armour"),
            gear.worn.id if gear.worn else NOTHING,
            nothing | gear_options(state, armoury.armours),
        ),
        (
            "mount",
            in_context("gear", "Mount"),
            fighter.riding.mount if fighter.riding else NOTHING,
            nothing | gear_options(state, armoury.mounts),
        ),
    )
    for (slot, title, current, options), piece in zip(
        slots, (gear.wielded, gear.worn, None), strict=True
    ):
        yield heading(title)
        yield Row(
            Dropdown(
                f"gear.{slot}", options, current, partial(_change, editor, fighter, slot), grow=1
            ),
            Button(
                f"gear.{slot}.edit",
                "",
                partial(_open_gear_editor, editor, fighter, slot, current),
                icon="anvil",
                tooltip=_("Change its numbers, or make your own"),
            ),
            gap=theme.S,
        )
        yield editor.refusal_for(f"gear.{slot}")
        if wear and piece and piece.durability is not None:
            yield labelled_row(_("Durability"), _durability(editor, fighter, piece))
    yield heading(_("Carried"))
    yield from _carried(editor, fighter, wear)
    if any(item != armoury.issue(item.id) for item in gear.items()):
        repair = partial(editor.edit, edits.Repair(fighter=fighter.id))
        yield Flow(Button("gear.repair", _("Repair everything"), repair, icon="hammer-wrench"))


def _change(editor: Editor, fighter: FighterState, key: str, value: Any) -> None:
    editor.edit(edits.SetGear(fighter=fighter.id, **{key: value}), f"gear.{key}")


def _open_gear_editor(editor: Editor, fighter: FighterState, slot: str, current: str) -> None:
    def give(gear: Weapon | Armour | Mount) -> None:
        if isinstance(gear, Weapon) and gear.is_object:
            _change(
                editor, fighter, "carries", (*(item.id for item in fighter.gear.carried), gear.id)
            )
        else:
            _change(editor, fighter, slot, gear.id)

    editor.app.window.push(GearEditor(editor, slot, current, give))


def _durability(editor: Editor, fighter: FighterState, piece: Item) -> Widget:
    def change(left: int) -> None:
        _change(editor, fighter, "durability", {piece.id: left})

    most = editor.state.armoury.issue(piece.id).durability or 0
    return NumberField(f"durability.{piece.id}", piece.durability or 0, 0, most, change)


def _carried(editor: Editor, fighter: FighterState, wear: bool) -> Iterator[Child]:
    state, carried = editor.state, fighter.gear.carried
    ids, before = [item.id for item in carried], [item.id for item in fighter.gear.items()]
    for index, item in enumerate(carried):
        rest = partial(_change, editor, fighter, "carries", (*ids[:index], *ids[index + 1 :]))
        # An edit names a piece by its id, which means the first of that kind.
        first = before.index(item.id) == len(before) - len(carried) + index
        yield Row(
            Text(capitalised(names.item_name(state, item.id)), grow=1),
            wear and first and item.durability is not None and _durability(editor, fighter, item),
            remove_button(f"carried.{index}.drop", rest),
            gap=theme.XS,
        )

    def add(item: str) -> None:
        if item:
            _change(editor, fighter, "carries", (*ids, item))

    portable = (
        each for each in (*state.armoury.weapons, *state.armoury.armours) if each != UNARMED
    )
    options = {"": _("Carry something…")} | gear_options(state, portable)
    yield len(carried) < MOST_CARRIED and Dropdown("carried.add", options, "", add)
