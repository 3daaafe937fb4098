"""From a position's features to each team's chance.

A fighter's strength is the exponential of its weighted features, and a team's is the sum of its
fighters'. The strengths give the odds of the fight. Each goal that a team pursues is then one more
runner in the race to end the battle, with odds against the fight that its own features give.
"""

from collections.abc import Sequence
from functools import cache
from math import exp, log, sqrt
from operator import mul

import msgspec
from msgspec import Struct

from game.ai.evaluation.chances.features import Features
from game.ai.evaluation.chances.fighter_features import FIGHTER_FEATURES
from game.ai.evaluation.chances.goal_features import GOAL_FEATURES
from game.resources import ASSETS

WEIGHTS_FILE = ASSETS / "win_chance.json"
_LEAST_DOUBT = 0.01

Chances = dict[str, float]
"""By team. They add up to 1."""


class PursuitWeights(Struct, frozen=True):
    bias: float
    fight: float
    """Of the logarithm of the team's chance in the fight."""
    strength: float
    features: dict[str, float]


class Weights(Struct, frozen=True):
    """But for the biases none is below 0, so more of a good thing never lowers a chance."""

    bias: float
    fighter: dict[str, float]
    ratio: float
    """Of the logarithm of a team's strength."""
    mass: float
    """Of its square root, by which the same ratio is surer between larger teams."""
    pursuits: dict[str, PursuitWeights]
    confidence: float = 1.0
    """The power to which the odds are raised, as a fit is too sure of maps that it has not seen."""
    error: float = 0.0
    """The margin of error at even chances."""


def error_scale(chance: float) -> float:
    """A slip in the odds matters most at even chances, where this is 1."""
    return 2 * sqrt(max(chance * (1 - chance), _LEAST_DOUBT))


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)


class ChanceModel:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._fighter = [weights.fighter[name] for name in FIGHTER_FEATURES]
        self._goals = {
            kind: [weights.pursuits[kind].features[name] for name in features._fields]
            for kind, features in GOAL_FEATURES.items()
        }

    def __call__(self, features: Features) -> Chances:
        weights = self._weights
        strengths = {
            team: weights.bias + _log_sum([_dot(self._fighter, each) for each in fighters])
            for team, fighters in features.fighters.items()
        }
        scores = {t: weights.ratio * s + weights.mass * exp(s / 2) for t, s in strengths.items()}
        total = _log_sum(list(scores.values()))
        ways = {team: [score - total] for team, score in scores.items()}
        for team, kind, values in features.pursuits:
            own = weights.pursuits[kind]
            standing = own.fight * (scores[team] - total) + own.strength * strengths[team]
            ways[team].append(own.bias + standing + _dot(self._goals[kind], values))
        odds = {team: weights.confidence * _log_sum(each) for team, each in ways.items()}
        total = _log_sum(list(odds.values()))
        return {team: exp(each - total) for team, each in odds.items()}


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(map(mul, weights, values), 0.0)


def _log_sum(logarithms: Sequence[float]) -> float:
    greatest = max(logarithms)
    return greatest + log(sum([exp(each - greatest) for each in logarithms]))
