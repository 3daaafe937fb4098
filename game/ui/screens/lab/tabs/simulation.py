"""The "× 1000" tab: have the computer play the position out, and follow it in the background."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.battle.state.snapshot import BattleState
from game.play.lab.experiment import Experiment
from game.play.sim.batch import Batch
from game.text.say import _, translate_name
from game.ui.board import Mark
from game.ui.kit import Button, Cached, Child, Column, Dropdown, Row, Scroll, Tabs, Widget, theme
from game.ui.screens.common.form_rows import note
from game.ui.screens.lab.background_run import BackgroundRun, progress_row
from game.ui.screens.lab.dialogs.export_csv import CsvDialog
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tabs.simulation_report import FairnessReport
from game.ui.screens.lab.tabs.simulation_results import result_rows
from game.ui.screens.lab.tabs.simulation_settings import SimulationMode, SimulationSettings


class _Trial(NamedTuple):
    experiment: Experiment
    batch: Batch
    position: BattleState


class SimulationPanel:
    """Each of its three questions keeps its last result. One is played at a time."""

    def __init__(self, model: LabModel) -> None:
        self.model, self.settings, self.run = model, SimulationSettings(model), BackgroundRun()
        self._trials: dict[SimulationMode, _Trial] = {}
        self._report: FairnessReport | None = None
        self._setting_up = False

    def on_open(self) -> None:
        self.settings.read_rulesets()

    @property
    def report(self) -> FairnessReport | None:
        """That of "Is it fair?", while it is on show."""
        shown = self.model.tab == "simulation" and self.settings.mode == "fair"
        return self._report if shown and not self._setting_up else None

    def marks(self) -> Iterator[Mark]:
        yield from self.report.map.marks(self.model.state.grid) if self.report else ()

    def hover_text(self) -> Child:
        square = self.model.board.pointed
        return self.report.map.caption(square) if self.report and square else None

    def widget(self, compact: bool) -> Widget:
        mode = self.settings.mode
        trial = self._trials.get(mode)
        modes: dict[SimulationMode, str] = {
            "fair": _("Is it fair?"),
            "rules": _("Two rulesets"),
            "ban": _("With and without"),
        }
        chooser = (Dropdown if compact else Tabs)("simulation.mode", modes, mode, self._choose)
        if trial is None or self._setting_up:
            body = Scroll("simulation", chooser, *self._form(), gap=6, grow=1)
            return Column(body, self._start_buttons(trial), grow=1, gap=6)
        joins = self.model.session.options.join_battle, trial.experiment.matchups[0].join_battle
        stale = self.model.state != trial.position or joins[0] != joins[1]
        changed = stale and note(_("The position has changed since the last run."))
        return Column(
            Scroll(
                "simulation.results", chooser, changed, self._results(trial, compact), gap=6, grow=1
            ),
            not (self.report and trial.batch.complete)
            and progress_row("simulation.played", trial.batch),
            self._result_buttons(trial, stale),
            grow=1,
            gap=theme.S,
        )

    def _form(self) -> Iterator[Child]:
        if self.model.state.fighters:
            yield from self.settings.rows()
        if why_not := self.settings.why_not():
            yield note(why_not)

    def _results(self, trial: _Trial, compact: bool) -> Widget:
        if self.report:
            return self.report.widget(compact)
        batch = trial.batch
        return Cached(
            ("results", batch, batch.played, len(batch.lost), batch.done),
            lambda: Column(*result_rows(trial.experiment, batch), gap=6),
        )

    def _start_buttons(self, last: _Trial | None) -> Widget:
        label = _("Simulate {count:battle|battles}", count=self.settings.count)
        if self.settings.mode != "fair":
            label = _("Simulate {count:battle|battles} of each", count=self.settings.count)
        back = last is not None and Button(
            "simulation.back",
            "",
            partial(self._set_up, False),
            icon="chart-bar",
            tooltip=_("Back to the last result"),
        )
        return Row(self._start_button("simulation.start", label), back, gap=theme.S)

    def _start_button(self, id: str, label: str) -> Widget:
        why_not = self.settings.why_not()
        return Button(
            id, label, self.start, icon="play", variant="primary", disabled=why_not, grow=1
        )

    def _result_buttons(self, trial: _Trial, stale: bool) -> Widget:
        """After an edit, running it again is the one that stands out."""
        if trial.batch.done:
            id, label, icon = "again", _("New simulation"), "tune-variant"
            if self.model.app.window.top.layer.focus == "simulation.stop":
                self.model.focus("simulation.again")
        else:
            id, label, icon = "stop", _("Stop"), "stop"
        return Row(
            stale and self._start_button("simulation.rerun", _("Run it again")),
            Button(
                f"simulation.{id}",
                "" if stale else label,
                partial(self._set_up, True) if trial.batch.done else self._stop,
                icon=icon,
                tooltip=label if stale else None,
                grow=not stale,
            ),
            Button(
                "simulation.csv",
                "" if stale else "CSV",
                partial(self._export, trial),
                icon="file-delimited-outline",
                tooltip=_("Export the results"),
                disabled=None if trial.batch.played else _("No battle has ended yet"),
            ),
            gap=theme.S,
        )

    def _choose(self, mode: SimulationMode) -> None:
        self.settings.mode, self._setting_up = mode, False

    def _set_up(self, setting_up: bool) -> None:
        self._setting_up = setting_up
        self._turn_to("simulation.start" if setting_up else "simulation.again")

    def _stop(self) -> None:
        self.run.stop()
        self._turn_to("simulation.again")

    def start(self) -> Batch:
        settings, state = self.settings, self.model.state
        experiment = settings.experiment()
        batch = self.run.start(experiment.matchups, settings.count)
        self._trials[settings.mode], self._setting_up = _Trial(experiment, batch, state), False
        if settings.mode == "fair":
            self._report = FairnessReport(self.model.app, experiment, batch, self._report)
        self.model.app.window.top.reveal("simulation.mode")
        self._turn_to("simulation.stop")
        return batch

    def _turn_to(self, button: str) -> None:
        """It takes the place of the one that was pressed."""
        self.model.app.window.guard_double_click()
        self.model.focus(button)

    def _export(self, trial: _Trial) -> None:
        app, name = self.model.app, translate_name(self.model.session.info.title)
        app.window.push(CsvDialog(app, name, trial.experiment.records(trial.batch)))
