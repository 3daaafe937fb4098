"""A history cut into turns, and each turn into the decisions between its rolls."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from game.battle.actions.react import React
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.play.analysis.chances import turn_starts
from game.play.match.match import Match, Ply


class Decision(Struct, frozen=True):
    """What was chosen once `step` plies had been played. Only its last command may roll dice."""

    step: int
    commands: tuple[Command, ...]


class PlayedTurn(Struct, frozen=True):
    """A fighter's turn, or its answer to an attack. An edit cuts a turn in two.

    `commands` are all that were played from `step` on, and so include the answers that it met.
    """

    step: int
    round: int
    side: str
    fighter: str
    commands: tuple[Command, ...]
    decisions: tuple[Decision, ...]

    def commands_from(self, step: int) -> tuple[Command, ...]:
        """Its own alone."""
        return tuple(c for each in self.decisions if each.step >= step for c in each.commands)


def turns_of(match: Match) -> list[PlayedTurn]:
    """In the order of their steps."""
    history = list(match.history)
    breaks = [at for at, ply in enumerate(history) if not isinstance(ply.command, Action | React)]
    cuts = {0, *turn_starts(match), *breaks, *(at + 1 for at in breaks), len(history)}
    turns = []
    for first, end in pairwise(sorted(cuts)):
        if decisions := _decisions(history, first, end):
            turns.append(_turn(history, decisions))
        answers = (at for at in range(first, end) if isinstance(history[at].command, React))
        turns += (_turn(history, [Decision(at, (history[at].command,))]) for at in answers)
    return sorted(turns, key=lambda turn: turn.step)


def _decisions(history: Sequence[Ply], first: int, end: int) -> list[Decision]:
    """The active fighter's. A roll, or anybody else's command, ends one."""
    found: list[Decision] = []
    goes_on = False
    for step, ply in enumerate(history[first:end], first):
        command = ply.command
        is_own = isinstance(command, Action) and command.by in (None, ply.before.order.active)
        if is_own and goes_on:
            found[-1] = Decision(found[-1].step, (*found[-1].commands, command))
        elif is_own:
            found.append(Decision(step, (command,)))
        goes_on = is_own and not ply.rolled
    return found


def _turn(history: Sequence[Ply], decisions: Sequence[Decision]) -> PlayedTurn:
    first, end = decisions[0].step, decisions[-1].step + len(decisions[-1].commands)
    state = history[first].before
    assert state.decider
    who, commands = state.decider.identity, tuple(ply.command for ply in history[first:end])
    return PlayedTurn(first, state.order.round, who.side, who.id, commands, tuple(decisions))
