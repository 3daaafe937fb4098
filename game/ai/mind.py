"""The opponent: it lists what is worth doing, values each by its outcomes, and takes the best."""

from random import Random

from game.ai.bans import Bans
from game.ai.judge import Judge
from game.ai.lookahead import Lookahead
from game.ai.options import Option, best_first
from game.ai.tempers import Temper
from game.ai.turns import TurnPlanner, answers
from game.battle.attacks import Attack
from game.battle.commands import Command
from game.battle.legal import legal_commands
from game.battle.world import World


class Mind:
    def __init__(self, temper: Temper) -> None:
        self._temper = temper

    def __call__(self, world: World, whim: Random, banned: Bans) -> tuple[Command, ...]:
        options = self.options(self.judge(world), banned)
        if not options:
            # The bans have left a grappler nothing to choose.
            return (next(legal_commands(world)),)
        return self._pick(options, whim).commands

    def judge(self, world: World) -> Judge:
        decider = world.pending.target if world.pending else world.order.active
        assert decider
        return Judge(world, world[decider], self._temper)

    def options(self, judge: Judge, banned: Bans) -> list[Option]:
        """Best first."""
        if judge.world.pending:
            return best_first(answers(judge, banned))
        planner = TurnPlanner(judge, banned)
        options = planner.options(brisk=not self._temper.nodes)
        if not self._temper.nodes:
            return options
        prepared = planner.prepared(options)
        return [prepared, *options] if prepared else Lookahead(judge).reordered(options)

    def _pick(self, options: list[Option], whim: Random) -> Option:
        """It misjudges only among attacks, so that a whim never becomes an aimless walk."""
        spread = self._temper.whim
        if not spread or not isinstance(options[0].commands[-1], Attack):
            return options[0]
        attacks = [each for each in options if isinstance(each.commands[-1], Attack)]
        return max(attacks, key=lambda option: option.value + spread * (2 * whim.random() - 1))
