"""A fighter boiled down to the numbers that decide fights, and what such a fighter is worth.

Worth is counted in points of Initiative, against a yardstick of a fighter.
"""

from dataclasses import dataclass
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.battle.actions.throw import ThrowRules
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.attack_plan import attack_pool, raw_damage
from game.battle.queries.reach import Arms
from game.battle.state.components import Health
from game.battle.state.statuses import Statuses
from game.model.gear import UNARMED, Weapon
from game.model.sections import AttackRules, DiceRules
from game.rules.estimates import drain, passing, wounding

_YARD_DICE, _YARD_ACCURACY, _YARD_RAW, _YARD_DEFENCE, _YARD_SOAK, _YARD_BOXES = 11, 3, 12, 4, 6, 9

_LIFE = 16.0
"""The yardstick is worth the Initiative that deals this many wounds."""
_WEAPONS = (0.0, 1.5, 4.0, 5.2, 6.2, 7.0)
"""What so many weapons are worth, in hand or on the belt. The second is what a Disarm leaves."""
_PREFERENCE = {"wielded": 1.0, "carried": 0.96, "thrown": 0.85}
_FROM_AFAR = 1.15
_IN_THE_SADDLE = 1.25


class AttackMode(Struct, frozen=True, cache_hash=True):
    """One way to attack. `dice` are those of a decisive attack; with no `range` it is a blow."""

    dice: int
    accuracy: tuple[int, ...]
    """In Melee reach, and at the short, medium and long distances."""
    raw: int
    minimum: int
    range: int
    two_handed: bool
    held: str
    power: int
    """A rough measure, for comparing one fighter's arms."""


@dataclass(frozen=True, slots=True, eq=False)
class CombatStats:
    """What follows from traits, gear, mount and wounds. Statuses are left out.

    `arms` are the best blow, shot and throw that it could make, and `ready` those that need no
    change of weapon.
    """

    arms: tuple[AttackMode, ...]
    ready: tuple[AttackMode, ...]
    defence: int
    soak: int
    hardness: int
    move: int
    jump: int
    throw: int
    wings: bool
    mounted: bool
    values: tuple[float, ...]
    """Its worth now, and after each further wound that it can take and stay on the board."""
    offence: float
    """Its attacks, as a share of the yardstick's."""
    initiative_value: float
    """What a point of Initiative is worth in its hands."""


def combat_stats_of(world: World, fighter: Fighter) -> CombatStats:
    stance = fighter.stance()
    with world.speculate():
        fighter.put(Statuses())
        fighter.put(Health())
        unhurt = _armaments(world, fighter)
    penalties = (0, *stance.track)[fighter.health.wounds :] or (0,)
    defence = stance.best_defence.value + stance.traits.modifiers.defence
    dice, ties = world.rules[DiceRules], world.rules[AttackRules].needed(0)
    weapons = sum(
        item.id in world.armoury.weapons and not item.broken for item in fighter.gear.items()
    )
    saddle = _IN_THE_SADDLE if stance.mount else 1.0

    def worth(penalty: int, boxes: int) -> float:
        offence = saddle * max(offence_of(dice, ties, mode, -penalty, 0) for mode in unhurt)
        toughness = _toughness(dice, ties, max(defence - penalty, 0), stance.soak.total)
        share = offence**0.5 * toughness**0.2 * (boxes / _YARD_BOXES) ** 0.16
        return float(
            share * _LIFE / wounding(dice, 1)[1] + _WEAPONS[min(weapons, len(_WEAPONS) - 1)]
        )

    arms = [replace(mode, dice=mode.dice - penalties[0]) for mode in unhurt]
    return CombatStats(
        arms=_best_of_each_sort(arms),
        ready=_best_of_each_sort([mode for mode in arms if mode.held != "carried"]),
        defence=defence - penalties[0],
        soak=stance.soak.total,
        hardness=stance.hardness,
        move=stance.move.total,
        jump=stance.jump,
        throw=stance.throw,
        wings=stance.has_wings,
        mounted=stance.mount is not None,
        values=tuple(worth(each, len(penalties) - lost) for lost, each in enumerate(penalties)),
        offence=max(offence_of(dice, ties, mode, 0, 0) for mode in arms),
        initiative_value=0.4
        + 0.6 * _sureness(dice, ties, max(mode.dice for mode in arms), _YARD_DEFENCE),
    )


