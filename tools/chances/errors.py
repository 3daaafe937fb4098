"""The evaluator's own error, measured without playouts.

Under the play that it has learnt, a true chance would not move in a turn but for the dice. So
whatever is left of a turn's change, once the exact luck of its rolls is taken out, is error.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from game.ai.evaluation.chances.model import Weights, error_scale
from game.ai.evaluation.chances.win_chance import ChanceEvaluator
from game.battle.battle import Battle
from game.play.analysis.chances import turn_starts
from game.play.match.match import Match

COVERAGE = 0.9


class Residual(NamedTuple):
    """Of the team whose turn it was."""

    chance: float
    change: float

    @property
    def at_even_chances(self) -> float:
        return abs(self.change) / error_scale(self.chance)


def residuals(match: Match, weights: Weights) -> Iterator[Residual]:
    steps = [*turn_starts(match), len(match.history)]
    battle = Battle(match.state_at(steps[0]))
    with battle.opened() as world:
        evaluator = ChanceEvaluator(world, weights)
        for first, last in pairwise(steps):
            assert world.order.active
            team, luck = world[world.order.active].team, 0.0
            before = evaluator.chances()[team]
            for step in range(first, last):
                ply = match.history[step]
                rolls = ply.before.seed != match.state_at(step + 1).seed
                luck -= evaluator.after(ply.command)[team] if rolls else 0.0
                battle.play(ply.command)
                luck += evaluator.chances()[team] if rolls else 0.0
            yield Residual(before, evaluator.chances()[team] - before - luck)
