"""The best few things that the decider could do, each with its reason."""

from msgspec import Struct

from game.ai.players import plan
from game.battle.commands import Command
from game.battle.state import BattleState
from game.model.message import Message, message


class Hint(Struct, frozen=True):
    """`commands` are played in order: perhaps some moves, then what the hint is about."""

    commands: tuple[Command, ...]
    reason: Message


def hints(state: BattleState, count: int = 3) -> tuple[Hint, ...]:
    """Best first."""
    return (Hint(plan("plain", state, 0), message("hint.nothing_better")),)[:count]
