""" "Is it fair?": the verdict, what a count of wins hides, and the battles to watch."""

from collections.abc import Iterator
from functools import partial

from game.battle.actions.attack import PlainAttack
from game.play.lab.experiment import Experiment
from game.play.sim.batch import Batch
from game.play.sim.findings import endings, starters, surprises, verdict
from game.play.sim.notable_battles import typical_battle, worst_battle
from game.text.names import fighter_name, team_name
from game.text.say import _, in_context, percent, say
from game.ui.app import App
from game.ui.kit import Button, Cached, Child, Column, Flow, Icon, Panel, Row, Text, Widget, theme
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.lab.tabs.simulation_charts import (
    FatesChart,
    Findings,
    causes_legend,
    wins_change,
    wins_chart,
)
from game.ui.screens.lab.tabs.simulation_map import CasualtyMap
from game.ui.screens.lab.tabs.simulation_replay import ReplayLoader
from game.ui.screens.lab.tabs.simulation_results import length_rows

_MOST_SURPRISES, _MOST_FIGHTERS = 3, 12


class FairnessReport:
    def __init__(
        self, app: App, experiment: Experiment, batch: Batch, last: "FairnessReport | None"
    ) -> None:
        self._app, self._experiment, self.batch = app, experiment, batch
        self.matchup = batch.matchups[0]
        self.now = Findings(self.matchup.position(), batch.tallies[0])
        self.before: Findings | None = None
        """The last result that was for another position or other players."""
        if last:
            is_result = last.batch.played and last.matchup != self.matchup
            self.before = last.now if is_result else last.before
        self.map = CasualtyMap(*self.now)
        self._lists_all = False

    def widget(self, compact: bool) -> Widget:
        batch = self.batch
        progress = batch.played, len(batch.lost), batch.done
        return Cached(
            (self, progress, compact, self.map.selected, self._lists_all),
            lambda: Column(*self._rows(compact), gap=6),
        )

    def _rows(self, compact: bool) -> Iterator[Child]:
        batch, (start, tally) = self.batch, self.now
        lost = batch.loss_warning()
        yield warning(lost, "alert") if lost else None
        if not batch.played:
            yield note(_("No battle has ended yet"))
            return
        yield self._verdict()
        found = list(surprises(start, tally))
        yield from map(_surprise, found[:_MOST_SURPRISES])
        if more := found[_MOST_SURPRISES:]:
            text, tip = _("And {count} more like these", count=len(more)), more[:_MOST_FIGHTERS]
            yield Text(text, style=theme.CAPTION, tooltip="\n".join(tip))
        yield wins_chart(self.now, self.before)
        yield heading(_("Battles to watch"))
        yield Flow(*self._watch_buttons(), gap=theme.S)
        yield from self._fighters(compact)
        yield heading(_("How fighters go out"))
        yield causes_legend(tally)
        yield heading(_("How battles end"))
        sentences = (Text(each, style=theme.SMALL) for each in endings(start, tally))
        yield Column(*sentences, gap=theme.XS, id="simulation.endings")
        yield from length_rows(tally)
        yield note(
            _(
                "On the board, a larger disc is a square where more go out. Point at"
                " a fighter's row for its own."
            )
        )
        yield note(self._experiment.played_by())
        if self._experiment.watched != (PlainAttack.do,):
            yield from map(note, self._experiment.uses(batch))

    def _verdict(self) -> Widget:
        text = verdict(*self.now)
        text = text if self.batch.done else _("Provisional. {verdict}", verdict=text)
        change, count = self._change(), _("{count:battle|battles}", count=self.batch.played)
        return Panel(
            Flow(
                Text(text, style=theme.STRONG, color=theme.GOLD, id="simulation.verdict"),
                self.batch.complete and Text(count, style=theme.CAPTION, id="simulation.played"),
                gap=theme.M,
            ),
            Text(change, style=theme.SMALL, id="simulation.change") if change else None,
            fill=theme.GOLD_SHADE,
            padding=(theme.M, 6),
            gap=theme.XS,
        )

    def _change(self) -> str | None:
        """About the team whose wins rose most."""
        changes = {
            team: change
            for team in self.now.start.standing_teams
            if (change := wins_change(self.now, self.before, team))
        }
        if not changes:
            return None
        team, change = max(
            changes.items(), key=lambda each: (each[1].beyond_noise, each[1].now - each[1].before)
        )
        facts = {
            "team": team_name(team, self.now.start),
            "before": change.before,
            "now": change.now,
        }
        if percent(change.before) == percent(change.now):
            return say("change.none", team=facts["team"], now=change.now)
        return say("change.real" if change.beyond_noise else "change.noise", **facts)

    def _fighters(self, compact: bool) -> Iterator[Child]:
        """Team by team. Of a crowd, only those who go out most, until all are asked for."""
        start, tally = self.now
        everyone, teams = starters(start), start.standing_teams
        listed = everyone
        if len(everyone) > _MOST_FIGHTERS and not self._lists_all:
            listed = sorted(everyone, key=lambda each: -tally.out(each).count)[:_MOST_FIGHTERS]
        team_of = {each.id: each.identity.team for each in start.everyone}
        listed = sorted(listed, key=lambda each: teams.index(team_of[each]))
        yield FatesChart(self.now, self.before, compact).widget(listed, self.map)
        if len(everyone) > _MOST_FIGHTERS:
            more = _("Show all {count}", count=len(everyone))
            yield Button(
                "simulation.all",
                _("Only those who go out most") if self._lists_all else more,
                partial(setattr, self, "_lists_all", not self._lists_all),
            )
        if self.before:
            yield from self._notes_on_before(self.before)

    def _notes_on_before(self, before: Findings) -> Iterator[Child]:
        yield note(
            _(
                "Before ({battles:battle|battles}) → now. Only what is in gold, with an arrow,"
                " is more than noise.",
                battles=before.tally.battles,
            )
        )
        present = set(starters(self.now.start))
        gone = [
            f"{fighter_name(before.start, each)} ({percent(before.tally.out(each).share)})"
            for each in starters(before.start)
            if each not in present
        ]
        if gone:
            names = gone[:_MOST_FIGHTERS] + ["…"] * (len(gone) > _MOST_FIGHTERS)
            yield note(
                _("No longer in the fight, with how often they went out: {names}", names=names)
            )

    def _watch_buttons(self) -> Iterator[Widget]:
        yield Button(
            "simulation.typical",
            in_context("battle", "Typical"),
            self._watch,
            tooltip=_("It ends as most do, with the usual length and casualties"),
        )
        for team in self.now.start.standing_teams:
            yield Button(
                f"simulation.worst.{team}",
                _("Worst for {team}", team=team_name(team, self.now.start)),
                partial(self._watch, team),
                tooltip=_("A defeat if there is one, with the most of its fighters out"),
            )

    def _watch(self, team: str | None = None) -> None:
        records = self.batch.records()
        record = worst_battle(self.now.start, records, team) if team else typical_battle(records)
        self._app.window.push(ReplayLoader(self._app, self.matchup, record.number))


def _surprise(sentence: str) -> Widget:
    text = Text(sentence, style=theme.SMALL, color=theme.WARNING, grow=1)
    return Row(Icon("alert", 18, theme.WARNING), text, gap=6, align="start")
