"""The odds of an unanswered attack from bare numbers, for attacks that are yet to be planned.

They are many times quicker than a forecast, and a property test holds them to it.
"""

from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from game.model.gear import Mount
from game.model.ruleset import Ruleset
from game.model.sections import (
    AttackRules,
    BoardRules,
    CrashRules,
    DecisiveRules,
    DiceRules,
    WitheringRules,
)
from game.rules.blows import Blow, Share, past_hardness
from game.rules.chance import Chance
from game.rules.dice import successes_of
from game.rules.initiative import decisive_miss_cost, is_crashed
from game.rules.situation import rider_dice, situation_defence

_NEGLIGIBLE = 1e-5


class Attacker(Struct, frozen=True):
    """A fighter with one way to attack. Its wounds and statuses are counted in."""

    dice: int
    """Those of a decisive attack."""
    accuracy: int
    raw_damage: int
    minimum: int
    decisive_damage: int
    close: bool
    """Whether it is with Brawl or Melee."""
    mount: Mount | None = None
    foe_defence: int = 0
    unopposed: bool = False
    """Whether its target has no defence, as in a grapple."""
    high_ground: bool = False


class Defender(Struct, frozen=True):
    defence: int
    """It may be below 0, as the floor comes after the situation."""
    soak: int
    hardness: int
    mount: Mount | None = None
    cover: bool = False


class Drain(Struct, frozen=True):
    """A withering attack: its chance to hit, and the Initiative that a hit then takes."""

    hit: float
    chances_from: tuple[float, ...]
    """For each damage, the chance of that much or more."""
    sums_from: tuple[float, ...]

    @property
    def mean(self) -> float:
        return self.sums_from[0]

    def at_least(self, damage: int) -> tuple[float, float]:
        """The chance that a hit takes so much, and those hits' share of the mean."""
        if damage >= len(self.chances_from):
            return 0.0, 0.0
        return self.chances_from[max(damage, 0)], self.sums_from[max(damage, 0)]


class Wounding(Struct, frozen=True):
    """A decisive attack: its chance to hit, and a hit's chance of each number of wounds."""

    hit: float
    wounds: tuple[float, ...]

    def mean_wounds(self, wounds_to_out: int) -> float:
        dealt = (p * min(wounds, wounds_to_out) for wounds, p in enumerate(self.wounds))
        return self.hit * sum(dealt)

    def puts_out(self, wounds_to_out: int) -> float:
        return self.hit * sum(self.wounds[wounds_to_out:])


class Scores(Struct, frozen=True):
    """The mean Initiative of the two, after one kind of hit."""

    chance: float
    attacker: float
    target: float


