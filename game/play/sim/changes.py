"""A figure before an edit and after it, and whether it moved by more than noise.

The two batches may differ in size and in their fighters, so unlike a `Comparison` this does not
pair their battles. Where they share their seeds, that errs on the side of "noise".
"""

from math import inf, sqrt
from statistics import NormalDist
from typing import Self

from msgspec import Struct

from game.play.sim.fates import Fate
from game.play.sim.tally import CONFIDENCE, Rate

_FEWEST_FOR_A_MEAN = 30
"""With fewer battles, their own spread says too little about the noise."""


class BeforeAndAfter(Struct, frozen=True):
    """`interval` is that of now less before.

    `among` is how many such figures are read together. It widens the interval (Bonferroni), or in
    a crowd some fighter would always seem to have been affected.
    """

    before: float
    now: float
    interval: tuple[float, float]

    @classmethod
    def of_rates(cls, before: Rate, now: Rate, among: int = 1) -> Self:
        """By Agresti and Caffo's method, which holds for few battles and for 0% too."""
        a, b = (Rate(each.count + 1, each.of + 2) for each in (before, now))
        variance = sum(each.share * (1 - each.share) / each.of for each in (a, b))
        low, high = _interval(b.share - a.share, variance, among)
        return cls(before.share, now.share, (max(low, -1), min(high, 1)))

    @classmethod
    def of_wounds(cls, before: Fate, now: Fate, among: int = 1) -> Self:
        variance = sum(
            fate.wounds_variance / battles if battles >= _FEWEST_FOR_A_MEAN else inf
            for fate, battles in ((before, before.wounds.total()), (now, now.wounds.total()))
        )
        a, b = before.mean_wounds, now.mean_wounds
        return cls(a, b, _interval(b - a, variance, among))

    @property
    def beyond_noise(self) -> bool:
        low, high = self.interval
        return low > 0 if self.now > self.before else high < 0 and self.now < self.before


def _interval(middle: float, variance: float, among: int) -> tuple[float, float]:
    half = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * among)) * sqrt(variance)
    return middle - half, middle + half
