"""Each team's chance of winning, through a match."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from game.ai.evaluation.chances.model import Chances
from game.ai.evaluation.chances.win_chance import ChanceEvaluator
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.play.match.match import Match


class TurnChances(Struct, frozen=True):
    """At the start of a turn, when `step` plies had been played: see `Match.state_at`."""

    step: int
    round: int
    teams: Chances


def turn_starts(match: Match) -> Iterator[int]:
    """How many plies had been played as each turn began, or was taken up again after a Wait."""
    latest = None
    for step in range(len(match.history) + 1):
        order = match.state_at(step).order
        if order.active and (order.round, order.active) != latest:
            yield step
        latest = order.round, order.active


def chances_by_turn(match: Match) -> list[TurnChances]:
    return [
        TurnChances(step, match.state_at(step).order.round, teams)
        for step, teams in chances_at(match, turn_starts(match)).items()
    ]


def chances_at(match: Match, steps: Iterable[int]) -> dict[int, Chances]:
    """Once each of these numbers of plies had been played, earliest first.

    One evaluator follows the battle, which is quicker than a new one for each position.
    """
    found: dict[int, Chances] = {}
    battle, evaluator, played = None, None, 0
    for step in sorted(set(steps)):
        commands = [ply.command for ply in match.history[played:step]]
        if battle and all(isinstance(each, Action | React) for each in commands):
            for command in commands:
                battle.play(command)
        else:
            battle, evaluator = Battle(match.state_at(step)), None
        with battle.opened() as world:
            evaluator = evaluator or ChanceEvaluator(world)
            found[step], played = evaluator.chances(), step
    return found
