"""The charts of "Is it fair?": the wins and each fighter's fate, each over what it was before."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.battle.actions.attack import PlainAttack
from game.battle.ecs.events import Cause
from game.battle.state.snapshot import BattleState
from game.play.sim.changes import BeforeAndAfter
from game.play.sim.fates import commonest_first, median_round
from game.play.sim.findings import starters
from game.play.sim.tally import Tally
from game.text.names import action_name
from game.text.say import _, in_context, number, percent
from game.ui.kit import (
    Canvas,
    Child,
    Column,
    Flow,
    ProgressBar,
    Span,
    Table,
    TableColumn,
    TableRow,
    Text,
    Widget,
    draw_box,
    theme,
)
from game.ui.panels.fighter_widgets import name_span
from game.ui.screens.common.form_rows import note
from game.ui.screens.lab.tabs.simulation_map import CAUSE_LOOKS, CasualtyMap, cause_span
from game.ui.screens.lab.tabs.simulation_results import win_bars

_BOLD = theme.Style("bold", 14)
_NAME_WIDTH, _BEFORE_HEIGHT = 100, 4


class Findings(NamedTuple):
    """A position, and what its battles add up to."""

    start: BattleState
    tally: Tally


def wins_change(now: Findings, before: Findings | None, team: str | None) -> BeforeAndAfter | None:
    """Of the draws, for no team. With two teams, one's wins all but give the other's."""
    if before is None or (team and team not in before.start.standing_teams):
        return None
    among = max(1, len(now.start.standing_teams) - 1)
    return BeforeAndAfter.of_rates(before.tally.wins(team), now.tally.wins(team), among)


def wins_chart(now: Findings, before: Findings | None) -> Widget:
    rows = []
    for team, bar in win_bars(*now).items():
        change = wins_change(now, before, team)
        bars = Column(
            ProgressBar(bar.value, bar.color, bar.interval),
            ProgressBar(change.before, _dimmed(bar.color), height=_BEFORE_HEIGHT)
            if change
            else None,
            gap=theme.XS,
        )
        wins = now.tally.wins(team)
        low, high = wins.interval
        tip = _(
            "{count} of {battles:battle|battles}. The true share"
            " is likely between {low:%} and {high:%}.",
            count=wins.count,
            battles=wins.of,
            low=low,
            high=high,
        )
        name = Text(bar.label, style=theme.SMALL, lines=2, max_width=_NAME_WIDTH)
        rows.append(TableRow([name, bars, _figure(bar.value, change, percent)], tooltip=tip))
    columns = [TableColumn(), TableColumn(align="stretch", grow=1), TableColumn(align="end")]
    return Table(columns, rows, gap=theme.M, padding=(theme.S, 1), id="simulation.wins")


class FatesChart:
    """A row for each fighter. Its bar is the chance of going out, in the colours of the causes."""

    def __init__(self, now: Findings, before: Findings | None, compact: bool) -> None:
        self._now, self._before, self._compact = now, before, compact
        self._veterans = set(starters(before.start) if before else ()) & {*starters(now.start)}

    def widget(self, fighters: Sequence[str], on_board: CasualtyMap) -> Widget:
        """The row that is selected has its reasons under it."""
        columns = [
            TableColumn(_("Goes out"), "stretch", 1),
            TableColumn(align="end"),
            TableColumn(in_context("chart", "Wounds"), "end"),
        ]
        if not self._compact:
            columns.insert(0, TableColumn(_("Fighter")))
        rows = []
        for each in fighters:
            select, point = partial(on_board.select, each), partial(on_board.point, each)
            id, selected = f"simulation.fighter.{each}", each == on_board.selected
            rows.append(TableRow(self._cells(each), id, select, selected, point))
            if selected:
                rows.append(TableRow([self._reasons(each)]))
        return Table(columns, rows, gap=theme.M, padding=(theme.S, 3))

    def _changes(self, fighter: str) -> tuple[BeforeAndAfter, BeforeAndAfter] | tuple[None, None]:
        """Of going out, and of the wounds."""
        if self._before is None or fighter not in self._veterans:
            return None, None
        before, now, among = self._before.tally, self._now.tally, 2 * len(self._veterans)
        return (
            BeforeAndAfter.of_rates(before.out(fighter), now.out(fighter), among),
            BeforeAndAfter.of_wounds(before.fates[fighter], now.fates[fighter], among),
        )

    def _cells(self, fighter: str) -> list[Widget]:
        (start, tally), (out, wounds) = self._now, self._changes(fighter)
        width = None if self._compact else _NAME_WIDTH
        name = Text(name_span(start, fighter), style=theme.SMALL, lines=1, max_width=width)
        bars = [_causes_bar(tally, fighter)]
        if self._before and out:
            bars.append(_causes_bar(self._before.tally, fighter, is_before=True))
        figures = (
            _figure(tally.out(fighter).share, out, percent, self._compact),
            _figure(tally.fates[fighter].mean_wounds, wounds, _tenths, self._compact),
        )
        # On the whole row, it would cover the marks that pointing at the row brings up.
        for each in figures:
            each.tooltip = partial(self._reasons, fighter)
        if self._compact:
            return [Column(name, *bars, gap=theme.XS), *figures]
        return [name, Column(*bars, gap=theme.XS), *figures]

    def _reasons(self, fighter: str) -> Widget:
        return Column(*self._reason_lines(fighter), gap=theme.XS)

    def _reason_lines(self, fighter: str) -> Iterator[Child]:
        start, tally = self._now
        fate, (low, high) = tally.fates[fighter], tally.out(fighter).interval
        text = _(
            "Goes out in {share:%} of the battles (likely between {low:%} and {high:%}).",
            share=tally.out(fighter).share,
            low=low,
            high=high,
        )
        yield Text(text, style=theme.SMALL)
        for cause, times in fate.causes.items():
            way = fate.ways_out[cause]
            facts = [_("typically in round {round}", round=median_round(way.rounds))]
            if (action := way.usual_action) and (cause, action) != ("blow", PlainAttack.do):
                facts.append(
                    _("mostly after {action}", action=action_name(action, start.repertoire))
                )
            yield Text(
                cause_span(cause, times / tally.battles),
                "  ",
                ", ".join(facts),
                style=theme.CAPTION,
            )
        text = _(
            "Takes {mean:.1f} wounds on average, and none in {unhurt:%} of the battles.",
            mean=fate.mean_wounds,
            unhurt=fate.wounds[0] / tally.battles,
        )
        yield Text(text, style=theme.SMALL)
        yield "chasm" in fate.causes and note(_("The chasm deals no wounds."))
        if self._before and fighter not in self._veterans:
            yield note(_("It was not in the run before."))


def causes_legend(tally: Tally) -> Widget:
    """Each cause's share of all who went out."""
    causes = Counter[Cause]()
    for fate in tally.fates.values():
        causes.update(fate.causes)
    shares = (cause_span(cause, times / causes.total()) for cause, times in commonest_first(causes))
    keys = [Text(each, style=theme.SMALL) for each in shares]
    return Flow(
        *keys, not keys and note(_("Nobody went out.")), gap=theme.M, id="simulation.causes"
    )


