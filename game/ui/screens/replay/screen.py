"""Watching a battle again, a command at a time."""

from collections.abc import Callable
from functools import partial

from game.model.grid import Square
from game.play.match.descriptions import describe_seats
from game.play.match.match import Match
from game.play.match.replay import Replay
from game.text.say import _, in_context, translate_name
from game.ui.app import App
from game.ui.board import BoardView, InputMode
from game.ui.kit import (
    Button,
    Callback,
    Column,
    Panel,
    Row,
    Screen,
    Scroll,
    Slider,
    Stack,
    Text,
    Widget,
    theme,
)
from game.ui.panels.caption import caption
from game.ui.panels.goals import goal_marks
from game.ui.panels.initiative_track import initiative_track
from game.ui.panels.log import LogPanel
from game.ui.panels.sheet import SheetScreen
from game.ui.panels.whole_board_button import whole_board_button
from game.ui.screens.common.page import back_button
from game.ui.screens.common.take_over import TakeOverDialog

_PAUSE_MS = {"normal": 250, "fast": 60, "reduced": 250, "off": 700}
"""Between two commands. With no animation, the pause is all the time that there is to look."""


class _InspectMode(InputMode):
    def __init__(self, on_click: Callable[[Square], None]) -> None:
        self._on_click = on_click

    def click(self, square: Square) -> None:
        self._on_click(square)

    def right_click(self, square: Square) -> None:
        self._on_click(square)


