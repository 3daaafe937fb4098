"""The squares that a side's enemies can strike in their next turns, and how hard."""

from collections.abc import Iterator

from msgspec import Struct

from game.ai.evaluation.attack_value import AttackValues
from game.ai.evaluation.cache import StatsCache
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.status_effects import lasting_statuses
from game.ai.evaluation.units import Unit, unit_of
from game.battle.battle import Battle
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.paths import reachable_paths
from game.battle.state.components import Stride
from game.battle.state.snapshot import BattleState
from game.board.lines import neighbours, offsets_within, plain_length
from game.board.pathfinder import can_stop_on
from game.board.sight import in_close_reach, in_sight
from game.model.grid import Square
from game.model.position import HEIGHTS, Height, Position
from game.model.sections import BoardRules, FlightRules, RangeRules

_VIEWPOINTS = 16
"""From how many of the squares that it can reach a shooter's sight is tried."""


class SquareThreat(Struct, frozen=True):
    """What a fighter standing in a square could suffer, if all who can reach it attacked it.

    `drain` is the mean Initiative lost to withering attacks from them all; `wounds` and `out`
    are the mean wounds from the worst decisive attack, and its chance to put the fighter out.
    `level` is 1 for a scratch, 2 if a Crash or serious wounds are likely, 3 if it may be the end.
    """

    by: tuple[str, ...]
    drain: float
    wounds: float
    out: float
    level: int


def threat_map(
    state: BattleState, side: str, fighter: str | None = None
) -> dict[Square, SquareThreat]:
    """For one of the side's fighters: by default the one that decides, or else the first.

    Enemies are taken to move and attack with the arms that they have, and not to Sprint.
    """
    own = [each for each in state.fighters if each.identity.side == side and each.position]
    meant = fighter or (state.decider.id if state.decider in own and state.decider else None)
    if not own or (meant and not state[meant].position):
        return {}
    with Battle(state.without_dice()).opened() as world:
        return _threats_to(world, world[meant or own[0].id])


def _threats_to(world: World, me: Fighter) -> dict[Square, SquareThreat]:
    cache, attack_values, height = StatsCache.of(world), AttackValues(world.rules), me.height
    target, enemies = unit_of(world, cache, me, 1.0), world.enemies_of(me)
    defence = stats.defence(me).total
    units = [unit_of(world, cache, enemy, 1.0) for enemy in enemies]
    blows: dict[Square, list[tuple[str, float, float, float]]] = {}
    me.drop(Position)
    taken = world.taken()
    for enemy, by in zip(enemies, units, strict=True):
        if (by.grips or by.modifiers.only) not in (None, me.id):
            continue
        stations = _stations(world, enemy, by)
        worst: dict[Square, tuple[float, float, float]] = {}
        for mode in by.arms:
            harms = [attack_values.harm(by, target, mode, band, defence) for band in range(4)]
            for square, band in _covered(world, stations, mode, height):
                if square not in taken:
                    worst[square] = max(worst.get(square, harms[band]), harms[band])
        for square, harm in worst.items():
            blows.setdefault(square, []).append((enemy.id, *harm))
    known: dict[tuple[tuple[str, float, float, float], ...], SquareThreat] = {}
    for each in map(tuple, blows.values()):
        if each not in known:
            known[each] = _threat(each, target)
    return {square: known[tuple(each)] for square, each in blows.items()}


def _threat(blows: tuple[tuple[str, float, float, float], ...], target: Unit) -> SquareThreat:
    names, drains, wounds, outs = zip(*blows, strict=True)
    serious = 0 < target.initiative <= sum(drains) or max(wounds) >= len(target.stats.values) / 3
    level = 3 if max(outs) >= 0.2 else 2 if serious else 1
    return SquareThreat(names, sum(drains), max(wounds), max(outs), level)


def _stations(world: World, enemy: Fighter, by: Unit) -> list[Position]:
    """Everywhere that it can be at some time in its next turn, where it is now first."""
    start, found = enemy.position, [enemy.position]
    for height in HEIGHTS if by.wings else (start.height,):
        climb = world.rules[FlightRules].between(start.height, height)
        if not by.move or climb > by.move:
            continue
        # It may change height before its dashes or after them.
        for flown_at in dict.fromkeys((height, start.height)):
            with world.speculate():
                enemy.put(lasting_statuses(enemy))
                enemy.put(Position(start.square, flown_at))
                enemy.put(Stride(climb))
                squares = [start.square, *reachable_paths(world, enemy)]
            found += (Position(s, height) for s in squares if can_stop_on(world.grid.at(s), height))
    return list(dict.fromkeys(found))


def _covered(
    world: World, stations: list[Position], mode: AttackMode, height: Height
) -> Iterator[tuple[Square, int]]:
    """Each square that an arm reaches from some station, with the nearest band of distance."""
    grid = world.grid
    if mode.range:
        yield from _in_range(world, stations, mode.range, height)
        return
    for station in stations:
        for square in neighbours(station.square):
            there = Position(square, height)
            if can_stop_on(grid.at(square), height) and in_close_reach(grid, station, there):
                yield square, 0


def _in_range(
    world: World, stations: list[Position], reach: int, height: Height
) -> Iterator[tuple[Square, int]]:
    grid, rules, bands = world.grid, world.rules[BoardRules], world.rules[RangeRules]
    x, y = start = stations[0].square
    by_distance = sorted(stations, key=lambda each: plain_length(start, each.square, rules))
    farthest = plain_length(start, by_distance[-1].square, rules)
    rim = by_distance[len(by_distance) // 2 :]
    viewpoints = [stations[0], *rim[:: -(-len(rim) // _VIEWPOINTS)]]
    for dx, dy, length in offsets_within(reach + farthest, rules):
        square = x + dx, y + dy
        if not can_stop_on(grid.at(square), height):
            continue
        there = Position(square, height)
        among = viewpoints if length <= reach else by_distance[::-1]
        seen = (
            each
            for each in among
            if plain_length(each.square, square, rules) <= reach and in_sight(grid, each, there)
        )
        if next(seen, None):
            metres = length - farthest
            yield square, 1 + (metres > bands.short) + (metres > bands.medium)
