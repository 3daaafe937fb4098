"""A scenario's `[[event]]` and `[[bonus]]` entries."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from game.battle.setup import Entrant
from game.battle.state.goals import BonusObjective
from game.battle.state.schedule import LaterRound, Spreads, TerrainEvent
from game.files.io.error_location import at_key, in_entry, warn_at
from game.files.io.toml_reader import TomlTable
from game.files.scenario.places import PLACE_KEYS, check_room, place_from
from game.files.schema.coerce import convert_to, field, keys_of, require, with_known_keys
from game.files.schema.keywords import one_of
from game.model.grid import Grid
from game.model.message import message
from game.model.terrain import Terrain

_Ground = Literal["open", "difficult", "brush", "water", "fire"]
_BONUS_KEYS = {"seize": PLACE_KEYS, "swift": ("rounds",), "unbroken": ()}


def events_from(entries: Sequence[object], grid: Grid) -> tuple[TerrainEvent, ...]:
    events, squares = [], 0
    for number, entry in enumerate(entries, 1):
        with in_entry("event", number):
            table = with_known_keys(entry, (*keys_of(TerrainEvent), "area"))
            require(table, ("round", "terrain"))
            terrain, place = (
                Terrain.named(field(table, "terrain", _Ground)),
                place_from(table, grid),
            )
            spreads = field(table, "spreads", Spreads, 0)
            events.append(TerrainEvent(field(table, "round", LaterRound), terrain, place, spreads))
            check_room(squares := squares + len(place))
    return tuple(events)


def bonuses_from(
    entries: Sequence[object], grid: Grid, entrants: Sequence[Entrant]
) -> tuple[BonusObjective, ...]:
    bonuses, squares = [], 0
    for number, entry in enumerate(entries, 1):
        with in_entry("bonus", number):
            table = with_known_keys(entry, (*keys_of(BonusObjective), "area"))
            bonuses.append(_bonus(table, grid, {each.side for each in entrants}))
            check_room(squares := squares + len(bonuses[-1].squares))
    return tuple(bonuses)


def _bonus(table: TomlTable, grid: Grid, sides: set[str]) -> BonusObjective:
    bonus = convert_to({key: table[key] for key in table if key != "area"}, BonusObjective)
    if bonus.kind == "swift":
        require(table, ("rounds",))
    for key in table:
        if key not in ("kind", "side", "met", *_BONUS_KEYS[bonus.kind]):
            warn_at(key, message("idle.goal_key", kind=bonus.kind))
    with at_key("side"):
        side = one_of(bonus.side, sides, "side")
    place = place_from(table, grid) if bonus.kind == "seize" else ()
    return replace(bonus, side=side, squares=place)
