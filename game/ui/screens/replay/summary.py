"""After a battle: who won and why, how it went, the luck of it, and a rematch."""

from game.play.analysis.summary import summarise
from game.play.match.descriptions import describe_outcome, player_name
from game.play.match.match import Match, Seat
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.board import side_colour, side_number
from game.ui.kit import (
    Button,
    Column,
    Panel,
    RadioGroup,
    Row,
    Scroll,
    Spacer,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.page import MenuPage
from game.ui.screens.common.profile_widgets import side_label
from game.ui.screens.common.rematch import score_panel, swapped_rematch
from game.ui.screens.replay import summary_widgets

_MAX_CHART_LINES = 12


class SummaryScreen(MenuPage):
    first_focus = "rematch"

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self.match, self.summary = match, summarise(match)
        self._chart_mode = "side"

    def enter(self) -> None:
        self.window.guard_double_click()

    def view(self) -> Widget:
        state, compact = self.match.state, self.viewport.compact
        facts = _(
            "{battle} · {rounds:round|rounds} · seed {seed}",
            battle=translate_name(self.match.info.title),
            rounds=state.order.round,
            seed=str(state.seed.value),
        )
        sides = Column(*map(self._side_card, state.sides), width=None if compact else 380)
        chart_panel = self._chart_panel()
        partial = _("The rules have changed since: part of this battle cannot be replayed.")
        body = Scroll(
            "summary",
            compact and Text(describe_outcome(self.match), style=theme.STRONG),
            compact and score_panel(self.match),
            self.summary.partial and Text(partial, color=theme.WARNING),
            Column(chart_panel, sides)
            if compact
            else Row(chart_panel, sides, align="stretch", grow=1),
            Panel(summary_widgets.fighters_table(self.summary, state, compact), padding=theme.M),
            summary_widgets.techniques_used(self.summary, state),
            summary_widgets.ground_used(self.summary, state),
            compact and Text(facts, style=theme.CAPTION),
            grow=1,
        )
        if compact:
            return self.page(_("Summary"), body, Row(*self._buttons(), justify="center"))
        note = Text(facts, style=theme.CAPTION, lines=1, grow=1)
        footer = Row(*self._buttons(), note)
        return self.page(
            describe_outcome(self.match), body, footer, tools=[score_panel(self.match)]
        )

    def _chart_panel(self) -> Widget:
        state, summary = self.match.state, self.summary
        options = {"side": _("Sides"), "fighter": _("Fighters")}
        switchable = len(state.sides) < len(state.fighters) <= _MAX_CHART_LINES
        heading = Row(
            Text(_("Initiative, round by round"), style=theme.HEADING, grow=1),
            switchable and RadioGroup("lines", options, self._chart_mode, self._set_chart_mode),
        )
        chart = summary_widgets.initiative_chart(summary, state, self._chart_mode == "fighter", 170)
        return Panel(heading, chart, self._turning_point(), padding=(theme.L, theme.M), grow=1)

    def _turning_point(self) -> Widget | None:
        if (point := self.summary.turning_point) is None:
            return None
        why = _("The blow that did most for the winner's chances.")
        label = Span(_("Turning point"), theme.GOLD, bold=True, tooltip=why)
        sentence = Text(
            label, "  ", summary_widgets.turning_point_sentence(point, self.match.state), grow=1
        )
        watch = Button("turning", _("Watch it"), lambda: self._watch(point.index), icon="play")
        return Row(sentence, watch)

    def _side_card(self, side: str) -> Widget:
        state, luck = self.match.state, self.summary.luck[side]
        player = player_name(self.match.seats.get(side, Seat()), side)
        top = max(max(each.rolled, each.expected) for each in self.summary.luck.values())
        return Panel(
            Row(
                side_label(side, side_number(state, side)),
                Text(player, lines=1, grow=1) if player != side_name(side) else Spacer(),
                self._result_of(side),
            ),
            summary_widgets.luck_rating(luck),
            summary_widgets.luck_bars(luck, top, side_colour(state, side)),
            len(state.sides) <= 2
            and luck.dice > 0
            and summary_widgets.dice_histogram(luck, state, side),
            gap=theme.XS,
            padding=(theme.L, theme.M),
            justify="center",
            grow=1,
            id=f"side.{side}",
        )

    def _result_of(self, side: str) -> Widget | None:
        state = self.match.state
        if state.result is None:
            return None
        teams = {each.identity.team for each in state.fighters if each.identity.side == side}
        if state.result.winner in teams:
            return Text(_("Victory"), style=theme.HEADING, color=theme.GOLD)
        word = _("Defeat") if state.result.winner else _("Draw")
        return Text(word, style=theme.HEADING, color=theme.MUTED)

    def _buttons(self) -> list[Widget]:
        wide = not self.viewport.compact
        return [
            Button(
                id,
                label if wide else short,
                action,
                icon=icon if wide else None,
                hotkey=key,
                badge=wide,
                variant="primary" if id == self.first_focus else "normal",
            )
            for id, label, short, action, icon, key in (
                ("rematch", _("Rematch"), _("Rematch"), self._rematch, "sword_cross", "r"),
                (
                    "swap",
                    _("Rematch, sides swapped"),
                    _("Swap"),
                    self._swap,
                    "swap_horizontal",
                    "s",
                ),
                ("watch", _("Watch the replay"), _("Replay"), self._watch, "history", "w"),
                ("review", _("Review"), _("Review"), self._review, "magnify", "v"),
                (
                    "menu",
                    _("Main menu"),
                    _("Menu"),
                    self.app.routes.show_title,
                    "home_outline",
                    "m",
                ),
            )
        ]

    def _set_chart_mode(self, lines: str) -> None:
        self._chart_mode = lines

    def _watch(self, position: int = 0) -> None:
        self.app.routes.show_replay(self.match, position)

    def _review(self) -> None:
        self.app.routes.show_review(self.match)

    def _rematch(self) -> None:
        self.app.routes.start_battle(self.match.rematch())

    def _swap(self) -> None:
        self.app.routes.start_battle(swapped_rematch(self.match))
