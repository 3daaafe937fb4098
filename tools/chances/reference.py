"""The yardstick: a logistic model with 15 weights.

It sees each team's fighters left, health, Initiative, fighters in Crash and Defence, each as a
total, as a mean over its fighters, and as a share of all teams' totals.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from game.ai.evaluation.chances.model import Chances
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.goals import contenders
from game.battle.queries.stats import defence

TeamTotals = dict[str, list[float]]
"""The 15 numbers, for each team that can still win."""

BATTLES = 200
_RIDGE = 1e-3


def team_totals(world: World) -> TeamTotals:
    def numbers(fighter: Fighter) -> list[float]:
        health, initiative = fighter.stance().wounds_to_out, fighter.initiative.score
        return [1, health / 8, initiative / 8, fighter.crashed, defence(fighter).total / 4]

    teams = contenders(world)
    totals = np.array([np.sum([numbers(f) for f in each], axis=0) for each in teams.values()])
    held = np.maximum(totals, 0)
    means, shares = totals / totals[:, :1], held / np.maximum(held.sum(axis=0), 1e-9)
    means[:, 0] = np.log(totals[:, 0])  # the mean of the fighters left would always be 1
    return dict(zip(teams, np.hstack([totals, means, 2 * shares]).tolist(), strict=True))


class ReferenceModel:
    def __init__(self, examples: Sequence[tuple[TeamTotals, Chances]]) -> None:
        """Fitted to positions and the results of their battles."""
        most = max(len(totals) for totals, _ in examples)
        numbers, won = np.zeros((len(examples), most, 15)), np.zeros((len(examples), most))
        absent = np.full(won.shape, -np.inf)
        for row, (totals, result) in enumerate(examples):
            for column, team in enumerate(totals):
                numbers[row, column], won[row, column] = totals[team], result[team]
                absent[row, column] = 0

        def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            chances = softmax(numbers @ weights + absent, axis=1)
            surprise = -(won * np.log(chances + 1e-300)).sum() / len(won)
            slope = np.einsum("pt,ptw->w", chances - won, numbers) / len(won)
            return surprise + _RIDGE * weights @ weights, slope + 2 * _RIDGE * weights

        self._weights = minimize(loss, np.zeros(15), jac=True, method="L-BFGS-B").x

    def __call__(self, totals: TeamTotals) -> Chances:
        chances = softmax(np.array(list(totals.values())) @ self._weights)
        return dict(zip(totals, chances.tolist(), strict=True))
