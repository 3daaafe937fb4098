"""The opponent: it lists what is worth doing, values each by its outcomes, and takes the best."""

from random import Random

from game.ai.bans import NO_BANS, Bans
from game.ai.difficulty import Difficulty
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import Candidate, best_first
from game.ai.search.reply_search import ReplySearch
from game.ai.search.safety import without_suicides
from game.ai.search.turn_planner import TurnPlanner, answers
from game.battle.commands.attack import Attack
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.lookahead.legal import legal_commands


class Bot:
    def __init__(self, difficulty: Difficulty) -> None:
        self._difficulty = difficulty

    def __call__(self, world: World, rng: Random, banned: Bans) -> tuple[Command, ...]:
        candidates = self.candidates(self.evaluator(world, banned), banned)
        if not candidates:
            # The bans have left a grappler nothing to choose.
            return (next(legal_commands(world)),)
        return self._pick(candidates, rng).commands

    def evaluator(self, world: World, banned: Bans = NO_BANS) -> Evaluator:
        return Evaluator(world, world.decider, self._difficulty, banned)

    def candidates(self, evaluator: Evaluator, banned: Bans) -> list[Candidate]:
        """Best first."""
        if evaluator.world.pending:
            return best_first(answers(evaluator, banned))
        planner = TurnPlanner(evaluator, banned)
        found = planner.candidates(greedy=not self._difficulty.nodes)
        if self._difficulty.nodes:
            prepared = planner.prepared(found)
            found = [prepared, *found] if prepared else ReplySearch(evaluator).reordered(found)
        return without_suicides(evaluator.world, evaluator.me, found)

    def _pick(self, candidates: list[Candidate], rng: Random) -> Candidate:
        """It misjudges only among attacks, so that noise never becomes an aimless walk."""
        spread = self._difficulty.noise
        if not spread or not isinstance(candidates[0].commands[-1], Attack):
            return candidates[0]
        attacks = [each for each in candidates if isinstance(each.commands[-1], Attack)]
        return max(attacks, key=lambda candidate: candidate.value + spread * (2 * rng.random() - 1))
