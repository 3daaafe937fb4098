"""The panel beside the board: a prompt, a forecast or the current turn, and then the log."""

from collections.abc import Callable, Iterator
from functools import partial

from game.battle.battle import Battle
from game.play.analysis.recap import is_news
from game.text.say import _
from game.ui.board import Mark
from game.ui.board.picking.picker import Picker
from game.ui.kit import (
    Button,
    Cached,
    Child,
    Column,
    Panel,
    Prerendered,
    Row,
    Scroll,
    Text,
    Widget,
    theme,
)
from game.ui.kit.screen import Viewport
from game.ui.panels import recap
from game.ui.panels.fighter_widgets import fighter_card
from game.ui.panels.forecast import forecast_panel
from game.ui.panels.goals import goal_lines
from game.ui.panels.log import LogPanel
from game.ui.panels.reaction import reaction_panel
from game.ui.panels.standing_orders import orders_form
from game.ui.panels.turn import out_of_turn, turn_card
from game.ui.screens.battle.controller import MatchController
from game.ui.screens.battle.game_master import GameMaster
from game.ui.screens.battle.hints import Hints
from game.ui.screens.editing.at_hand import at_hand_rows


class SidePanel:
    def __init__(
        self,
        controller: MatchController,
        picker: Picker,
        hints: Hints,
        *,
        player_name: Callable[[str], str],
        result_panel: Callable[[], Widget],
        game_master: Callable[[], GameMaster | None],
    ) -> None:
        self._game_master = game_master
        self.controller, self.picker, self.hints = controller, picker, hints
        self.match, self.board = controller.match, controller.board
        self._player_name, self._result_panel = player_name, result_panel
        self._show_rule = controller.app.routes.show_rule
        self._log = LogPanel(self._show_rule)
        self._dismissed_recap: int | None = None

    @property
    def _recap_start(self) -> int | None:
        """Where the recap starts, if there is one to give."""
        first = self.controller.missed_from
        return (
            first
            if first is not None and self.picker.accepts_input and is_news(self.match, first)
            else None
        )

    @property
    def _shows_recap(self) -> bool:
        return self._recap_start is not None and self._recap_start != self._dismissed_recap

    def toggle_recap(self) -> None:
        self._dismissed_recap = self._recap_start if self._shows_recap else None

    def marks(self) -> Iterator[Mark]:
        if self._shows_recap and not self.picker.preview():
            yield from recap.trails(self.match.history[self._recap_start :])

    def widget(self, viewport: Viewport, width: float) -> Widget:
        decision = self._decision(viewport)
        pad = 6 if viewport.compact else 10
        if decision and (viewport.compact or not self.match.state.pending):
            return Panel(decision, width=width, padding=pad)
        turn = decision or Scroll("side", *self._turn(viewport), gap=6)
        if viewport.compact:
            return Panel(turn, self._log_or_recap(viewport), width=width, padding=pad, gap=theme.S)
        return Column(
            Panel(turn, padding=pad, max_height=viewport.height * (0.7 if decision else 0.58)),
            Panel(self._log_or_recap(viewport), grow=1, padding=pad),
            width=width,
            gap=6,
        )

    def _decision(self, viewport: Viewport) -> Child:
        picker, side = self.picker, self.match.deciding_side
        pending, master = self.match.state.pending, self._game_master()
        bonus = master.bonus_panel.widget(viewport.compact) if master else None
        decider = self.match.state.decider
        at_hand = list(at_hand_rows(master, decider)) if master and decider else []
        if pending and side and picker.accepts_input:
            change = partial(self.controller.set_orders, side)
            orders = orders_form(self.controller.orders_of(side), change, pending.offers)
            footer = Column(*at_hand, bonus, *self.hints.rows(), orders, gap=6)
            return reaction_panel(picker, self._player_name(side), self._show_rule, footer)
        preview = picker.preview()
        if preview is None:
            return None
        panel = forecast_panel(picker, preview, self._show_rule, viewport.compact, origins=False)
        if not master:
            return panel
        ticks = (
            bool(at_hand) and not viewport.compact and Scroll("at_hand", *at_hand, max_height=110)
        )
        return Column(panel, ticks, bonus, gap=theme.S, grow=1)

    def _turn(self, viewport: Viewport) -> Iterator[Child]:
        picker, shown = self.picker, self.board.state
        yield from self.hints.rows()
        if self.board.playback.busy and not picker.enabled:
            yield from self._during_playback()
        elif shown.result:
            yield self._result_panel()
        else:
            key = "turn", picker.planner, picker.enabled, id(shown), viewport
            yield Prerendered(key, self._current_turn)
        if (master := self._game_master()) and picker.accepts_input and shown.decider:
            yield from at_hand_rows(master, shown.decider)
        yield from goal_lines(shown)

    def _current_turn(self) -> Widget:
        picker = self.picker
        return Column(
            *turn_card(picker.planner, self.board.state, self._show_rule),
            *self._out_of_turn_actions(),
            gap=6,
        )

    def _during_playback(self) -> Iterator[Child]:
        board = self.board
        active = board.state.order.active
        if active and board.state[active].position:
            fighter, state = board.state[active], board.state
            key = "playback", repr(fighter)
            yield Prerendered(
                key,
                lambda: fighter_card(state, fighter, Battle(state).sheet(active), self._show_rule),
            )
        yield from self._out_of_turn_actions()

    def _out_of_turn_actions(self) -> Iterator[Widget]:
        played = [each.id for each in self.match.human_fighters]
        return out_of_turn(self.picker.planner, played, self.controller.play)

    def _log_or_recap(self, viewport: Viewport) -> Widget:
        history, playback = self.match.history, self.board.playback
        missed, shows_recap = self._recap_start, self._shows_recap
        if missed is not None and shows_recap:
            rows = self._log.rows(history, since=missed, brief=True)
            net = recap.changes(history[missed].before, self.match.state)
            body = Scroll(
                "recap",
                Cached(("net", self.picker.planner), lambda: Column(*net, gap=0)),
                *rows,
                gap=1,
                grow=1,
            )
        else:
            body = Scroll(
                "log",
                *self._log.rows(history, playback.beats_pending),
                gap=1,
                stick_to_end=True,
                grow=1,
            )
        other = _("Log") if shows_recap else _("Recap")
        heading = Row(
            Text(
                _("Since you last decided") if shows_recap else _("Log"), style=theme.LABEL, grow=1
            ),
            missed is not None
            and Button(
                "story",
                Text(other, style=theme.CAPTION),
                self.toggle_recap,
                hotkey="f5",
                badge=not viewport.compact,
                variant="quiet",
                padding=(4, 1),
            ),
            min_height=20,
        )
        return Column(heading, body, gap=theme.S, grow=1)
