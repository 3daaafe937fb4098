"""Each team's chance of winning, in any position.

A draw counts as a win shared equally by the teams that are still in it, so the chances add up to 1.
"""

from game.ai.evaluation.chances.features import FeatureReader
from game.ai.evaluation.chances.model import (
    ChanceModel,
    Chances,
    Weights,
    error_scale,
    shipped_weights,
)
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.lookahead.outcomes import ChanceOutcome, chance_outcomes
from game.battle.queries.goals import contenders
from game.battle.state.snapshot import BattleState


def win_chances(state: BattleState) -> Chances:
    """Of one position. For many in one battle, a `ChanceEvaluator` is several times quicker."""
    with Battle(state).opened() as world:
        return ChanceEvaluator(world).chances()


def margin_of_error(chance: float) -> float:
    """Near this chance, two positions a turn apart that differ by less may be equally good.

    The evaluator's error is within it in nine turns of ten on its own maps, and eight on new ones.
    """
    return shipped_weights().error * error_scale(chance)


def settled_chances(world: World) -> Chances | None:
    """The exact ones, if the battle is over or there is nobody left to fight."""
    result, teams = world.result, list(contenders(world))
    if not result and len(teams) > 1:
        return None
    everyone = dict.fromkeys([each.team for each in world.fighters()], 0.0)
    sharing = [result.winner] if result and result.winner else teams or list(everyone)
    return everyone | {team: 1 / len(sharing) for team in sharing}


class ChanceEvaluator:
    """For an open world, through any play and speculation but not through edits.

    What it has worked out it keeps. `evaluated` counts the positions that the model has weighed.
    """

    def __init__(self, world: World, weights: Weights | None = None) -> None:
        self._world, self._model = world, ChanceModel(weights or shipped_weights())
        self._nobody = dict.fromkeys([each.team for each in world.fighters()], 0.0)
        self._reader = FeatureReader(world)
        self.evaluated = 0

    def chances(self, outcome: ChanceOutcome | None = None) -> Chances:
        """Of the world as it is now, which stands for all the dice of an `outcome` if given.

        An attack that awaits its answer gets the answer that is best for its target.
        """
        world = self._world
        if (settled := settled_chances(world)) is not None:
            return settled
        if asked := world.pending:
            answers = [React(), *(React(answer=each) for each in asked.offers)]
            team = world[asked.target].team
            return max(map(self.after, answers), key=lambda chances: chances[team])
        self.evaluated += 1
        features = self._reader.read(outcome.drift if outcome else {})
        return self._nobody | self._model(features)

    def after(self, *commands: Command) -> Chances:
        """The mean over the dice of some commands, as `chance_outcomes` plays them."""
        mean = dict(self._nobody)
        for outcome in chance_outcomes(self._world, commands):
            for team, chance in self.chances(outcome).items():
                mean[team] += outcome.chance * chance
        return mean
