"""Where an enemy can be in its next turn, and the squares that it can strike from there."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from game.ai.evaluation.status_effects import lasting_statuses
from game.ai.evaluation.units import Unit
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.areas import squares_within
from game.battle.queries.attack_plan import band_between
from game.battle.queries.paths import MovePath, reachable_paths
from game.battle.state.components import Stride
from game.board.lines import neighbours, offsets_within, plain_length
from game.board.sight import clear_lines, has_cover, has_high_ground, in_close_reach, in_sight
from game.board.steps import beyond_closed_doors, can_stop_on
from game.model.grid import Square
from game.model.position import GROUND, HEIGHTS, Height, Position
from game.model.sections import BoardRules, FallRules, FlightRules, MovementRules, RangeRules
from game.rules.situation import MELEE_REACH, distance_band

_VIEWPOINTS = 16
"""From how many of the squares that it can reach a shooter's sight is tried, on a plain board."""

Doors = tuple[int, ...]


class Reached(NamedTuple):
    """A square, with the nearest band of distance. It has `cover` if it has from every place."""

    square: Square
    band: int = MELEE_REACH
    cover: bool = False
    high_ground: bool = False


def places_next_turn(world: World, enemy: Fighter, by: Unit) -> list[Position]:
    """Everywhere that it can be at some time in its next turn, where it is now first."""
    grid, start, found = world.grid, enemy.position, [enemy.position]
    for height in HEIGHTS if by.wings else (start.height,):
        climb = world.rules[FlightRules].between(start.height, height)
        if not by.move or climb > by.move:
            continue
        # It may change height before its dashes or after them.
        for flown_at in dict.fromkeys((height, start.height)):
            paths = _paths_from(world, enemy, by, Position(start.square, flown_at), Stride(climb))
            squares = start.square, *paths
            found += (Position(s, height) for s in squares if can_stop_on(grid.kind_at(s), height))
    return _with_landings(world, found, by)


def doors_within_reach(world: World, enemy: Fighter, by: Unit) -> dict[Doors, dict[Square, Stride]]:
    """Each closed door that it can open, with where from and the movement spent."""
    grid, start = world.grid, enemy.position
    if not (grid.edges and by.opens_doors) or start.height != GROUND:
        return {}
    paths = _paths_from(world, enemy, by, start, Stride()) if by.move else {}
    all_dashes = world.rules[MovementRules].dashes
    spent = {
        square: Stride(path.metres, all_dashes if path.fall else len(path.routes))
        for square, path in paths.items()
    }
    found: dict[Doors, dict[Square, Stride]] = {}
    for square, stride in {start.square: Stride(), **spent}.items():
        for beyond in beyond_closed_doors(grid, square):
            found.setdefault(grid.doors_between(square, beyond), {})[square] = stride
    return found


def places_after_door(
    world: World, enemy: Fighter, by: Unit, stands: Mapping[Square, Stride]
) -> list[Position]:
    """Once it has opened the door from one of those squares, on what is left of its Move."""
    found = [Position(square) for square in stands]
    for square, stride in stands.items() if by.move else ():
        found += map(Position, _paths_from(world, enemy, by, Position(square), stride))
    return list(dict.fromkeys(found))


def _paths_from(
    world: World, enemy: Fighter, by: Unit, start: Position, spent: Stride
) -> dict[Square, MovePath]:
    """Without the jumps down that would be the end of it."""
    with world.speculate():
        world.suppose_with(enemy, lasting_statuses(enemy))
        world.suppose_at(enemy, start, spent)
        paths, fall = reachable_paths(world, enemy), world.rules[FallRules]
    return {
        at: path for at, path in paths.items() if fall.wounds_for(path.fall) < len(by.stats.values)
    }


def _with_landings(world: World, found: list[Position], by: Unit) -> list[Position]:
    places = list(dict.fromkeys(found))
    return list(dict.fromkeys([*places, *_landings(world, places, by.leap)])) if by.leap else places


def _landings(world: World, places: list[Position], metres: int) -> Iterator[Position]:
    """Where a leap from one of the places can end."""
    grid, seen = world.grid, {*world.taken(), *(place.square for place in places)}
    rim = [p for p in places if not seen.issuperset(neighbours(p.square))]
    for place in dict.fromkeys([places[0], *rim]):
        for square in squares_within(world, place.square, metres):
            fits = square not in seen and can_stop_on(grid.kind_at(square), place.height)
            if fits and clear_lines(grid, place.square, square):
                seen.add(square)
                yield Position(square, place.height)


def squares_reached(
    world: World, places: list[Position], reach: int, height: Height
) -> Iterator[Reached]:
    grid = world.grid
    if reach:
        yield from _in_range(world, places, reach, height)
        return
    for place in places:
        for square in neighbours(place.square):
            there = Position(square, height)
            if can_stop_on(grid.kind_at(square), height) and in_close_reach(grid, place, there):
                yield Reached(square, high_ground=has_high_ground(grid, place, there))


def _in_range(
    world: World, places: list[Position], reach: int, height: Height
) -> Iterator[Reached]:
    grid, rules, bands = world.grid, world.rules[BoardRules], world.rules[RangeRules]
    x, y = start = places[0].square
    by_distance = sorted(places, key=lambda each: plain_length(start, each.square, rules))
    farthest = plain_length(start, by_distance[-1].square, rules)
    rim = by_distance[len(by_distance) // 2 :]
    viewpoints = [places[0], *rim[:: -(-len(rim) // _VIEWPOINTS)]]
    everywhere = by_distance[::-1]
    if not grid.is_plain:
        # A doorway or a crest is seen through from few places. The highest has the best shot.
        viewpoints = everywhere = sorted(everywhere, key=lambda each: -grid.level_at(each.square))
    for dx, dy, length in offsets_within(reach + farthest, rules):
        square = x + dx, y + dy
        if not can_stop_on(grid.kind_at(square), height):
            continue
        there = Position(square, height)
        seeing = (
            each
            for each in (viewpoints if length <= reach else everywhere)
            if plain_length(each.square, square, rules) <= reach and in_sight(grid, each, there)
        )
        if first := next(seeing, None):
            cover = all(has_cover(grid, each, there) for each in chain([first], seeing))
            if len(places) == 1:
                band = band_between(world, first, there)
            else:
                band = distance_band(length - farthest, bands)
            yield Reached(square, band, cover, has_high_ground(grid, first, there))
