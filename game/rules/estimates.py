"""The odds of a plain blow from its bare numbers, for reckoning attacks that are yet to come."""

from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from game.model.sections import DiceRules
from game.rules.dice import successes_of

_NEGLIGIBLE = 1e-5


class Drain(Struct, frozen=True):
    """A withering attack: its chance to hit, and what a hit then takes."""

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


@lru_cache(maxsize=4096)
def passing(dice: DiceRules, pool: int, needed: int) -> float:
    return successes_of(max(pool, 0), dice, True).of(lambda successes: successes >= needed)


@lru_cache(maxsize=256)
def wounding(dice: DiceRules, pool: int) -> tuple[float, ...]:
    """The chance of each number of wounds, from none up."""
    odds = dict(successes_of(max(pool, 0), dice, False).items())
    return tuple(odds.get(wounds, 0.0) for wounds in range(max(odds) + 1))


@lru_cache(maxsize=4096)
def drain(dice: DiceRules, pool: int, defence: int, needed: int, surplus: int, least: int) -> Drain:
    """`surplus` is raw damage less Soak, and `least` the weapon's minimum."""
    hit = passing(dice, pool, needed)
    odds: dict[int, float] = {}
    for successes, p in successes_of(max(pool, 0), dice, True).items():
        if successes >= needed and p > _NEGLIGIBLE * hit:
            rolled = max(surplus + successes - defence, least)
            for damage, q in successes_of(rolled, dice, True).items():
                if q > _NEGLIGIBLE:
                    odds[damage] = odds.get(damage, 0.0) + p * q / hit
    downwards = range(max(odds, default=0), -1, -1)
    chances = accumulate(odds.get(damage, 0.0) for damage in downwards)
    sums = accumulate(odds.get(damage, 0.0) * damage for damage in downwards)
    return Drain(hit, tuple(chances)[::-1], tuple(sums)[::-1])
