from collections import Counter
from random import Random

import pytest

from game.play.sim.changes import BeforeAndAfter
from game.play.sim.fates import Fate, median_round
from game.play.sim.tally import Rate


def wounded(counts):
    fate = Fate()
    fate.wounds.update(counts)
    return fate


@pytest.mark.parametrize(
    ("before", "now", "beyond_noise"),
    [
        (Rate(39, 40), Rate(20, 40), True),
        (Rate(39, 40), Rate(37, 40), False),
        (Rate(1, 1), Rate(0, 1), False),
        (Rate(0, 5), Rate(0, 20_000), False),
        (Rate(500, 1000), Rate(560, 1000), True),
    ],
)
def test_a_rate_is_judged_by_the_size_of_both_batches(before, now, beyond_noise):
    assert BeforeAndAfter.of_rates(before, now).beyond_noise == beyond_noise
    assert BeforeAndAfter.of_rates(now, before).beyond_noise == beyond_noise


def test_in_a_crowd_that_has_not_changed_hardly_anyone_seems_to_have():
    rng = Random(1)

    def alarms(among):
        rates = [Rate(sum(rng.random() < 0.4 for _ in range(100)), 100) for _ in range(400)]
        pairs = zip(rates[::2], rates[1::2], strict=True)
        return sum(BeforeAndAfter.of_rates(*pair, among).beyond_noise for pair in pairs)

    assert alarms(among=1) >= 3
    assert alarms(among=200) == 0


def test_wounds_need_enough_battles_and_a_step_beyond_their_spread():
    usual = wounded({0: 20, 6: 20})
    assert BeforeAndAfter.of_wounds(usual, wounded({0: 2, 6: 38})).beyond_noise
    assert not BeforeAndAfter.of_wounds(usual, wounded({0: 17, 6: 23})).beyond_noise
    assert not BeforeAndAfter.of_wounds(wounded({0: 3}), wounded({6: 3})).beyond_noise


@pytest.mark.parametrize(("rounds", "median"), [([4], 4), ([1, 2], 1), ([9, 1, 2, 2, 9], 2)])
def test_the_typical_round_is_one_that_happened(rounds, median):
    assert median_round(Counter(rounds)) == median
