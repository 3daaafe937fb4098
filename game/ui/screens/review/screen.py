"""The review: the chart of chances with the board that it moves, and the accounts beside them."""

from collections.abc import Iterator, Mapping
from functools import partial

from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.play.analysis.review import wording
from game.play.analysis.review.review import JudgedTurn, Review
from game.play.analysis.review.turns import PlayedTurn
from game.play.jobs.ai_client import POLL_MS
from game.play.jobs.workers import WorkerFailed
from game.play.match.descriptions import describe_outcome
from game.play.match.match import Match
from game.play.sim.batch import cores
from game.text.names import side_name
from game.text.say import _, percent, translate_name
from game.ui.app import App
from game.ui.board import BoardView, Mark, side_colour
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Column,
    Divider,
    Panel,
    ProgressBar,
    Row,
    Screen,
    Scroll,
    Span,
    Stack,
    Text,
    Widget,
    theme,
)
from game.ui.panels.caption import caption
from game.ui.panels.goals import goal_marks
from game.ui.panels.whole_board_button import whole_board_button
from game.ui.screens.common.page import back_button
from game.ui.screens.common.take_over import TakeOverDialog
from game.ui.screens.review import cards
from game.ui.screens.review.chart import ChanceChart, ChartPoint
from game.ui.screens.review.turn_marks import BETTER, PLAYED, squares_of, turn_marks

_REFRESH_MS = 250


