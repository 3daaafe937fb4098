"""The numbers from which a fighter's strength is estimated. More of each is better for it."""

from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

from game.ai.evaluation.chances.prospects import Prospect, best_of
from game.ai.evaluation.local_view import LocalView, PlacedUnit
from game.ai.evaluation.units import TURN, modified_offence
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.model.position import GROUND
from game.rules.initiative import is_crashed

_LEAST_OFFENCE = 0.05


class Fitness(NamedTuple):
    """What it is and has, whoever is near. Each is scaled to vary by about 1."""

    offence: float
    sureness: float
    health: float
    last_boxes: float
    defence: float
    soak: float
    hardness: float
    speed: float
    shoots: float
    flies: float
    airborne: float
    rides: float
    armed: float
    spare_weapons: float
    pickup: float
    unhindered: float
    free_to_move: float
    passing_defence: float
    control: float
    unheld: float
    unafflicted: float
    out_of_fire: float
    turn_due: float
    techniques_known: float
    techniques_ready: float


class Momentum(NamedTuple):
    """Its Initiative, in stretches that may each have a slope of their own."""

    crash_depth: float
    uncrashed: float
    crash_ending: float
    low: float
    middle: float
    high: float
    hoard: float
    in_sure_hands: float


class Pressure(NamedTuple):
    """What it can do to enemies, and they to it. `soon` counts for less with each enemy turn first.

    The perils are those from enemies who go before it.
    """

    reach: float
    reach_soon: float
    out: float
    out_soon: float
    wounds: float
    wounds_soon: float
    crash: float
    crash_soon: float
    drain: float
    drain_soon: float
    hazard_soon: float
    goes_soon: float
    unreached: float
    safe_from_out: float
    safe_from_wounds: float
    safe_from_crash: float
    safe_from_drain: float
    safe_later: float


FIGHTER_FEATURES = (*Fitness._fields, *Momentum._fields, *Pressure._fields)


@dataclass(slots=True)
class Combatant:
    """A fighter on the board, with what is found out about it in one position."""

    placed: PlacedUnit
    fighter: Fighter
    initiative: float
    next_move: int
    """The metres that it has for its next move, which may be the rest of this one."""
    soon: float = 1.0
    attacks: list[Prospect] = field(default_factory=list)
    perils: list[Prospect] = field(default_factory=list)
    later_perils: list[Prospect] = field(default_factory=list)


def fitness_of(world: World, view: LocalView, placed: PlacedUnit) -> Fitness:
    unit, position = placed.unit, placed.position
    stats, effects, fighter = unit.stats, unit.effects, world[unit.id]
    health, weapons = len(stats.values), world.armoury.weapons
    whole = sum(each.id in weapons and not each.broken for each in fighter.gear.items())
    hindered = modified_offence(world, stats, effects.next_turn) / stats.offence
    gained, wounded = effects.turn_start
    return Fitness(
        offence=log(max(stats.offence, _LEAST_OFFENCE)),
        sureness=2 * stats.initiative_value,
        health=log(health),
        last_boxes=-2 / health,
        defence=_tapered(stats.defence + effects.defence, 8) / 3,
        soak=_tapered(unit.soak, 14) / 5,
        hardness=_tapered(stats.hardness, 8) / 5,
        speed=_tapered(stats.move, 24) / 8,
        shoots=any(mode.range and mode.held != "thrown" for mode in stats.modes),
        flies=stats.wings,
        airborne=position.height != GROUND,
        rides=stats.mount is not None,
        armed=whole > 0,
        spare_weapons=min(max(whole - 1, 0), 2) / 2,
        pickup=view.fetching(unit, position, placed.pickups) / (2 * TURN),
        unhindered=min(hindered, 2),
        free_to_move=unit.move > 0 or unit.grips is not None,
        passing_defence=_tapered(sum(amount for amount, _ in effects.passing_defence), 6) / 3,
        control=(unit.grips is not None) + min(unit.control_to_spare, 4) / 4,
        unheld=fighter.bond("victim") is None,
        unafflicted=_tapered(gained, 6) / 5 - min(wounded, 3),
        out_of_fire=not view.terrain.burns(position),
        turn_due=placed.due,
        techniques_known=min(len(fighter.techniques), 3) / 2,
        techniques_ready=min(len(unit.techniques), 2),
    )


def momentum_of(combatant: Combatant) -> Momentum:
    score, unit = combatant.initiative, combatant.placed.unit
    crashed = is_crashed(unit.initiative)
    return Momentum(
        crash_depth=max(min(score, 0), -15) / 10,
        uncrashed=not crashed,
        crash_ending=min(combatant.fighter.initiative.turns_in_crash, 3) / 3 if crashed else 1,
        low=min(max(score, 0), 6) / 6,
        middle=min(max(score - 6, 0), 8) / 8,
        high=min(max(score - 14, 0), 10) / 10,
        hoard=log(max(score, 24) / 24),
        in_sure_hands=min(max(score, 0), 24) / 12 * (unit.stats.initiative_value - 0.4),
    )


def pressure_of(combatant: Combatant) -> Pressure:
    best, soon = best_of(combatant.attacks), combatant.soon
    peril, later = best_of(combatant.perils), best_of(combatant.later_perils)
    drain = _tapered(best.drain, 12) / 6
    return Pressure(
        reach=best.nearness,
        reach_soon=best.nearness * soon,
        out=best.out,
        out_soon=best.out * soon,
        wounds=best.wounds,
        wounds_soon=best.wounds * soon,
        crash=best.crash,
        crash_soon=best.crash * soon,
        drain=drain,
        drain_soon=drain * soon,
        hazard_soon=best.hazard * soon,
        goes_soon=soon,
        unreached=-max(peril.nearness, later.nearness),
        safe_from_out=log(1 - 0.9 * peril.out),
        safe_from_wounds=-peril.wounds,
        safe_from_crash=-peril.crash,
        safe_from_drain=-_tapered(peril.drain, 12) / 6,
        safe_later=-max(peril.wounds, later.wounds),
    )


def _tapered(value: float, usual: float) -> float:
    """Past what training has seen much of, more still counts, but for less and less."""
    size = abs(value)
    return value if size <= usual else value / size * usual * (1 + log(size / usual))
