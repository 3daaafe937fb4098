"""The best few turns that the decider could play, each with its chance and its reason."""

from collections.abc import Hashable
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from game.ai.advice.reasons import reason_for
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.proposals import gist
from game.ai.search.turn_search import TurnSearch, WholeTurn
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.message import Message, message

_NOT_WORTH_A_MENTION = 1.0
"""How far below the best in merit a turn may be and still be a hint."""


class Hint(Struct, frozen=True):
    """`commands` are played in order, and only the last may roll dice.

    `turn` goes on from them as the likeliest dice would have it, and `chance` is that of winning.
    """

    commands: tuple[Command, ...]
    turn: tuple[Command, ...]
    chance: float
    reason: Message


def hints(state: BattleState, count: int = 3) -> tuple[Hint, ...]:
    """Best first: what `master` would do, and the next best that differ from it in kind."""
    if state.decider is None:
        return ()
    with Battle(state.without_dice()).opened() as world:
        search = TurnSearch(world)
        turns = search.best_turns()
        distinct: dict[Hashable, WholeTurn] = {}
        for turn in turns:
            if len(distinct) < 2 or turn.merit > turns[0].merit - _NOT_WORTH_A_MENTION:
                distinct.setdefault((gist(turn.commands), turn.commands == (End(),)), turn)
        best = list(distinct.values())[:count]
        # The ranking knows more than the chance alone, so what it puts lower is no likelier to win.
        chances = accumulate((turn.chance for turn in best), min)
        found: list[Hint] = []
        for turn, chance in zip(best, chances, strict=True):
            hint = replace(hint_for(search.evaluator, turn), chance=chance)
            # Below a better turn, it cannot be said that nothing would help.
            passes = bool(found) and turn.commands == (End(),)
            found.append(replace(hint, reason=message("hint.pass")) if passes else hint)
        return tuple(found)


def hint_for(evaluator: Evaluator, turn: WholeTurn) -> Hint:
    reason = _reason_for_turn(evaluator, turn)
    return Hint(_left_open(turn.opening), _left_open(turn.commands), turn.chance, reason)


def _left_open(commands: tuple[Command, ...]) -> tuple[Command, ...]:
    return commands[:-1] if commands[1:] and isinstance(commands[-1], End) else commands


def _reason_for_turn(evaluator: Evaluator, turn: WholeTurn) -> Message:
    """A preparation is explained by the attack that it is for."""
    last = turn.opening[-1]
    prepares = isinstance(last, Action) and last.spec(evaluator.world).prepares
    return reason_for(evaluator, _left_open(turn.commands[: len(turn.opening) + prepares]))
