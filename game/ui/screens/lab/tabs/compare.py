"""The Compare tab: every action against one target, and the chosen one's damage histogram."""

from collections.abc import Iterator
from functools import partial

from game.battle.commands.command import Command
from game.battle.lookahead.forecast import Forecast
from game.play.lab.options import manner_of
from game.play.lab.options_table import NOTHING, OptionRow, headings, option_rows, swing_meaning
from game.text.say import _, number, percent
from game.ui.board.picking.planner import Planner
from game.ui.kit import (
    Button,
    Cached,
    ChartBar,
    Child,
    Column,
    Histogram,
    Row,
    Scroll,
    Table,
    TableColumn,
    TableRow,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import attacker_and_target, fresh_turn_button, no_target_note

TABLE_WIDTH = 600
"""The units that the table needs. With fewer, each action is a short paragraph."""
_NAME_WIDTH = 200
_MIN_CHARTED_CHANCE = 0.002


class ComparePanel:
    def __init__(self, model: LabModel) -> None:
        self.model = model
        self._rows: list[OptionRow] = []
        self._rows_for: tuple[Planner, str] | None = None

    def widget(self, width: float, compact: bool) -> Widget:
        model, target = self.model, self.model.target
        if target is None:
            return no_target_note(model)
        if self._rows_for != (key := (model.picker.planner, target)):
            self._rows, self._rows_for = option_rows(model.session.battle, target), key
        chosen = self._chosen()
        build = partial(self._table if width >= TABLE_WIDTH else self._list, chosen)
        table = Cached(("options", key, chosen and _id(chosen.option.command), width), build)
        chart = self._chart(chosen) if chosen else None
        if compact:
            return Scroll(
                "compare",
                attacker_and_target(model, enemies_only=True),
                fresh_turn_button(model),
                table,
                chart,
                grow=1,
            )
        body = Scroll("compare", fresh_turn_button(model), table, note(swing_meaning()), grow=1)
        return Column(attacker_and_target(model, enemies_only=True), body, chart, grow=1)

    def _chosen(self) -> OptionRow | None:
        plan = self.model.picker.plan()
        wanted = plan and _id(plan.commands[-1])
        return next((row for row in self._rows if _id(row.option.command) == wanted), None)

    def _table(self, chosen: OptionRow | None) -> Widget:
        name, *figures, where = headings()
        columns = [TableColumn(name), *(TableColumn(each, "end") for each in figures)]

        def cells(row: OptionRow) -> list[str | Widget | None]:
            if row.refused:
                why = Text(row.refused, style=theme.CAPTION, align="start", grow=1)
                return [Text(row.name, style=theme.CAPTION), why]
            return [Text(row.name, style=theme.SMALL, max_width=_NAME_WIDTH), *row.cells]

        rows = [
            TableRow(
                cells(row),
                _id(row.option.command),
                partial(self.model.select_action, row.option.command),
                row is chosen,
            )
            for row in self._rows
        ]
        columns.append(TableColumn(where, grow=1))
        return Table(columns, rows, style=theme.SMALL, gap=10, padding=(4, 2))

    def _list(self, chosen: OptionRow | None) -> Widget:
        def entry(row: OptionRow) -> Widget:
            figures = zip(headings()[1:], row.cells, strict=False)
            summary = " · ".join(f"{title} {cell}" for title, cell in figures if cell != NOTHING)
            name = Text(row.name, style=theme.SMALL, color=theme.MUTED if row.refused else None)
            return Button(
                _id(row.option.command),
                Column(name, note(row.refused or summary), gap=0),
                partial(self.model.select_action, row.option.command),
                variant="quiet",
                selected=row is chosen,
                padding=(4, 2),
            )

        return Column(*map(entry, self._rows), gap=0)

    def _chart(self, row: OptionRow) -> Child:
        forecast = row.option.forecast
        if forecast is None:
            return None
        play = Button(
            "option.play",
            _("Play it"),
            partial(self.model.picker.play, [row.option.command]),
            icon="play",
        )
        bars = list(_damage_bars(forecast))
        title = _("{action}: damage, a miss being 0", action=row.name) if bars else row.name
        top = Row(Column(heading(title), grow=1), play)
        return Column(top, bool(bars) and Histogram(bars, height=96, id="spread"), gap=0)


def _id(command: Command) -> str:
    return ".".join(["option", command.action_id, *manner_of(command)])


def _damage_bars(forecast: Forecast) -> Iterator[ChartBar]:
    chances = dict(forecast.damage.items())
    most = max(
        (amount for amount, chance in chances.items() if chance >= _MIN_CHARTED_CHANCE), default=0
    )
    withers = forecast.exchange and forecast.exchange.blow.harm == "withering"
    for amount in range(most + 1 if most else 0):
        color = (theme.INITIATIVE if withers else theme.WOUND) if amount else theme.DISABLED
        yield ChartBar(
            number(amount), chances.get(amount, 0), percent(chances.get(amount, 0)), color
        )
