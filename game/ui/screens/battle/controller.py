"""Keeping a match going: the computer's moves, standing orders, and the change of player."""

from collections.abc import Callable, Sequence

from game.ai.players import choose
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.files.user.settings import StandingOrders
from game.play.analysis.recap import first_missed, last_decided
from game.play.jobs.ai_client import POLL_MS
from game.play.jobs.workers import WorkerFailed
from game.play.match.match import Match
from game.play.match.standing_orders import standing_answer
from game.text.say import _
from game.ui.app import App
from game.ui.board import BoardView
from game.ui.kit import sound


class MatchController:
    """`rigged` sees every command before it is played."""

    def __init__(
        self, app: App, match: Match, board: BoardView, rigged: Callable[[Command], Command]
    ) -> None:
        self.app, self.match, self.board, self._rigged = app, match, board, rigged
        self.humans = [side for side, seat in match.seats.items() if seat.is_human]
        self.at_keyboard: str | None = next(iter(self.humans), None)
        """The human side that decided last, or is deciding."""
        self.missed_from: int | None = None
        """The first of the plies that this side has not seen, until it next decides."""
        self.handed_over_at: int | None = None
        self._decided = {side: last_decided(match, side) for side in self.humans}
        self._orders: dict[str, StandingOrders] = {}
        self._settled: BattleState | None = None
        self._asked: BattleState | None = None
        self._floor: str | None = None

    @property
    def human_decides(self) -> bool:
        return self.match.deciding_side in self.humans

    @property
    def is_open(self) -> bool:
        """Whether the board takes orders: a human decides, and has been shown that it does."""
        return self._floor is not None and self._floor == self.match.deciding_side

    def orders_of(self, side: str) -> StandingOrders:
        return self._orders.get(side, self.app.settings.orders)

    def give_orders(self, side: str, orders: StandingOrders) -> None:
        """An attack that awaits its answer gets it under the new orders."""
        self._orders[side], self._settled = orders, None

    def play(self, commands: Sequence[Command]) -> None:
        """What a human has chosen."""
        side = self._floor
        self._perform(commands)
        if side is not None:
            self._decided[side], self.missed_from = len(self.match.history), None
        self.app.window.guard_double_click()

    def undo(self) -> None:
        self.match.undo()
        self.board.show(self.match.state)
        self._decided = {side: min(n, len(self.match.history)) for side, n in self._decided.items()}

    def update(self, now_ms: int) -> int | None:
        """The computer thinks while the board catches up, and moves once it has."""
        match, side = self.match, self.match.deciding_side
        if side is not None and not self.human_decides and self._asked is not match.state:
            self._asked = match.state
            self.app.ai_client.ask(match.seats[side].player, match.state)
        if side is None or self.board.playback.busy or self._settled is match.state:
            return None
        command = self._by_order(side) if self.human_decides else self._thought()
        if command:
            self._perform([command])
            return now_ms
        if not self.human_decides:
            return now_ms + POLL_MS
        self._settle(side, now_ms)
        return None

    def _by_order(self, side: str) -> Command | None:
        asked = self.match.state.pending
        return standing_answer(self.match.battle, self.orders_of(side)) if asked else None

    def _thought(self) -> Command | None:
        try:
            return self.app.ai_client.poll()
        except WorkerFailed:
            self.app.window.toast(_("The computer could not think, and made a plain move"), "bad")
            return choose("plain", self.match.state.without_dice(), 0)

    def _perform(self, commands: Sequence[Command]) -> None:
        beats = self.match.play_together(map(self._rigged, commands))
        self.board.playback.play(beats, self.match.state)
        if self.match.deciding_side != self._floor:
            self._floor = None
        self.app.window.refresh()

    def _settle(self, side: str, now_ms: int) -> None:
        state, before = self.match.state, self._settled
        self._settled, decider = state, state.decider
        assert decider and decider.position
        if self._floor != side:
            sound.play("turn")
            self._floor, self.handed_over_at = side, now_ms
            self.at_keyboard, self.missed_from = side, first_missed(self.match, self._decided[side])
            self.app.window.guard_double_click()
        if not (before and before.decider and before.decider.position == decider.position):
            self.board.look_at(decider.position.square)
        self.app.window.refresh()
