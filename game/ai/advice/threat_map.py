"""The squares that a side's enemies can strike in their next turns, and how hard."""

import functools
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from game.ai.advice.harms import Danger, Harms, together, worse
from game.ai.evaluation.cache import StatsCache
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.status_effects import StatusEffects, lasting_statuses
from game.ai.evaluation.technique_value import reach_of
from game.ai.evaluation.units import Unit, unit_of
from game.battle.battle import Battle
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.areas import squares_within
from game.battle.queries.attack_plan import band_between
from game.battle.queries.paths import reachable_paths
from game.battle.state.components import Stride
from game.battle.state.snapshot import BattleState
from game.board.lines import neighbours, offsets_within, plain_length
from game.board.sight import clear_lines, has_cover, in_close_reach, in_sight
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.model.position import HEIGHTS, Height, Position
from game.model.sections import BoardRules, FlightRules, RangeRules
from game.model.techniques import Technique
from game.rules.situation import MELEE_REACH, distance_band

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

    Enemies are taken to move and attack with the arms and techniques that they have,
    and not to Sprint.
    """
    own = [each for each in state.fighters if each.identity.side == side and each.position]
    meant = fighter or (state.decider.id if state.decider in own and state.decider else None)
    if not own or (meant and not state[meant].position):
        return {}
    with Battle(state.without_dice()).opened() as world:
        return _threats_to(world, world[meant or own[0].id])


def _threats_to(world: World, me: Fighter) -> dict[Square, SquareThreat]:
    cache, height, enemies = StatsCache.of(world), me.height, world.enemies_of(me)
    harms, board = Harms(world), world.rules[BoardRules]
    units = [unit_of(world, cache, enemy, 1.0) for enemy in enemies]
    as_it_stands, has_passives = unit_of(world, cache, me, 1.0), world.technique_index.modifying
    targets: dict[StatusEffects, Unit] = {}

    @functools.cache
    def target_at(square: Square) -> Unit:
        """An aura may reach one square and not the next."""
        if not has_passives:
            return as_it_stands
        with world.speculate():
            world.suppose_at(me, Position(square, height))
            if (effects := cache.effects(world, me)) not in targets:
                targets[effects] = unit_of(world, cache, me, 1.0)
        return targets[effects]

    found: dict[Square, list[tuple[str, Danger]]] = {}
    with world.speculate():
        world.suppose_at(me, None)
        taken = world.taken()
        for enemy, by in zip(enemies, units, strict=True):
            if (by.grips or by.modifiers.only) not in (None, me.id):
                continue
            places = _places_next_turn(world, enemy, by)
            flanked = _flanked(world, enemy, height) if by.effects.flanking else set()
            worst: dict[Square, dict[str, Danger]] = {}
            every: list[AttackMode | Technique] = [*by.modes, *by.techniques]
            for means in every:
                reach = reach_of(by, means, board) if isinstance(means, Technique) else means.range
                slot = _slot(means)
                for square, band, cover in _squares_reached(world, places, reach, height):
                    if square not in taken:
                        done = harms.of(
                            by, means, target_at(square), band, cover, square in flanked
                        )
                        known = worst.setdefault(square, {})
                        known[slot] = worse(known[slot], done) if slot in known else done
            for square, slots in worst.items():
                found.setdefault(square, []).append((enemy.id, together(slots.values())))
    summed = functools.cache(functools.partial(_summed, as_it_stands))
    return {square: summed(tuple(each)) for square, each in found.items()}


def _slot(means: AttackMode | Technique) -> str:
    """A turn has room for one thing in each."""
    if isinstance(means, AttackMode):
        return "main"
    return f"free {means.id}" if means.action == "free" else means.action


def _flanked(world: World, enemy: Fighter, height: Height) -> set[Square]:
    """The squares in the Melee reach of its allies, where they now stand."""
    allies = (each for each in world.standing() if each.team == enemy.team and each is not enemy)
    reached = _squares_reached(world, [each.position for each in allies], 0, height)
    return {square for square, _, _ in reached}


def _summed(target: Unit, harms: tuple[tuple[str, Danger], ...]) -> SquareThreat:
    drain = sum(harm.drain for _, harm in harms)
    wounds, out = max(harm.wounds for _, harm in harms), max(harm.out for _, harm in harms)
    serious = 0 < target.initiative <= drain or wounds >= len(target.stats.values) / 3
    level = 3 if out >= 0.2 else 2 if serious else 1
    return SquareThreat(tuple(name for name, _ in harms), drain, wounds, out, level)


def _places_next_turn(world: World, enemy: Fighter, by: Unit) -> list[Position]:
    """Everywhere that it can be at some time in its next turn, where it is now first."""
    grid, start, found = world.grid, enemy.position, [enemy.position]
    for height in HEIGHTS if by.wings else (start.height,):
        climb = world.rules[FlightRules].between(start.height, height)
        if not by.move or climb > by.move:
            continue
        # It may change height before its dashes or after them.
        for flown_at in dict.fromkeys((height, start.height)):
            with world.speculate():
                world.suppose_with(enemy, lasting_statuses(enemy))
                world.suppose_at(enemy, Position(start.square, flown_at), Stride(climb))
                squares = [start.square, *reachable_paths(world, enemy)]
            found += (Position(s, height) for s in squares if can_stop_on(grid.kind_at(s), height))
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


def _squares_reached(
    world: World, places: list[Position], reach: int, height: Height
) -> Iterator[tuple[Square, int, bool]]:
    """Each with the nearest band of distance, and whether it has cover from every place."""
    grid = world.grid
    if reach:
        yield from _in_range(world, places, reach, height)
        return
    for place in places:
        for square in neighbours(place.square):
            there = Position(square, height)
            if can_stop_on(grid.kind_at(square), height) and in_close_reach(grid, place, there):
                yield square, MELEE_REACH, False


def _in_range(
    world: World, places: list[Position], reach: int, height: Height
) -> Iterator[tuple[Square, int, bool]]:
    grid, rules, bands = world.grid, world.rules[BoardRules], world.rules[RangeRules]
    x, y = start = places[0].square
    by_distance = sorted(places, key=lambda each: plain_length(start, each.square, rules))
    farthest = plain_length(start, by_distance[-1].square, rules)
    rim = by_distance[len(by_distance) // 2 :]
    viewpoints = [places[0], *rim[:: -(-len(rim) // _VIEWPOINTS)]]
    for dx, dy, length in offsets_within(reach + farthest, rules):
        square = x + dx, y + dy
        if not can_stop_on(grid.kind_at(square), height):
            continue
        there = Position(square, height)
        seeing = (
            each
            for each in (viewpoints if length <= reach else by_distance[::-1])
            if plain_length(each.square, square, rules) <= reach and in_sight(grid, each, there)
        )
        if first := next(seeing, None):
            cover = all(has_cover(grid, each, there) for each in chain([first], seeing))
            if len(places) == 1:
                yield square, band_between(world, first, there), cover
            else:
                yield square, distance_band(length - farthest, bands), cover
