"""The best few things that the decider could do, each with its reason."""

from msgspec import Struct

from game.ai.advice.reasons import reason_for
from game.ai.bans import NO_BANS
from game.ai.difficulty import HARD
from game.ai.search.bot import Bot
from game.ai.search.candidates import Candidate
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.message import Message

_NOT_WORTH_A_MENTION = 12.0
"""How far below the best a candidate may be and still be a hint."""


class Hint(Struct, frozen=True):
    """`commands` are played in order, and only the last may roll dice."""

    commands: tuple[Command, ...]
    reason: Message


def hints(state: BattleState, count: int = 3) -> tuple[Hint, ...]:
    """Best first: what `hard` would do, and the next best that differ from it in kind."""
    if state.decider is None:
        return ()
    bot = Bot(HARD)
    with Battle(state.without_dice()).opened() as world:
        evaluator = bot.evaluator(world)
        candidates = [_leaving_the_turn_open(each) for each in bot.candidates(evaluator, NO_BANS)]
        distinct: dict[object, Candidate] = {}
        for candidate in candidates:
            if len(distinct) < 2 or candidate.value > candidates[0].value - _NOT_WORTH_A_MENTION:
                distinct.setdefault(_gist(candidate.commands[-1]), candidate)
        best = list(distinct.values())[:count]
        return tuple(Hint(each.commands, reason_for(evaluator, each.commands)) for each in best)


def _leaving_the_turn_open(candidate: Candidate) -> Candidate:
    *moves, last = candidate.commands
    return (
        Candidate(tuple(moves), candidate.value) if moves and isinstance(last, End) else candidate
    )


def _gist(command: Command) -> object:
    if isinstance(command, Dash):
        return command.do
    return (
        command.action_id,
        command.target_id,
        *(getattr(command, field, None) for field in ("kind", "answer")),
    )
