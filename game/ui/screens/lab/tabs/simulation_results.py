"""A simulation's results so far: wins with their intervals, the verdict, and the rounds."""

from collections.abc import Iterator

from game.battle.state.snapshot import BattleState
from game.play.lab.experiment import LETTERS, Experiment
from game.play.sim.batch import Batch
from game.play.sim.tally import Rate, Tally
from game.text.names import side_name
from game.text.say import _, number, percent, say
from game.ui.board import side_colour
from game.ui.kit import BarChart, ChartBar, Child, Column, Histogram, Panel, Span, Text, theme
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import heading, note


def result_rows(experiment: Experiment, batch: Batch) -> Iterator[Child]:
    paired = len(experiment.matchups) > 1
    if comparison := experiment.comparison(batch):
        verdict = say(comparison.verdict)
        verdict = verdict if batch.done else _("So far: {verdict}", verdict=verdict)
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
    tallies = [Tally(batch.records(index)) for index in range(len(experiment.matchups))]
    for letter, label, tally in zip(LETTERS, experiment.labels, tallies, strict=False):
        if paired:
            yield Text(Span(letter, theme.GOLD, bold=True), "  ", label, style=theme.SMALL)
        yield BarChart(list(_wins(experiment, tally)), top=1, id=f"simulation.wins.{letter}")
    yield note(_("The whiskers are 95% intervals."))
    yield Column(*map(note, (experiment.played_by(), *experiment.uses(batch))), gap=theme.XS)
    for letter, tally in zip(LETTERS, tallies if batch.played else (), strict=False):
        rounds = _("Last round: {mean:.1f} on average", mean=tally.mean_rounds)
        yield heading(f"{letter} · {rounds}" if paired else rounds)
        lengths = range(min(tally.rounds), max(tally.rounds) + 1)
        shares = {each: tally.rounds[each] / tally.battles for each in lengths}
        bars = [ChartBar(number(each), p, percent(p), theme.LINK) for each, p in shares.items()]
        yield Column(Histogram(bars), padding=(theme.M, 0))


def _wins(experiment: Experiment, tally: Tally) -> Iterator[ChartBar]:
    matchup = experiment.matchups[0]
    assert isinstance(matchup.start, BattleState)
    sides = {team: side for side, team in reversed(matchup.teams.items())}
    for team in experiment.teams:
        yield rate_bar(side_name(team), tally.wins(team), side_colour(matchup.start, sides[team]))
    if tally.draws.count:
        yield rate_bar(_("Draw"), tally.draws, theme.MUTED)


def rate_bar(label: str, rate: Rate, color: theme.Color) -> ChartBar:
    low, high = rate.interval
    text = f"{percent(rate.share)} ({percent(low)}–{percent(high)})"
    return ChartBar(label, rate.share, text, theme.mix(color, theme.PANEL, 0.3), rate.interval)