def _armaments(world: World, fighter: Fighter) -> list[AttackMode]:
    weapons = world.armoury.weapons
    spares = [weapons[i.id] for i in fighter.gear.carried if i.id in weapons and not i.broken]
    # Nobody plans on throwing away a large weapon, or the last one.
    missiles = [each for each in spares if each.is_object or each.size == "small"]
    if not fighter.gear.wielded and len(spares) == 1:
        missiles = [each for each in missiles if each.is_object]
    lift = fighter.stance().lift
    return [
        _armament(world, fighter, fighter.weapon, "wielded"),
        _armament(world, fighter, weapons[UNARMED], "wielded"),
        *(_armament(world, fighter, each, "carried") for each in spares if not each.is_object),
        *(_armament(world, fighter, each, "thrown") for each in missiles if each.kg <= lift),
    ]


def _armament(world: World, fighter: Fighter, weapon: Weapon, held: str) -> AttackMode:
    arms, stance = Arms(weapon, held == "thrown"), fighter.stance(weapon)
    dice, reach = attack_pool(fighter, stance, arms).value, 0 if arms.is_close else weapon.range
    accuracy = (weapon.accuracy,) * 4 if isinstance(weapon.accuracy, int) else weapon.accuracy
    if arms.thrown:
        dice -= world.rules[ThrowRules].dice_lost(weapon)
        accuracy = (0,) * 4 if weapon.range else (0, *accuracy[1:])
        reach = max(stance.throw, 1)
    raw = raw_damage(fighter, stance, arms).value
    power = 2 * dice + max(accuracy) + raw
    return AttackMode(dice, accuracy, raw, weapon.minimum, reach, weapon.hands == 2, held, power)


def _best_of_each_sort(arms: list[AttackMode]) -> tuple[AttackMode, ...]:
    best: dict[tuple[bool, bool], AttackMode] = {}
    for mode in sorted(arms, key=lambda each: -each.power):
        best.setdefault((mode.range > 0, mode.held == "thrown"), mode)
    return tuple(best.values())


@lru_cache(maxsize=4096)
def offence_of(
    dice: DiceRules, ties: int, mode: AttackMode, more_dice: int, more_damage: int
) -> float:
    pool, surplus = mode.dice + more_dice, mode.raw + more_damage - _YARD_SOAK
    swing = _swing(dice, ties, pool + max(mode.accuracy), _YARD_DEFENCE, surplus)
    handiness = _PREFERENCE[mode.held] * (_FROM_AFAR if mode.range else 1.0)
    return float(swing * _sureness(dice, ties, pool, _YARD_DEFENCE) ** 0.4 * handiness)


@lru_cache(maxsize=1024)
def _toughness(dice: DiceRules, ties: int, defence: int, soak: int) -> float:
    return (
        1
        / _swing(dice, ties, _YARD_DICE + _YARD_ACCURACY, defence, _YARD_RAW - soak)
        / float(_sureness(dice, ties, _YARD_DICE, defence) ** 0.5)
    )


def _swing(dice: DiceRules, ties: int, pool: int, defence: int, surplus: int) -> float:
    """The Initiative that a withering attack moves, as a share of what the yardstick's does."""

    def moved(pool: int, defence: int, surplus: int) -> float:
        attack = drain(dice, pool, defence, defence + ties, surplus, 1)
        return 1 + attack.hit * (2 * attack.mean + 1)

    usual = moved(_YARD_DICE + _YARD_ACCURACY, _YARD_DEFENCE, _YARD_RAW - _YARD_SOAK)
    return moved(pool, defence, surplus) / usual


def _sureness(dice: DiceRules, ties: int, pool: int, defence: int) -> float:
    """The chance of a decisive attack, as a share of the yardstick's."""
    usual = passing(dice, _YARD_DICE, _YARD_DEFENCE + ties)
    return (0.1 + passing(dice, pool, defence + ties)) / (0.1 + usual)
