"""Luck in chance of winning: the chance that a roll left, less the mean over all its outcomes."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from msgspec.structs import replace

from game.ai.evaluation.chances.model import Chances
from game.ai.evaluation.chances.win_chance import ChanceEvaluator, win_chances
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.ecs.events import Rolled
from game.battle.setup import Opening
from game.battle.state.components import Seed
from game.battle.state.snapshot import BattleState

_OPENINGS = 24
"""Join Battle has too many outcomes to weigh them all, so its mean is that of a sample."""


def luck_of(start: BattleState, commands: Iterable[Command]) -> dict[str, float]:
    """By team, of actions and answers. Dice typed in at a table are luck, and forced ones not."""
    luck = defaultdict[str, float](float)
    battle, evaluator = Battle(start), None
    with battle.opened() as world:
        for command in commands:
            mark = world.mark()
            rolls = [each.roll for each in battle.play(command) if isinstance(each, Rolled)]
            if rolls and not world.pending and all(r.at_table or not r.forced for r in rolls):
                world.rollback(mark)
                evaluator = evaluator or ChanceEvaluator(world)
                mean = evaluator.after(command)
                battle.play(command)
                for team, chance in evaluator.chances().items():
                    luck[team] += chance - mean[team]
    return dict(luck)


def luck_of_opening(start: BattleState, opening: Opening) -> dict[str, float]:
    def chances(seed: Seed, command: Opening) -> Chances:
        battle = Battle(replace(start, seed=seed))
        battle.play(command)
        return win_chances(battle.state())

    rolled = Opening(joins=dict.fromkeys(opening.joins)) if opening.table else opening
    sample = [chances(Seed(number), rolled) for number in range(_OPENINGS)]
    return {
        team: chance - fmean(each[team] for each in sample)
        for team, chance in chances(start.seed, opening).items()
    }