class ReplayScreen(Screen):
    """Opened at a `position`, it plays that one command."""

    first_focus = "play"

    def __init__(self, app: App, match: Match, position: int = 0) -> None:
        self.app, self.replay = app, Replay(match)
        self.replay.go_to(position)
        self.board = BoardView(self.replay.state, match.info, _InspectMode(self._show_sheet_at))
        self.board.follow_fight()
        self.board.playback.note_fallen(beat for ply in match.history for beat in ply.beats)
        self._log = LogPanel(app.routes.show_rule)
        self.playing = False
        self._fast = False
        self._next_at: int | None = None
        self._apply_speed()
        if position:
            self._step_forward()

    def view(self) -> Widget:
        compact = self.viewport.compact
        return Column(
            self._heading(),
            Row(
                self._board(),
                self._log_panel(),
                align="stretch",
                grow=1,
                gap=theme.S if compact else theme.M,
            ),
            self._playback_controls(),
            gap=theme.S if compact else theme.M,
            padding=theme.S if compact else theme.M,
        )

    def update(self, now_ms: int) -> int | None:
        if self.playing and self.on_top and not self.board.playback.busy:
            if self._next_at is None:
                self._next_at = now_ms + _PAUSE_MS[self.board.playback.animation] // (
                    1 + self._fast
                )
            elif now_ms >= self._next_at:
                self._play_next()
                self.refresh()
        deadlines = self.board.update(self, now_ms), self._next_at if self.playing else None
        if self.playing and self._next_at is None:
            return now_ms
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def _log_panel(self) -> Widget:
        replay, compact = self.replay, self.viewport.compact
        rows = self._log.rows(replay.shown, self.board.playback.beats_pending, brief=compact)
        gap = _("The rules have changed since: part of this battle cannot be replayed.")
        return Panel(
            replay.match.has_gaps and Text(gap, style=theme.SMALL, color=theme.WARNING),
            Scroll("log", *rows, gap=1, stick_to_end=True, grow=1),
            width=210 if compact else 340,
            padding=theme.M,
        )

    def _board(self) -> Widget:
        state = self.board.state
        width = self.viewport.width - (230 if self.viewport.compact else 370)
        board = Stack(
            self.board.widget(goal_marks(state)),
            caption(self.board),
            whole_board_button(self.board),
            grow=1,
        )
        order = not state.result and Row(initiative_track(state, width, self._show_sheet))
        return Column(Column(order, min_height=40), board, gap=theme.S, grow=1)

    def _heading(self) -> Widget:
        match, state, wide = self.replay.match, self.replay.state, not self.viewport.compact
        over = _("The battle is over here. Step back to play on.") if state.result else None
        title = _("Replay: {battle}", battle=translate_name(match.info.title))
        return Row(
            back_button(self),
            Text(title, style=theme.HEADING, color=theme.GOLD, lines=1, grow=not wide),
            wide and Text(describe_seats(match.seats), style=theme.CAPTION, lines=1, grow=1),
            Button(
                "post",
                _("Post it") if wide else "",
                self._post,
                icon="share-variant-outline",
                hotkey="ctrl+p",
                badge=False,
                tooltip=_("Post a turn or a round in a chat"),
            ),
            Button(
                "review",
                _("Review") if wide else "",
                self._review,
                icon="magnify",
                hotkey="v",
                badge=wide,
                tooltip=_("Your chances, your costliest turns and your luck"),
            ),
            Button(
                "lab",
                _("Open in the lab") if wide else "",
                self._open_lab,
                icon="flask_outline",
                hotkey="l",
                badge=wide,
                tooltip=_("Open this position in the lab"),
            ),
            Button(
                "take",
                _("Play from here"),
                self._take_over,
                icon="sword_cross",
                hotkey="p",
                badge=wide,
                disabled=over,
            ),
            gap=12 if wide else theme.M,
        )

    def _playback_controls(self) -> Widget:
        replay, wide = self.replay, not self.viewport.compact

        def key(id: str, icon: str, hotkey: str, tip: str, action: Callback) -> Widget:
            return Button(id, "", action, icon=icon, hotkey=hotkey, badge=False, tooltip=tip)

        def jump(forwards: bool) -> Callback:
            return partial(self._jump, replay.round_start(forwards))

        label = in_context("replay", "Pause") if self.playing else in_context("replay", "Play")
        play = Button(
            "play",
            label if wide else "",
            self._toggle,
            icon="pause" if self.playing else "play",
            hotkey="space",
            badge=False,
            variant="primary",
            tooltip=label,
            min_width=100 if wide else 44,
        )
        keys = Row(
            key("start", "page_first", "home", _("To the start"), partial(self._jump, 0)),
            key("round.back", "chevron_double_left", "pageup", _("Round before"), jump(False)),
            key("step.back", "chevron_left", "left", _("One step back"), self._step_back),
            play,
            key("step.on", "chevron_right", "right", _("One step on"), self._step_forward),
            key("round.on", "chevron_double_right", "pagedown", _("Next round"), jump(True)),
            key("end", "page_last", "end", _("To the end"), partial(self._jump, replay.last)),
            gap=theme.XS,
        )
        fast = Button(
            "fast",
            _("Fast") if wide else "",
            self._toggle_fast,
            icon="speedometer",
            hotkey="f",
            badge=wide,
            selected=self._fast,
            tooltip=_("Play the replay faster"),
        )
        step = _(
            "Step {n} of {all}", n=replay.position - replay.first, all=replay.last - replay.first
        )
        where = Column(
            Text(_("Round {round}", round=replay.state.order.round), style=theme.STRONG, lines=1),
            wide and Text(step, style=theme.CAPTION, lines=1),
            gap=0,
            width=130 if wide else 76,
        )
        scrubber = Slider(
            "scrubber", replay.position, replay.first, replay.last, self._jump, grow=1
        )
        return Row(keys, scrubber, where, fast)

    def _apply_speed(self) -> None:
        usual = self.app.settings.animation
        self.board.playback.animation = "fast" if self._fast and usual == "normal" else usual

    def _toggle_fast(self) -> None:
        self._fast = not self._fast
        self._apply_speed()

    def _toggle(self) -> None:
        if self.playing:
            self.playing = False
            return
        if self.replay.next_ply is None:
            self._jump(0)
        self.playing = True
        self._play_next()

    def _step_forward(self) -> None:
        self.playing = False
        self._play_next()

    def _step_back(self) -> None:
        self._jump(self.replay.position - 1)

    def _play_next(self) -> None:
        replay, playback = self.replay, self.board.playback
        self._next_at = None
        if playback.busy:
            playback.skip()
        if ply := replay.next_ply:
            replay.go_to(replay.position + 1)
            playback.play(ply.beats, replay.state)
        self.playing = self.playing and replay.next_ply is not None

    def _jump(self, position: int) -> None:
        self.playing = False
        self.replay.go_to(position)
        self.board.show(state := self.replay.state)
        if state.decider and state.decider.position:
            self.board.look_at(state.decider.position.square)

    def _show_sheet_at(self, square: Square) -> None:
        for fighter in self.board.state.fighters:
            if fighter.position and fighter.position.square == square:
                self._show_sheet(fighter.id)

    def _show_sheet(self, fighter: str) -> None:
        self.playing = False
        self.window.push(SheetScreen(self.board.state, fighter, self.app.routes.show_rule))

    def _take_over(self) -> None:
        self._jump(self.replay.position)
        self.window.push(TakeOverDialog(self.app, self.replay.match, self.replay.position))

    def _post(self) -> None:
        self._jump(self.replay.position)
        self.app.routes.post(self.replay.shown, self.replay.state, self.replay.match.info)

    def _review(self) -> None:
        self._jump(self.replay.position)
        self.app.routes.show_review(self.replay.match)

    def _open_lab(self) -> None:
        self._jump(self.replay.position)
        self.app.routes.open_lab(self.replay.state, self.replay.match.info)
