"""Driving a match: the computer's moves, standing orders, and the change of player."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ai.players import choose
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState, FighterState
from game.files.user.settings import AutoEnd, StandingOrders
from game.play.analysis.recap import first_missed, last_decided
from game.play.jobs.ai_client import POLL_MS
from game.play.jobs.workers import WorkerFailed
from game.play.lab.dice import RollQueue
from game.play.match.match import Match
from game.play.match.standing_orders import standing_answer
from game.text.names import fighter_name
from game.text.say import _
from game.ui.app import App
from game.ui.board import BoardView
from game.ui.board.picking.planner import Planner
from game.ui.kit import sound
from game.ui.screens.battle.ponderer import Ponderer
from game.ui.screens.editing.dice_dialog import OnCommands, ask_for_dice

_LATE_END_MS = 900
"""For so long after a turn has ended by itself, End turn is taken to be meant for that one."""


class MatchController:
    """Every command passes through `adjust_command` before it is played."""

    def __init__(
        self, app: App, match: Match, board: BoardView, adjust_command: Callable[[Command], Command]
    ) -> None:
        self.app, self.match, self.board, self._adjust_command = app, match, board, adjust_command
        self.current_human: str | None = next(iter(self.humans), None)
        """The human side that decided last, or is deciding."""
        self.missed_from: int | None = None
        """The first of the plies that this side has not seen, until it next decides."""
        self.handed_over_at: int | None = None
        self.paused = False
        """Whether a game master keeps the computer and the standing orders waiting."""
        self._last_decided = {side: last_decided(match, side) for side in self.humans}
        self._began_deciding: dict[str, int] = {}
        self._orders: dict[str, StandingOrders] = {}
        self._prompted_state: BattleState | None = None
        self.ponderer = Ponderer(app.ai_client, match.seat_of)
        self._pondered_state: BattleState | None = None
        self._ended_itself_at: int | None = None
        self._input_side: str | None = None
        """The human side whose input the board takes."""

    @property
    def humans(self) -> list[str]:
        """The sides in which a person plays anybody."""
        return list(dict.fromkeys(each.identity.side for each in self.match.human_fighters))

    @property
    def has_friends(self) -> bool:
        """Whether more than one person plays, on one side or on several."""
        return len(set(map(self._person, self.match.human_fighters))) > 1

    def _person(self, fighter: FighterState) -> tuple[str, str]:
        return fighter.identity.side, self.match.seat_of(fighter).name

    @property
    def has_computer(self) -> bool:
        return not all(self.match.seat_of(each).is_human for each in self.match.state.fighters)

    @property
    def human_decides(self) -> bool:
        return self.match.is_human_to_decide(self.match.state)

    @property
    def accepts_input(self) -> bool:
        """A human decides, and has been shown that it does."""
        return self.human_decides and self._input_side == self.match.deciding_side

    def orders_of(self, side: str) -> StandingOrders:
        return self._orders.get(side, self.app.settings.orders)

    def set_orders(self, side: str, orders: StandingOrders) -> None:
        """An attack that awaits its answer gets it under the new orders."""
        self._orders[side], self._prompted_state = orders, None

    def play(self, commands: Sequence[Command], then: OnCommands | None = None) -> None:
        """Play what a human has chosen. `then` is told, unless the typing of dice is called off."""
        since = self._ended_itself_at
        if [*commands] != [End()] or since is None or self.app.window.now - since > _LATE_END_MS:
            if self._input_side:
                self._began_deciding[self._input_side] = len(self.match.history)
            self._play(commands, then)

    def _play(self, commands: Sequence[Command], then: OnCommands | None = None) -> None:
        def play(settled: Sequence[Command]) -> None:
            side, self._ended_itself_at = self._input_side, None
            self._execute(settled)
            if side is not None:
                self._last_decided[side], self.missed_from = len(self.match.history), None
            self.app.window.guard_double_click()
            if then:
                then(commands)

        self._with_dice(commands, play)

    def _with_dice(self, commands: Sequence[Command], play: OnCommands) -> None:
        """The battle waits if the typing is called off for a command that no person chose."""
        if not (typed := self.match.typed_for):
            play(commands)
            return

        def cancel() -> None:
            self.paused = self.paused or not self.accepts_input
            self.start_over()

        ask_for_dice(self.app.window, RollQueue(self.match.state, commands, typed), play, cancel)

    def undo(self) -> None:
        self.match.undo()
        self.board.show(self.match.state)
        self._forget_undone()

    def start_over(self) -> None:
        """The battle or its players have been changed from outside, by a game master."""
        self.ponderer.forget()
        self._pondered_state = self._prompted_state = self.missed_from = None
        if self.current_human not in self.humans:
            self.current_human = next(iter(self.humans), None)
        self._forget_undone()

    def _forget_undone(self) -> None:
        self._began_deciding.clear()
        self._last_decided = {
            side: min(n, len(self.match.history)) for side, n in self._last_decided.items()
        }

    def update(self, now_ms: int, planner: Planner, auto_end: AutoEnd) -> int | None:
        """The computer thinks while the board catches up, and moves once it has."""
        self._ponder(planner)
        if self._advance(now_ms, planner, auto_end):
            return now_ms
        return now_ms + POLL_MS if self.ponderer.thinking else None

    def _advance(self, now_ms: int, planner: Planner, auto_end: AutoEnd) -> bool:
        """Whether a command was played."""
        side = self.match.deciding_side
        if side is None or self.board.playback.busy or self._prompted_state is self.match.state:
            return False
        if command := None if self.paused else self._unchosen_command(side):
            # A standing order's answer is nobody's choice, so it is undone with the attack.
            self._with_dice([command], partial(self._execute, joined=self.human_decides))
            self.board.playback.update(now_ms)  # so that it starts in this frame, not the next
            return True
        if not self.human_decides:
            return False
        if self._is_turn_done(planner, auto_end):
            self._end_turn(now_ms)
            return True
        self._prompt_human(side, now_ms)
        return False

    def _ponder(self, planner: Planner) -> None:
        if self._pondered_state is not self.match.state:
            self._pondered_state = self.match.state
            self.ponderer.start_from(self._likely_next_state(planner))
        try:
            self.ponderer.think()
        except WorkerFailed:
            self.app.window.toast(_("The computer could not think, and made a plain move"), "bad")
            self.ponderer.extend(choose("plain", self.ponderer.frontier.without_dice(), 0))

    def _likely_next_state(self, planner: Planner) -> BattleState:
        """A human who can attack no more will probably just end the turn."""
        if not self.human_decides or planner.can_attack or self.match.battle.check(End()):
            return self.match.state
        battle = Battle(self.match.state)
        battle.play(End())
        return battle.state()

    def _is_turn_done(self, planner: Planner, auto_end: AutoEnd) -> bool:
        """To end it would take away an Undo, so that counts as something left to do."""
        can_undo = self.match.can_undo or self.match.game_master
        if auto_end == "never" or can_undo or self.match.battle.check(End()):
            return False
        return all(
            auto_end == "acted" and issubclass(each.command, Dash)
            for each in planner.useful_actions
        )

    def _end_turn(self, now_ms: int) -> None:
        state = self.match.state
        if state.decider and not state.decider.turn.done:
            name = fighter_name(state, state.decider.id)
            self.app.window.toast(_("{fighter} can do nothing this turn", fighter=name))
        self._play([End()])
        self._ended_itself_at = now_ms

    def _unchosen_command(self, side: str) -> Command | None:
        """The computer's, or the answer of a person's standing orders."""
        if not self.human_decides:
            return self.ponderer.take()
        pending = self.match.state.pending
        return standing_answer(self.match.battle, self.orders_of(side)) if pending else None

    def _execute(self, commands: Sequence[Command], joined: bool = False) -> None:
        beats = self.match.play_together(map(self._adjust_command, commands), joined)
        self.board.playback.play(beats, self.match.state)
        if not self.accepts_input:
            self._input_side = None
        self.app.window.refresh()

    def _prompt_human(self, side: str, now_ms: int) -> None:
        state, before = self.match.state, self._prompted_state
        self._prompted_state, decider = state, state.decider
        assert decider and decider.position
        if self._input_side != side or (
            before and before.decider and self._person(before.decider) != self._person(decider)
        ):
            sound.play("turn")
            self._input_side, self.handed_over_at = side, now_ms
            self.current_human = side
            decided, began = self._last_decided.get(side, 0), self._began_deciding.get(side)
            self.missed_from = first_missed(self.match, decided, began) if decided else None
            self.app.window.guard_double_click()
        if not (before and before.decider and before.decider.position == decider.position):
            self.board.look_at(decider.position.square)
        self.app.window.refresh()