def _figure(
    value: float, change: BeforeAndAfter | None, show: Callable[[float], str], stacked: bool = False
) -> Widget:
    """As in "12% → 40%". Only a change that is more than noise is in gold, with its arrow."""
    if change is None:
        return Text(show(value), style=_BOLD)
    before = Span(f"{show(change.before)} →", theme.MUTED)
    arrow = "arrow-up-bold" if change.now > change.before else "arrow-down-bold"
    now = [Span(show(value), theme.GOLD if change.beyond_noise else None, bold=True)]
    now += [Span(color=theme.GOLD, icon=arrow)] * change.beyond_noise
    if stacked:
        lines = (Text(*each, style=theme.SMALL, align="end", lines=1) for each in ([before], now))
        return Column(*lines, gap=0)
    return Text(before, " ", *now, style=theme.SMALL, lines=1)


def _tenths(value: float) -> str:
    return number(value, ".1f")


def _dimmed(colour: theme.Color) -> theme.Color:
    return theme.mix(colour, theme.PANEL, 0.4)


def _causes_bar(tally: Tally, fighter: str, is_before: bool = False) -> Widget:
    causes = tally.fates[fighter].causes
    parts = [
        (causes[key] / tally.battles, CAUSE_LOOKS[key][1]) for key in CAUSE_LOOKS if key in causes
    ]

    def paint(surface: Surface, rect: Rect, scale: float) -> None:
        radius, reach = round(3 * scale), sum(share for share, _colour in parts)
        draw_box(surface, rect, theme.RAISED, radius=radius)
        for share, colour in reversed(parts):
            bar = rect.move_to(width=max(1, round(rect.w * reach)))
            draw_box(surface, bar, _dimmed(colour) if is_before else colour, radius=radius)
            reach -= share

    return Canvas(None, paint, height=_BEFORE_HEIGHT if is_before else 10, min_width=32)
