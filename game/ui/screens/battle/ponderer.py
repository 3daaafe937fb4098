"""Pondering: the computer works out its next commands while the board shows earlier ones."""

from collections import deque
from collections.abc import Callable

from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState, FighterState
from game.play.jobs.ai_client import AiClient
from game.play.match.match import Seat

_MAX_AHEAD = 24
"""Commands. A battle with no human in it would otherwise be thought through to its end."""


class Ponderer:
    """Plays ahead on a copy of the battle, until a human must decide.

    The dice are part of the state, so the copy goes as the battle will. Each decision is still made
    from its own state without them, and so is the one that would have been made on the spot.
    """

    def __init__(self, client: AiClient, seat_of: Callable[[FighterState], Seat]) -> None:
        self._client, self._seat_of = client, seat_of
        self._line: deque[tuple[BattleState, Command]] = deque()
        self._frontier: BattleState | None = None
        """The state that the line leads to."""
        self.thinking = False

    def start_from(self, state: BattleState) -> None:
        """What has been worked out is kept only if it starts from this state."""
        if state != (self._line[0][0] if self._line else self._frontier):
            self._line.clear()
            self._frontier, self.thinking = state, False

    def forget(self) -> None:
        self._line.clear()
        self._frontier, self.thinking = None, False

    def think(self) -> None:
        """Collect an answer if one is ready, and ask the next question. Raises `WorkerFailed`."""
        self._ask()
        if self.thinking and (command := self._client.poll()):
            self.extend(command)
            self._ask()

    def ask_again(self) -> None:
        """Another screen may have used the client meanwhile."""
        self.thinking = False

    @property
    def frontier(self) -> BattleState:
        assert self._frontier
        return self._frontier

    def extend(self, command: Command) -> None:
        """Take this as the decision at the frontier."""
        battle = Battle(self.frontier)
        battle.play(command)
        self._line.append((self.frontier, command))
        self._frontier, self.thinking = battle.state(), False

    def take(self) -> Command | None:
        """The first command of the line, if it has been found."""
        return self._line.popleft()[1] if self._line else None

    def _ask(self) -> None:
        decider = self._frontier and self._frontier.decider
        if not decider or self.thinking or len(self._line) >= _MAX_AHEAD:
            return
        if not (seat := self._seat_of(decider)).is_human:
            self._client.ask(seat.player, self.frontier)
            self.thinking = True
