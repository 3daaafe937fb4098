"""The results of A against B so far: wins with their intervals, the verdict, and the rounds."""

from collections.abc import Iterator

from game.battle.state.snapshot import BattleState
from game.play.lab.experiment import LETTERS, Experiment
from game.play.sim.batch import Batch
from game.play.sim.tally import Rate, Tally
from game.text.names import side_name, team_name
from game.text.say import _, number, percent, say
from game.ui.board import side_colour
from game.ui.kit import (
    BarChart,
    ChartBar,
    Child,
    Column,
    Histogram,
    Panel,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import heading, note


def result_rows(experiment: Experiment, batch: Batch) -> Iterator[Child]:
    if comparison := experiment.comparison(batch):
        verdict = say(comparison.verdict)
        verdict = verdict if batch.done else _("Provisional. {verdict}", verdict=verdict)
        yield Panel(
            heading(_("Wins of {side}", side=side_name(experiment.side))),
            Text(verdict, style=theme.SMALL, id="simulation.verdict"),
            fill=theme.GOLD_SHADE if comparison.beyond_noise else theme.WELL,
            padding=theme.M,
            gap=theme.XS,
        )
    if lost := batch.loss_warning():
        yield warning(lost, "alert")
    yield from (warning(each, "alert") for each in experiment.warnings(batch))
    start, tallies = experiment.matchups[0].position(), batch.tallies
    for letter, label, tally in zip(LETTERS, experiment.labels, tallies, strict=False):
        yield Text(Span(letter, theme.GOLD, bold=True), "  ", label, style=theme.SMALL)
        yield BarChart(list(win_bars(start, tally).values()), top=1, id=f"simulation.wins.{letter}")
    yield note(_("The whiskers are 95% intervals."))
    yield Column(*map(note, (experiment.played_by(), *experiment.uses(batch))), gap=theme.XS)
    for letter, tally in zip(LETTERS, tallies if batch.played else (), strict=False):
        yield from length_rows(tally, f"{letter} · ")


def length_rows(tally: Tally, prefix: str = "") -> Iterator[Widget]:
    yield heading(prefix + _("Average length: {mean:.1f} rounds", mean=tally.mean_rounds))
    lengths = range(min(tally.rounds), max(tally.rounds) + 1)
    shares = {each: tally.rounds[each] / tally.battles for each in lengths}
    bars = [ChartBar(number(each), p, percent(p), theme.LINK) for each, p in shares.items()]
    yield Column(Histogram(bars), padding=(theme.M, 0))


def win_bars(start: BattleState, tally: Tally) -> dict[str | None, ChartBar]:
    """By team, and under None the draws, if there are any."""
    bars: dict[str | None, ChartBar] = {
        team: rate_bar(team_name(team, start), tally.wins(team), team_colour(start, team))
        for team in start.standing_teams
    }
    if tally.draws.count:
        bars[None] = rate_bar(_("Draw"), tally.draws, theme.MUTED)
    return bars


def team_colour(state: BattleState, team: str) -> theme.Color:
    """That of its first side."""
    members = (each.identity for each in state.fighters)
    return side_colour(state, next(each.side for each in members if each.team == team))


def rate_bar(label: str, rate: Rate, color: theme.Color) -> ChartBar:
    low, high = rate.interval
    text = f"{percent(rate.share)} ({percent(low)}–{percent(high)})"
    return ChartBar(label, rate.share, text, theme.mix(color, theme.PANEL, 0.3), rate.interval)