class Estimator:
    def __init__(self, rules: Ruleset) -> None:
        self._rules, self._dice, self._attack = rules, rules[DiceRules], rules[AttackRules]
        self._bonus, self._high_ground = rules[WitheringRules].bonus, rules[BoardRules].high_ground
        self._decisive, self._crash = rules[DecisiveRules], rules[CrashRules]

    def withering(self, by: Attacker, target: Defender, share: Share = "full") -> Drain:
        mounted = rider_dice(self._rules, by.close, by.mount, target.mount).value if by.mount else 0
        pool, surplus = self._pool(by) + by.accuracy + mounted, by.raw_damage - target.soak
        return drain(self._dice, pool, *self._bar(by, target), surplus, by.minimum, share)

    def decisive(self, by: Attacker, target: Defender, share: Share = "full") -> Wounding:
        hit = chance_of_successes(self._dice, self._pool(by), self._bar(by, target)[1])
        pool = past_hardness(by.decisive_damage, target.hardness)
        return Wounding(hit, wound_odds(self._dice, pool, share))

    def opposed(self, mine: int, theirs: int) -> float:
        """The chance that one pool beats another."""
        return _chance_to_beat(self._dice, max(mine, 0), max(theirs, 0))

    def _pool(self, by: Attacker) -> int:
        return by.dice + self._high_ground * by.high_ground

    def _bar(self, by: Attacker, target: Defender) -> tuple[int, int]:
        """The Defence, and the successes that beat it."""
        if by.unopposed:
            return 0, 0
        defence = target.defence + by.foe_defence
        if target.mount or target.cover:
            mounts = by.mount, target.mount
            defence += situation_defence(self._rules, by.close, *mounts, target.cover).value
        defence = max(defence, 0)
        return defence, self._attack.needed(defence)

    # The same, of an attack that is already planned

    def hit_chance(self, blow: Blow) -> float:
        if blow.attack is None:
            return 1.0
        return chance_of_successes(self._dice, blow.attack.total, blow.bar.needed)

    def planned_withering(self, blow: Blow) -> Drain:
        assert blow.attack is not None
        bar, surplus = blow.bar, blow.damage.value - blow.soak.total
        numbers = blow.attack.total, bar.against.total, bar.needed, surplus, blow.minimum
        return drain(self._dice, *numbers, "half" if blow.halved else "full")

    def planned_decisive(self, blow: Blow) -> Wounding:
        pool = past_hardness(blow.damage.total, blow.hardness)
        wounds = wound_odds(self._dice, pool, "half" if blow.halved else "full")
        return Wounding(self.hit_chance(blow), wounds)

    # What becomes of Initiative

    def after_withering(
        self, attack: Drain, mine: int, theirs: int, can_break: bool
    ) -> list[Scores]:
        """The hits that crash the target, and the other hits. A miss changes nothing."""
        crash, share = (0.0, 0.0) if is_crashed(theirs) else attack.at_least(theirs)
        hits = []
        for chance, damage, prize in (
            (crash, share, self._crash.break_bonus * can_break),
            (1 - crash, attack.mean - share, 0),
        ):
            if chance > 10 * _NEGLIGIBLE:
                mean = damage / chance
                hits.append(
                    Scores(attack.hit * chance, mine + mean + self._bonus + prize, theirs - mean)
                )
        return hits

    def after_decisive(self, mine: int) -> tuple[int, int]:
        """The attacker's, after a hit and after a miss."""
        left = mine - decisive_miss_cost(mine, self._decisive)
        return self._decisive.reset, left - self._crash.self_cost * is_crashed(left)


def _dealt(successes: int, share: Share) -> int:
    return successes if share == "full" else successes // 2 if share == "half" else 0


@lru_cache(maxsize=4096)
def chance_of_successes(dice: DiceRules, pool: int, needed: int) -> float:
    return successes_of(max(pool, 0), dice, True).of(lambda successes: successes >= needed)


@lru_cache(maxsize=512)
def _chance_to_beat(dice: DiceRules, mine: int, theirs: int) -> float:
    resisted = successes_of(theirs, dice, True).items()
    return sum(p * chance_of_successes(dice, mine, successes + 1) for successes, p in resisted)


@lru_cache(maxsize=512)
def wound_odds(dice: DiceRules, pool: int, share: Share = "full") -> tuple[float, ...]:
    """The chance of each number of wounds, from none up."""
    rolled = successes_of(max(pool, 0), dice, False)
    odds = dict(rolled.map(lambda successes: _dealt(successes, share)).items())
    return tuple(odds.get(wounds, 0.0) for wounds in range(max(odds) + 1))


@lru_cache(maxsize=4096)
def drain(
    dice: DiceRules,
    pool: int,
    defence: int,
    needed: int,
    surplus: int,
    minimum: int,
    share: Share = "full",
) -> Drain:
    """`surplus` is raw damage less Soak."""
    hit = chance_of_successes(dice, pool, needed)
    rolled: dict[int, float] = {}
    for successes, p in successes_of(max(pool, 0), dice, True).items():
        if successes >= needed and p > _NEGLIGIBLE * hit:
            damage_pool = max(surplus + successes - defence, minimum)
            for damage, q in successes_of(damage_pool, dice, True).items():
                if q > _NEGLIGIBLE:
                    rolled[damage] = rolled.get(damage, 0.0) + p * q / hit
    odds = dict(Chance(rolled).map(lambda successes: _dealt(successes, share)).items())
    downwards = range(max(odds, default=0), -1, -1)
    chances = accumulate(odds.get(damage, 0.0) for damage in downwards)
    sums = accumulate(odds.get(damage, 0.0) * damage for damage in downwards)
    return Drain(hit, tuple(chances)[::-1], tuple(sums)[::-1])