class ReviewScreen(Screen):
    """Until the player moves the cursor, it goes to the costliest turn once that is known."""

    def __init__(self, app: App, match: Match) -> None:
        self.app, self.match = app, match
        self.review = Review(match, cores())
        self._steps = self.review.steps
        self._turns = {turn.step: turn for turn in self.review.turns}
        self._latest_with = {
            side: state for state in map(match.state_at, self._steps) for side in state.sides
        }
        """A game master's sides come and go, so no one state has the colours of them all."""
        played = (t.side for t in self.review.turns if self.review.is_a_persons(t))
        self.side = next(played, next(iter(self._latest_with), ""))
        self._cursor, self._has_moved = 0, False
        self._refresh_at, self._has_news = 0, False
        self._shown: JudgedTurn | None = None
        self._chart = ChanceChart(self._move)
        self.board = BoardView(self._state, match.info)
        self.board.playback.animation = "off"
        self.board.playback.note_fallen(beat for ply in match.history for beat in ply.beats)
        self.board.follow_fight()

    def leave(self) -> None:
        self.review.close()

    def update(self, now_ms: int) -> int | None:
        due = self.board.update(self, now_ms)
        if self.review.done:
            return due
        try:
            self._has_news |= self.review.poll()
        except WorkerFailed:
            self._has_news = True
            self.window.toast(_("Part of this battle could not be reviewed"), "bad")
        if self.review.done or (self._has_news and now_ms >= self._refresh_at):
            self._has_news, self._refresh_at = False, now_ms + _REFRESH_MS
            self._follow_news()
            self.refresh()
        return now_ms + POLL_MS if due is None else min(due, now_ms + POLL_MS)

    # The cursor

    @property
    def turn(self) -> PlayedTurn | None:
        return self._turns.get(self._steps[self._cursor])

    @property
    def _costly(self) -> JudgedTurn | None:
        """The turn under the cursor, if a better one has been found."""
        judged = self.review.judged.get(self._steps[self._cursor])
        return judged if judged and not judged.is_as_good_as_any else None

    @property
    def _step(self) -> int:
        return self._costly.worst_step if self._costly else self._steps[self._cursor]

    @property
    def _state(self) -> BattleState:
        return self.match.state_at(self._step)

    @property
    def _costliest(self) -> list[JudgedTurn]:
        return self.review.costliest(self.side) if self.review.has_judged(self.side) else []

    def _follow_news(self) -> None:
        before = self._cursor, self._shown
        if not self._has_moved and (costliest := self._costliest):
            self._cursor = self._steps.index(costliest[0].turn.step)
        if (self._cursor, self._costly) != before:
            self._show_on_board()

    def _move(self, cursor: int) -> None:
        self._cursor, self._has_moved = max(0, min(len(self._steps) - 1, cursor)), True
        self._show_on_board()

    def _show_turn(self, turn: PlayedTurn) -> None:
        self._move(self._steps.index(turn.step))
        self.reveal("turn")

    def _show_on_board(self) -> None:
        self._shown = self._costly
        self.board.show(state := self._state)
        both = [command for commands, _label, _colour in self._ways() for command in commands]
        self.board.frame_turn(squares_of(state, both))
        if state.result and (left := [e.position.square for e in state.fighters if e.position]):
            self.board.look_at(left[0], left[-1])

    def _choose_side(self, side: str) -> None:
        self.side, self._has_moved = side, False
        self._follow_news()

    def _next_side(self) -> None:
        if sides := list(self.review.accounts()):
            self._choose_side(sides[(sides.index(self.side) + 1) % len(sides)])

    def _try_again(self) -> None:
        self._has_moved = True
        advice = self._costly.worst.hint if self._costly else None
        self.window.push(TakeOverDialog(self.app, self.match, self._step, advice))

    def hotkeys(self) -> Mapping[str, Callback]:
        return {
            "home": partial(self._move, 0),
            "end": partial(self._move, len(self._steps)),
            "s": self._next_side,
        }

    # The view

    def view(self) -> Widget:
        compact = self.viewport.compact
        gap = theme.S if compact else theme.M
        board = Stack(
            self.board.widget([*goal_marks(self.board.state), *self._marks()]),
            caption(self.board),
            whole_board_button(self.board),
            grow=1,
        )
        return Column(
            self._heading(),
            Row(
                Column(board, self._chart_panel(), gap=gap, grow=1),
                self._side_panel(),
                align="stretch",
                grow=1,
                gap=gap,
            ),
            gap=gap,
            padding=gap,
        )

    def _heading(self) -> Widget:
        title = _("Review: {battle}", battle=translate_name(self.match.info.title))
        wide, review = not self.viewport.compact, self.review
        return Row(
            back_button(self),
            Text(title, style=theme.HEADING, color=theme.GOLD, lines=1, grow=not wide),
            wide and Text(describe_outcome(self.match), style=theme.CAPTION, lines=1, grow=1),
            not review.done and wide and Text(_("Thinking…"), style=theme.CAPTION),
            not review.done and ProgressBar(review.progress, width=120, id="progress"),
            gap=12,
        )

    def _ways(self) -> Iterator[tuple[tuple[Command, ...], str, theme.Color]]:
        if self.turn:
            yield self.turn.commands_from(self._step), _("Played"), PLAYED
        if costly := self._costly:
            yield costly.worst.better, wording.better_label(costly), BETTER

    def _marks(self) -> Iterator[Mark]:
        for way in self._ways():
            yield from turn_marks(self._state, *way)

    def _colour_of(self, side: str) -> theme.Color:
        state = self._latest_with.get(side)
        return side_colour(state, side) if state else theme.MUTED

    def _chart_panel(self) -> Widget:
        review, compact = self.review, self.viewport.compact
        flags = {each.turn.step: cards.colour_of_rating(each) for each in self._costliest}
        points = [
            ChartPoint(self.match.state_at(s).order.round, review.chances.get(s), flags.get(s))
            for s in self._steps
        ]
        colours: dict[str, theme.Color] = {}
        for side in sorted(self._latest_with, key=lambda side: side != self.side):
            colours.setdefault(self._latest_with[side].teams[side], self._colour_of(side))
        now = [
            Span(f"   {side_name(team)} {percent(chance)}", colours.get(team), bold=True)
            for team, chance in (points[self._cursor].chances or {}).items()
        ]
        label = "" if compact else _("Estimated chance of winning")
        return Panel(
            Row(
                Text(label, *now, style=theme.CAPTION, lines=1, grow=1, id="chances"),
                self._step_button("turn.back", "left", _("Turn before"), -1),
                self._step_button("turn.on", "right", _("Next turn"), 1),
                gap=theme.XS,
            ),
            self._chart.widget(points, colours, self._cursor, 56 if compact else 120),
            not compact and self._ledger(),
            padding=theme.S if compact else theme.M,
            gap=0,
        )

    def _ledger(self) -> Widget:
        line = wording.ledger_line(self.review, self.side) if self.review.done else "…"
        name = Span(f"{side_name(self.side)}: ", self._colour_of(self.side), bold=True)
        return Text(name, line, style=theme.SMALL, id="ledger")

    def _step_button(self, id: str, key: str, tip: str, by: int) -> Widget:
        move = partial(self._move, self._cursor + by)
        return Button(id, "", move, icon=f"chevron_{key}", hotkey=key, badge=False, tooltip=tip)

    def _side_panel(self) -> Widget:
        review, compact = self.review, self.viewport.compact
        gap = _("The rules have changed since: part of this battle cannot be replayed.")
        verdict = wording.verdict(review, self.side) if review.done else _("Thinking…")
        account = (
            Text(verdict, style=theme.SMALL, color=theme.GOLD, min_height=38, id="verdict"),
            cards.accounts_table(review, self.side, self._colour_of, self._choose_side),
        )
        lists = (
            cards.costliest_turns(review, self.side, self.turn, self._show_turn),
            cards.dice_swings(review, self.side, self.turn, self._show_turn),
        )
        card = Column(*self._turn_card(), gap=theme.XS, id="turn")
        # Where little is in sight, the advice comes first.
        parts = (
            (card, Divider(), *lists, Divider(), *account, self._ledger())
            if compact
            else (*account, *lists, Divider(), card)
        )
        body = Scroll(
            "review",
            self.match.has_gaps and Text(gap, style=theme.SMALL, color=theme.WARNING),
            *parts,
            Divider(),
            Text(wording.disclaimer(), style=theme.CAPTION),
            gap=6,
            grow=1,
        )
        padding = 6 if compact else 12
        return Panel(body, self._buttons(), width=260 if compact else 360, padding=padding)

    def _turn_card(self) -> Iterator[Child]:
        if turn := self.turn:
            yield from cards.turn_card(self.review, turn, self.side, self._state)
        else:
            ended = self._state.result
            yield Text(describe_outcome(self.match) if ended else _("Nothing was played here"))

    def _buttons(self) -> Widget:
        wide, state = not self.viewport.compact, self._state
        over = None if state.decider else _("The battle is over here. Step back to play on.")
        return Row(
            Button(
                "again",
                _("Try it again"),
                self._try_again,
                icon="sword_cross",
                hotkey="t",
                badge=wide,
                variant="primary",
                disabled=over,
                grow=1,
            ),
            Button(
                "watch",
                _("Watch it") if wide else "",
                partial(self.app.routes.show_replay, self.match, self._step),
                icon="play",
                hotkey="w",
                badge=wide,
                tooltip=_("Watch the replay"),
            ),
        )
