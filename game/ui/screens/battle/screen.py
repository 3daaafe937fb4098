"""The battle: the board, the track above it, the actions below and the panel beside."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from game.battle.commands.command import Command
from game.files.user.settings import AutoEnd
from game.play.jobs.ai_client import POLL_MS
from game.play.match.descriptions import describe_outcome, player_name
from game.play.match.match import Match, Seat
from game.play.match.saving import RECENT_PLIES
from game.text.names import side_name
from game.text.say import _
from game.ui.app import App
from game.ui.board import BOARD, BoardView, Mark, side_colour
from game.ui.board.marks.marks import Spotlight
from game.ui.board.picking.picker import Picker
from game.ui.kit import (
    Anchored,
    Button,
    Callback,
    Child,
    Column,
    Row,
    Screen,
    Stack,
    Text,
    Widget,
    theme,
)
from game.ui.panels.action_bar import action_bar, action_hotkeys, bar_height
from game.ui.panels.caption import OverlayPanel, caption
from game.ui.panels.goals import goal_marks
from game.ui.panels.initiative_track import initiative_track
from game.ui.panels.sheet import SheetScreen
from game.ui.panels.threat_overlay import ThreatOverlay
from game.ui.panels.turn import end_turn_button
from game.ui.panels.whole_board_button import whole_board_button
from game.ui.screens.battle.controller import MatchController
from game.ui.screens.battle.decider import HANDOVER_MS, board_frame, decider_badge
from game.ui.screens.battle.game_master import GameMaster
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.menu import BattleMenu
from game.ui.screens.battle.result import ResultScreen
from game.ui.screens.battle.result_delay import ResultDelay
from game.ui.screens.battle.side_panel import SidePanel
from game.ui.screens.battle.waiting import hurry_bar, is_hurrying, paused_bar
from game.ui.screens.battle.yield_offer import YieldOffer
from game.ui.screens.common.rematch import series_line

_WORK_AHEAD_SECONDS = 0.004


class BattleScreen(Screen):
    """A drill is one of these, with a banner, fixed dice and its own ending."""

    first_focus = BOARD
    standalone = True
    """Whether the match needs nothing else to go on, so that it can be saved and conceded."""
    may_yield = True
    """Whether the computer offers to."""
    offers_hints = True
    """Whether they have a button as well as their key."""

    def __init__(self, app: App, match: Match) -> None:
        self.app, self.match = app, match
        self.board = BoardView(match.state, match.info)
        self.board.follow_fight()
        recent = match.history[-RECENT_PLIES:]  # Anything earlier would have to be replayed.
        self.board.playback.note_fallen(beat for ply in recent for beat in ply.beats)
        self.controller = MatchController(app, match, self.board, self.adjust_command)
        self.picker = self.board.mode = Picker(match, self.board, self._play, self._inspect)
        self._game_master = GameMaster(self.controller, self.picker)
        self.hints = Hints(app, self.picker)
        self._yield_offer = YieldOffer(self.controller)
        self.threats = ThreatOverlay(app.ai_client)
        self.side_panel = SidePanel(
            self.controller,
            self.picker,
            self.hints,
            player_name=self._human_name,
            result_panel=self.result_panel,
            game_master=lambda: self.game_master,
        )
        self._hovered_on_track: str | None = None
        self._bar: Widget | None = None
        self._result_delay = ResultDelay(match, self.board.playback, self.finish)
        self._beaten_before = app.skirmish_record(match.info.scenario or "").beaten

    @property
    def game_master(self) -> GameMaster | None:
        return self._game_master if self.match.game_master else None

    @property
    def _is_edited(self) -> bool:
        return bool(self.game_master and self.game_master.panel)

    # Hooks for subclasses

    def banner(self) -> Child:
        """Shown between the track and the board."""
        return self.game_master.bar(self.viewport) if self.game_master else series_line(self.match)

    def adjust_command(self, command: Command) -> Command:
        """The command to play in place of any player's choice. A drill forces its dice here."""
        return command

    @property
    def auto_end(self) -> AutoEnd:
        return self.app.settings.auto_end

    def is_over(self) -> bool:
        return self.match.state.result is not None

    def finish(self) -> None:
        """Called once, when it is over and the last blow has been shown."""
        self.window.push(ResultScreen(self.app, self.match, self._beaten_before))

    def restart(self) -> None:
        self.app.routes.start_battle(self.match.restarted())

    def quit(self) -> None:
        self.app.routes.show_title()

    # Lifecycle

    def enter(self) -> None:
        # The last battle's pictures are large, and the collector counts objects, not bytes.
        gc.collect()
        self.app.ai_client.warm_up()

    def resume(self) -> None:
        self.controller.ponderer.ask_again()
        self._yield_offer.ask_again()
        if self.game_master and self.board.playback.final_state is not self.match.state:
            self.game_master.show()  # It has been edited in the lab.

    def leave(self) -> None:
        self.app.ai_client.cancel()

    def update(self, now_ms: int) -> int | None:
        self.board.playback.animation = self.app.settings.animation
        self.board.playback.hurrying = is_hurrying(self)
        deadlines = [self.board.update(self, now_ms)]
        if self._is_working_ahead:
            self.picker.planner.work_ahead(_WORK_AHEAD_SECONDS)
            if not self._is_working_ahead:
                self.refresh()
            if not self.board.playback.busy:
                return now_ms
        if not self.is_over():
            self._result_delay.reset()
        if self.is_over() and not self._is_edited:
            deadlines.append(self._result_delay.update(self, now_ms))
        elif self.on_top and not self._is_edited:
            deadlines.append(self._advance(now_ms))
            deadlines.append(self.hints.update(now_ms))
            if self.controller.accepts_input and self.threats.shown:
                deadlines.append(self.threats.update(self, self.picker.move_planner.state, now_ms))
        if self.board.playback.busy or self._handover_flash():
            self.repaint()
            return now_ms
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def _advance(self, now_ms: int) -> int | None:
        """The computer does not move while it is making up its mind to yield."""
        if self.may_yield:
            self._yield_offer.update()
        poll_at = now_ms + POLL_MS if self._yield_offer.is_weighing else None
        if not self.on_top or (poll_at and not self.controller.human_decides):
            return poll_at
        due = self.controller.update(now_ms, self.picker.planner, self.auto_end)
        return poll_at if due is None else due

    def _handover_flash(self) -> float:
        since = self.controller.handed_over_at
        if since is None or not self.controller.has_friends or not self.board.playback.has_motion:
            return 0
        return max(0, 1 - (self.window.now - since) / HANDOVER_MS)

    # Input

    def hotkeys(self) -> Mapping[str, Callback]:
        match, picker, playback = self.match, self.picker, self.board.playback
        return {
            **action_hotkeys(picker),
            **self.hints.hotkeys(),
            "space": playback.skip if playback.busy else picker.next_kind,
            ".": picker.next_target,
            ",": partial(picker.next_target, -1),
            "enter": self.hints.play_chosen,
            "backspace": self.game_master.undo if self.game_master else self._undo,
            "?": self.hints.toggle,
            "f2": self.hints.toggle,
            "f4": self._show_nearest_sheet,
            "ctrl+p": partial(self.app.routes.post, match.history, match.state, match.info),
        }

    def back(self) -> None:
        if self.game_master and self.game_master.back():
            return
        if self.picker.has_selection:
            self.picker.clear()
        else:
            self._show_menu()

    def _play(self, commands: Sequence[Command]) -> None:
        (self.game_master or self.controller).play(commands)

    def _inspect(self, fighter: str) -> None:
        (self.game_master.inspect if self.game_master else self.show_sheet)(fighter)

    def show_sheet(self, fighter: str) -> None:
        self.window.push(SheetScreen(self.board.state, fighter, self.app.routes.show_rule))

    def _show_nearest_sheet(self) -> None:
        state, pointed = self.match.state, self.board.pointed
        under = pointed and self.picker.planner.occupants.get(pointed)
        if state.fighters:
            self.show_sheet(
                under or self.picker.target_id or (state.decider or state.fighters[0]).id
            )

    def _show_menu(self) -> None:
        self.window.push(self.menu())

    def menu(self) -> Screen:
        return BattleMenu(
            self.controller,
            standalone=self.standalone,
            player_name=self._human_name,
            on_restart=self.restart,
            on_quit=self.quit,
        )

    @property
    def _can_undo(self) -> bool:
        return self.picker.enabled and self.match.can_undo

    def _undo(self) -> None:
        if self._can_undo:
            self.controller.undo()

    def _hover_on_track(self, fighter: str | None) -> None:
        self._hovered_on_track = fighter

    # The view

    def player_name(self, side: str, seat: Seat | None = None) -> str:
        seat, name = seat or self.match.seats[side], side_name(side)
        if not seat.is_human:
            return f"{name} · {player_name(seat, side)}"
        return f"{player_name(seat, side)} ({name})" if seat.name else name

    def _human_name(self, side: str) -> str:
        """A person may play one fighter of a side that is the computer's."""
        seat = self.match.seats[side]
        return self.player_name(side, seat if seat.is_human else Seat())

    def view(self) -> Widget:
        viewport, master = self.viewport, self.game_master
        self.picker.enabled = self.controller.accepts_input and not (
            self.is_over() or self._is_edited
        )
        self.board.mode = self._game_master.input_mode()
        gap = theme.S if viewport.compact else 6
        width = 250 if viewport.width < 800 else 300 if viewport.compact else 350
        return Column(
            self._top_bar(width, gap),
            self.banner(),
            Row(
                self._board(),
                master.side_panel(viewport, width)
                if master and master.panel
                else self.side_panel.widget(viewport, width),
                grow=1,
                gap=gap,
                align="stretch",
            ),
            self._bottom_bar(gap),
            gap=gap,
            padding=gap,
        )

    def _top_bar(self, width: float, gap: float) -> Widget:
        state, viewport = self.board.state, self.viewport
        decider, badge = state.decider or self.match.state.decider, None
        if decider and not state.result:
            side, seat = decider.identity.side, self.match.seat_of(decider)
            player = self.player_name(side, seat)
            badge = decider_badge(state, side, seat, player, width, not viewport.compact)
        number, reserved = state.order.round, 100 if viewport.compact else 210
        return Row(
            Button("menu", "", self._show_menu, icon="menu", variant="quiet", tooltip=_("Menu")),
            Column(
                Text(_("Round"), style=theme.Style("regular", 12, theme.MUTED), align="center"),
                Text(str(number), style=theme.STRONG, align="center"),
                gap=0,
            ),
            initiative_track(
                state, viewport.width - width - reserved, self._inspect, self._hover_on_track
            ),
            not viewport.compact and self._tool_buttons(),
            badge,
            gap=gap,
            min_height=38 if viewport.compact else 46,
        )

    def _board(self) -> Widget:
        state, accepts_input = self.board.state, self.picker.enabled
        side = state.decider and state.decider.identity.side
        is_human = self.match.is_human_to_decide(state)
        colour = side_colour(state, side) if side and is_human else theme.LINE
        ended = None
        if state.result and not (self.board.playback.busy or self._result_delay.finished):
            outcome = Text(describe_outcome(self.match), style=theme.TITLE, align="center")
            ended = Anchored(OverlayPanel(outcome, max_width=600), y="start")
        return Stack(
            self.board.widget(self._marks()),
            board_frame(colour, self._handover_flash),
            caption(self.board, accepts_input and self.threats.note(self.board.pointed)),
            whole_board_button(self.board),
            ended,
            grow=1,
        )

    def _marks(self) -> Iterator[Mark]:
        state = self.board.state
        if self.picker.enabled:
            yield from self.threats.marks(self.picker.move_planner)
        yield from goal_marks(state, tagged=not self.picker.plan())
        yield from self.side_panel.marks()
        for each in state.fighters:
            if each.id == self._hovered_on_track and each.position:
                yield Spotlight(each.position.square)

    def _tool_buttons(self) -> Widget:
        return Row(self.offers_hints and self.hints.button(), self.threats.button(), gap=theme.XS)

    def _bottom_bar(self, gap: float) -> Widget:
        viewport = self.viewport
        return Row(
            self._actions(),
            viewport.compact and self._tool_buttons(),
            *(self.game_master.undo_buttons() if self.game_master else [self._undo_button()]),
            end_turn_button(self.picker, self),
            gap=gap,
            align="stretch",
            min_height=bar_height(self),
        )

    def _undo_button(self) -> Widget:
        return Button(
            "undo",
            "",
            self._undo,
            icon="undo",
            hotkey="ctrl+z",
            disabled=None if self._can_undo else _("Moves can be undone until dice are rolled"),
            tooltip=_("Undo a move"),
        )

    def _actions(self) -> Widget:
        waiting = not self.picker.enabled and not self.is_over()
        if self._is_edited or (waiting and self.controller.paused):
            return paused_bar(self._game_master.hint())
        if waiting and self.controller.has_computer:
            return hurry_bar(self.board.playback)
        if not (self._bar and self.picker.enabled and self._is_working_ahead):
            show_rule = self.app.routes.show_rule
            self._bar = action_bar(self.picker, self.viewport.width, show_rule, self, origins=False)
        return self._bar

    @property
    def _is_working_ahead(self) -> bool:
        """What can be done next is worked out a little in each frame of an animation.

        The bar waits for the rest, which takes a few frames.
        """
        planner = self.picker.planner
        wanted = self.controller.human_decides and not planner.is_worked_out
        return wanted and (self.board.playback.busy or planner.has_worked_ahead)

    def result_panel(self) -> Widget:
        return Column(
            Text(describe_outcome(self.match), style=theme.STRONG),
            Button("result", _("The result"), self.finish, variant="primary", hotkey="enter"),
        )
