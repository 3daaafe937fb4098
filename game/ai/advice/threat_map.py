"""The squares that a side's enemies can strike in their next turns, and how hard."""

import functools
from collections.abc import Iterator, Mapping

from msgspec import Struct

from game.ai.advice.enemy_reach import (
    Doors,
    Reached,
    doors_within_reach,
    places_after_door,
    places_next_turn,
    squares_reached,
)
from game.ai.advice.harms import NO_FALL, Danger, FallRisk, Harms, together, worse
from game.ai.advice.ledges import Ledges
from game.ai.evaluation.cache import StatsCache
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.status_effects import StatusEffects
from game.ai.evaluation.technique_value import reach_of
from game.ai.evaluation.units import Unit, unit_of
from game.battle.battle import Battle
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.components import Stride
from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.model.position import GROUND, Height, Position
from game.model.sections import BoardRules
from game.model.techniques import Technique

_RISKY = 0.2
"""A chance of a fall, or of the end, that is worth a warning."""


class SquareThreat(Struct, frozen=True):
    """What a fighter standing in a square could suffer, if all who can reach it attacked it.

    `drain` is the mean Initiative lost to withering attacks from them all; `wounds` and `out`
    are the mean wounds from the worst decisive attack, and its chance to put the fighter out.
    `level` is 1 for a scratch, 2 for a likely Crash, fall or serious wounds, 3 for the end.
    """

    by: tuple[str, ...]
    drain: float
    wounds: float
    out: float
    level: int
    fall: FallRisk = NO_FALL


def threat_map(
    state: BattleState, side: str, fighter: str | None = None
) -> dict[Square, SquareThreat]:
    """For one of the side's fighters: by default the one that decides, or else the first.

    Enemies are taken to move, jump, open a door, and attack with the arms and techniques that
    they have, and not to Sprint.
    """
    own = [each for each in state.fighters if each.identity.side == side and each.position]
    meant = fighter or (state.decider.id if state.decider in own and state.decider else None)
    if not own or (meant and not state[meant].position):
        return {}
    with Battle(state.without_dice()).opened() as world:
        return _threats_to(world, world[meant or own[0].id])


def _threats_to(world: World, me: Fighter) -> dict[Square, SquareThreat]:
    cache, height, enemies = StatsCache.of(world), me.height, world.enemies_of(me)
    harms = Harms(world)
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
        taken, foes = world.taken(), dict(zip(enemies, units, strict=True))
        doors = {enemy: doors_within_reach(world, enemy, by) for enemy, by in foes.items()}
        for enemy, by in foes.items():
            if (by.grips or by.modifiers.only) not in (None, me.id):
                continue
            flanked = _flanked(world, enemy, height) if by.effects.flanking else set()
            worst: dict[Square, dict[str, Danger]] = {}
            for places in _ways(world, enemy, by, doors):
                for means, reached, fall in _attacks(world, by, as_it_stands, places, height):
                    if (square := reached.square) not in taken:
                        done = harms.of(
                            by, means, target_at(square), *reached[1:], square in flanked, fall
                        )
                        known, slot = worst.setdefault(square, {}), _slot(means)
                        known[slot] = worse(known[slot], done) if slot in known else done
            for square, slots in worst.items():
                found.setdefault(square, []).append((enemy.id, together(slots.values())))
    summed = functools.cache(functools.partial(_summed, as_it_stands))
    return {square: summed(tuple(each)) for square, each in found.items()}


def _ways(
    world: World,
    enemy: Fighter,
    by: Unit,
    doors: Mapping[Fighter, Mapping[Doors, Mapping[Square, Stride]]],
) -> Iterator[list[Position]]:
    """Its places if it opens no door, and then after each that it can open.

    While each is yielded that door is open, and so are all that its allies can open for it.
    """
    allies = (each for each in doors if each is not enemy and each.team == enemy.team)
    helped = {door for ally in allies for each in doors[ally] for door in each}
    with world.speculate():
        world.suppose_doors_open(tuple(sorted(helped)))
        yield places_next_turn(world, enemy, by)
        for opened, stands in doors[enemy].items():
            if not helped.issuperset(opened):
                with world.speculate():
                    world.suppose_doors_open(opened)
                    yield places_after_door(world, enemy, by, stands)


def _attacks(
    world: World, by: Unit, target: Unit, places: list[Position], height: Height
) -> Iterator[tuple[AttackMode | Technique, Reached, int]]:
    """Each with the levels that it would make its target fall."""
    board, ledges = world.rules[BoardRules], Ledges(world, by, target, places)
    may_fall = bool(world.grid.levels) and height == GROUND
    squares = functools.cache(lambda reach: set(squares_reached(world, places, reach, height)))
    every: list[AttackMode | Technique] = [*by.modes, *by.techniques]
    for means in every:
        reach = reach_of(by, means, board) if isinstance(means, Technique) else means.range
        for reached in squares(reach):
            yield means, reached, 0
            for levels, above in ledges.falls(means, reached.square, reach) if may_fall else ():
                yield means, reached._replace(high_ground=above), levels


def _slot(means: AttackMode | Technique) -> str:
    """A turn has room for one thing in each."""
    if isinstance(means, AttackMode):
        return "main"
    return f"free {means.id}" if means.action == "free" else means.action


def _flanked(world: World, enemy: Fighter, height: Height) -> set[Square]:
    """The squares in the Melee reach of its allies, where they now stand."""
    allies = (each for each in world.standing() if each.team == enemy.team and each is not enemy)
    reached = squares_reached(world, [each.position for each in allies], 0, height)
    return {each.square for each in reached}


def _summed(target: Unit, harms: tuple[tuple[str, Danger], ...]) -> SquareThreat:
    drain = sum(harm.drain for _, harm in harms)
    wounds, out = max(harm.wounds for _, harm in harms), max(harm.out for _, harm in harms)
    serious = 0 < target.initiative <= drain or wounds >= len(target.stats.values) / 3
    fall = max(harm.fall for _, harm in harms)
    level = 3 if out >= _RISKY else 2 if serious or fall.chance >= _RISKY else 1
    return SquareThreat(tuple(name for name, _ in harms), drain, wounds, out, level, fall)
