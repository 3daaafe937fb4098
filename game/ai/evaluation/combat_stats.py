"""A fighter boiled down to the numbers that decide fights, and the value of such a fighter.

Value is counted in points of Initiative, against an average fighter.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.attack_plan import attack_pool, raw_damage
from game.battle.queries.reach import Arms
from game.battle.state.components import Health
from game.battle.state.statuses import Statuses
from game.model.gear import UNARMED, Mount, Weapon
from game.model.sections import AttackRules, DiceRules, ThrowRules
from game.model.terms import Sum
from game.rules.estimates import chance_of_successes, drain, wound_odds
from game.rules.situation import BANDS, accuracy
from game.rules.stance import Stance

_AVERAGE_DICE, _AVERAGE_ACCURACY, _AVERAGE_RAW = 11, 3, 12
_AVERAGE_DEFENCE, _AVERAGE_SOAK, _AVERAGE_BOXES = 4, 6, 9
_LIFE = 16.0
"""The average fighter is worth the Initiative that deals this many wounds."""
_WEAPONS = (0.0, 1.5, 4.0, 5.2, 6.2, 7.0)
"""The value of so many weapons, in hand or on the belt. The second is what a Disarm leaves."""
_PREFERENCE = {"wielded": 1.0, "carried": 0.96, "thrown": 0.85}
_FROM_AFAR = 1.15
_IN_THE_SADDLE = 1.25

Held = Literal["wielded", "carried", "thrown"]


class AttackMode(Struct, frozen=True, cache_hash=True):
    """One way to attack. `dice` are those of a decisive attack; with no `range` it is a blow."""

    dice: int
    accuracy: tuple[int, ...]
    """For each band of distance."""
    raw: int
    minimum: int
    range: int
    two_handed: bool
    held: Held
    power: int
    """A rough measure, for comparing one fighter's modes."""


@dataclass(frozen=True, slots=True, eq=False)
class CombatStats:
    """What follows from traits, gear, mount and wounds. Statuses and passives are left out."""

    modes: tuple[AttackMode, ...]
    """The best blow, shot and throw that it could make."""
    ready: tuple[AttackMode, ...]
    """The same, with no change of weapon."""
    wielded: AttackMode
    unarmed: AttackMode
    stance: Stance
    defence: int
    soak: int
    hardness: int
    move: int
    jump: int
    throw: int
    wings: bool
    mount: Mount | None
    values: tuple[float, ...]
    """Its value now, and after each further wound that it can take and stay on the board."""
    offence: float
    """Its attacks, as a share of the average fighter's."""
    initiative_value: float
    """Of one point, in its hands."""


def combat_stats_of(world: World, fighter: Fighter) -> CombatStats:
    stance = fighter.stance()
    with world.speculate():
        world.suppose_with(fighter, Statuses(), Health())
        unhurt = _attack_modes(world, fighter)
    penalties = (0, *stance.track)[fighter.health.wounds :] or (0,)
    defence = stance.best_defence.value + stance.traits.modifiers.defence
    dice, ties = world.rules[DiceRules], world.rules[AttackRules].needed(0)
    weapons = sum(
        item.id in world.armoury.weapons and not item.broken for item in fighter.gear.items()
    )
    saddle = _IN_THE_SADDLE if stance.mount else 1.0

    def value(penalty: int, boxes: int) -> float:
        offence = saddle * max(offence_of(dice, ties, mode, -penalty, 0) for mode in unhurt)
        toughness = _toughness(dice, ties, max(defence - penalty, 0), stance.soak.total)
        share = offence**0.5 * toughness**0.2 * (boxes / _AVERAGE_BOXES) ** 0.16
        armed = _WEAPONS[min(weapons, len(_WEAPONS) - 1)]
        return float(share * _LIFE / wound_odds(dice, 1)[1] + armed)

    modes = [replace(mode, dice=mode.dice - penalties[0]) for mode in unhurt]
    surest = max(mode.dice for mode in modes)
    return CombatStats(
        modes=_best_of_each_sort(modes),
        ready=_best_of_each_sort([mode for mode in modes if mode.held != "carried"]),
        wielded=modes[0],
        unarmed=modes[1],
        stance=stance,
        defence=defence - penalties[0],
        soak=stance.soak.total,
        hardness=stance.hardness,
        move=stance.move.total,
        jump=stance.jump,
        throw=stance.throw,
        wings=stance.has_wings,
        mount=stance.mount,
        values=tuple(value(each, len(penalties) - lost) for lost, each in enumerate(penalties)),
        offence=max(offence_of(dice, ties, mode, 0, 0) for mode in modes),
        initiative_value=0.4 + 0.6 * _sureness(dice, ties, surest, _AVERAGE_DEFENCE),
    )


