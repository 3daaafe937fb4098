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
from game.ui.panels.explain import sentence
from game.ui.screens.lab.dialogs.gear_editor import GearEditor
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import gear_options, heading, line


def gear_rows(bench: LabModel, fighter: FighterState) -> Iterator[Child]:
    state, gear, armoury = bench.state, fighter.gear, bench.state.armoury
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
    for (slot, title, now, options), piece in zip(
        slots, (gear.wielded, gear.worn, None), strict=True
    ):
        yield heading(title)
        yield Row(
            Dropdown(f"gear.{slot}", options, now, partial(_change, bench, fighter, slot), grow=1),
            Button(
                f"gear.{slot}.forge",
                "",
                partial(_forge, bench, fighter, slot, now),
                icon="anvil",
                tooltip=_("Change its numbers, or make your own"),
            ),
            gap=theme.S,
        )
        yield bench.refusal_at(f"gear.{slot}")
        if piece and piece.durability is not None:
            yield line(_("Durability"), _durability(bench, fighter, piece))
    yield heading(_("Carried"))
    yield from _carried(bench, fighter)
    if any(item != armoury.issue(item.id) for item in gear.items()):
        repair = partial(bench.edit, edits.Repair(fighter=fighter.id))
        yield Flow(Button("gear.repair", _("Repair everything"), repair, icon="hammer-wrench"))


def _change(bench: LabModel, fighter: FighterState, key: str, value: Any) -> None:
    bench.edit(edits.SetGear(fighter=fighter.id, **{key: value}), f"gear.{key}")


def _forge(bench: LabModel, fighter: FighterState, slot: str, now: str) -> None:
    def give(gear: Weapon | Armour | Mount) -> None:
        if isinstance(gear, Weapon) and gear.is_object:
            _change(
                bench, fighter, "carries", (*(item.id for item in fighter.gear.carried), gear.id)
            )
        else:
            _change(bench, fighter, slot, gear.id)

    bench.app.window.push(GearEditor(bench, slot, now, give))


def _durability(bench: LabModel, fighter: FighterState, piece: Item) -> Widget:
    def change(left: int) -> None:
        _change(bench, fighter, "durability", {piece.id: left})

    most = bench.state.armoury.issue(piece.id).durability or 0
    return NumberField(f"durability.{piece.id}", piece.durability or 0, 0, most, change)


def _carried(bench: LabModel, fighter: FighterState) -> Iterator[Child]:
    state, carried = bench.state, fighter.gear.carried
    ids, before = [item.id for item in carried], [item.id for item in fighter.gear.items()]
    for index, item in enumerate(carried):
        rest = partial(_change, bench, fighter, "carries", (*ids[:index], *ids[index + 1 :]))
        # An edit names a piece by its id, which means the first of that kind.
        first = before.index(item.id) == len(before) - len(carried) + index
        yield Row(
            Text(sentence(names.item_name(state, item.id)), grow=1),
            first and item.durability is not None and _durability(bench, fighter, item),
            Button(
                f"carried.{index}.drop",
                "",
                rest,
                icon="close",
                variant="quiet",
                tooltip=_("Take it away"),
            ),
            gap=theme.XS,
        )

    def add(item: str) -> None:
        if item:
            _change(bench, fighter, "carries", (*ids, item))

    portable = (
        each for each in (*state.armoury.weapons, *state.armoury.armours) if each != UNARMED
    )
    options = {"": _("Carry something…")} | gear_options(state, portable)
    yield len(carried) < MOST_CARRIED and Dropdown("carried.add", options, "", add)