def _attack_modes(world: World, fighter: Fighter) -> list[AttackMode]:
    """The weapon in hand first, and then bare hands."""
    weapons = world.armoury.weapons
    spares = [weapons[i.id] for i in fighter.gear.carried if i.id in weapons and not i.broken]
    # Nobody plans on throwing away a large weapon, or the last one.
    missiles = [each for each in spares if each.is_object or each.size == "small"]
    if not fighter.gear.wielded and len(spares) == 1:
        missiles = [each for each in missiles if each.is_object]
    lift = fighter.stance().lift
    return [
        _attack_mode(world, fighter, fighter.weapon, "wielded"),
        _attack_mode(world, fighter, weapons[UNARMED], "wielded"),
        *(_attack_mode(world, fighter, each, "carried") for each in spares if not each.is_object),
        *(_attack_mode(world, fighter, each, "thrown") for each in missiles if each.kg <= lift),
    ]


def _attack_mode(world: World, fighter: Fighter, weapon: Weapon, held: Held) -> AttackMode:
    arms, stance = Arms(weapon, held == "thrown"), fighter.stance(weapon)
    dice, reach = _bare(attack_pool(fighter, stance, arms)), 0 if arms.is_close else weapon.range
    by_band = tuple(accuracy(world.rules, weapon, arms.thrown, band).value for band in BANDS)
    if arms.thrown:
        dice -= world.rules[ThrowRules].dice_lost(weapon) + world.rules[ThrowRules].penalty
        reach = max(stance.throw, 1)
    raw = _bare(raw_damage(fighter, stance, arms))
    power = 2 * dice + max(by_band) + raw
    return AttackMode(dice, by_band, raw, weapon.minimum, reach, weapon.hands == 2, held, power)


def _bare(total: Sum) -> int:
    """Passives come and go with the position, so they are counted with the statuses."""
    return sum([term.value for term in total.terms if term.reason != "passive"])


def _best_of_each_sort(modes: list[AttackMode]) -> tuple[AttackMode, ...]:
    best: dict[tuple[bool, bool], AttackMode] = {}
    for mode in sorted(modes, key=lambda each: -each.power):
        best.setdefault((mode.range > 0, mode.held == "thrown"), mode)
    return tuple(best.values())


@lru_cache(maxsize=4096)
def offence_of(
    dice: DiceRules, ties: int, mode: AttackMode, more_dice: int, more_damage: int
) -> float:
    pool, surplus = mode.dice + more_dice, mode.raw + more_damage - _AVERAGE_SOAK
    swing = _swing(dice, ties, pool + max(mode.accuracy), _AVERAGE_DEFENCE, surplus)
    handiness = _PREFERENCE[mode.held] * (_FROM_AFAR if mode.range else 1.0)
    return float(swing * _sureness(dice, ties, pool, _AVERAGE_DEFENCE) ** 0.4 * handiness)


@lru_cache(maxsize=1024)
def _toughness(dice: DiceRules, ties: int, defence: int, soak: int) -> float:
    swing = _swing(dice, ties, _AVERAGE_DICE + _AVERAGE_ACCURACY, defence, _AVERAGE_RAW - soak)
    return 1 / swing / float(_sureness(dice, ties, _AVERAGE_DICE, defence) ** 0.5)


def _swing(dice: DiceRules, ties: int, pool: int, defence: int, surplus: int) -> float:
    """The Initiative that a withering attack moves, as a share of what an average one does."""

    def moved(pool: int, defence: int, surplus: int) -> float:
        attack = drain(dice, pool, defence, defence + ties, surplus, 1)
        return 1 + attack.hit * (2 * attack.mean + 1)

    usual = moved(_AVERAGE_DICE + _AVERAGE_ACCURACY, _AVERAGE_DEFENCE, _AVERAGE_RAW - _AVERAGE_SOAK)
    return moved(pool, defence, surplus) / usual


def _sureness(dice: DiceRules, ties: int, pool: int, defence: int) -> float:
    """The chance of a decisive attack, as a share of an average one's."""
    usual = chance_of_successes(dice, _AVERAGE_DICE, _AVERAGE_DEFENCE + ties)
    return (0.1 + chance_of_successes(dice, pool, defence + ties)) / (0.1 + usual)
