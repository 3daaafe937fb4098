"""The "× 1000" tab: set up a batch of simulated battles, and follow it in the background."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from game.ai.bans import CLASH, SPLIT
from game.ai.players import DEFAULT_PLAYER, PLAYERS
from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.files.content.rulesets import default_ruleset
from game.model.ruleset import Ruleset
from game.play.lab.experiment import Experiment
from game.play.lab.options import selectable_actions
from game.play.match.descriptions import level_name
from game.play.sim.batch import Batch
from game.play.sim.csv_export import separator_for, write_csv
from game.play.sim.playout import Matchup
from game.play.sim.tally import counted_action_name
from game.text.catalog import language
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui.kit import (
    Button,
    Cached,
    Child,
    Column,
    Dropdown,
    NumberField,
    RadioGroup,
    Row,
    Scroll,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import CONTROL_WIDTH, heading, labelled_row, note
from game.ui.screens.common.save_dialog import ExportDialog
from game.ui.screens.lab.background_run import BackgroundRun, progress_row
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tabs.simulation_results import result_rows
from game.ui.screens.lab.widgets import known_rulesets, no_target_note

ComparisonMode = Literal["nothing", "rules", "ban"]
_MAX_BATTLES = 20_000
_BANNABLE_ACTIONS = (
    *(each.id for each in selectable_actions(BUILT_IN_ACTIONS) if each.command is not PlainAttack),
    SPLIT,
    CLASH,
)


class SimulationPanel:
    def __init__(self, model: LabModel) -> None:
        self.model = model
        self.player, self.count = DEFAULT_PLAYER, 1000
        self.ruleset, self.side, self.banned = "default", "", ""
        self._mode: ComparisonMode | None = None
        self._rulesets: dict[str, Ruleset] = {}
        self.run = BackgroundRun()
        self._experiment: Experiment | None = None
        self._started_from = model.state

    def on_open(self) -> None:
        self._rulesets = known_rulesets()

    @property
    def mode(self) -> ComparisonMode:
        """Until it is chosen, a changed rule is compared with the default."""
        changed = self.model.state.rules.differences(default_ruleset())
        return self._mode or ("rules" if changed else "nothing")

    def widget(self) -> Widget:
        if self._experiment and self.run.batch:
            return self._results(self._experiment, self.run.batch)
        if self.model.target is None:
            return no_target_note(self.model)
        label = _("Play it out × {count}", count=self.count)
        start = Button(
            "simulation.start",
            label,
            self._start,
            icon="play",
            variant="primary",
            disabled=self._why_disabled(),
        )
        return Column(Scroll("simulation", *self._settings(), gap=6, grow=1), start, grow=1)

    def _settings(self) -> Iterator[Child]:
        def choose(id: str, label: str, options: dict[str, str], value: str) -> Widget:
            change = partial(setattr, self, id)
            return labelled_row(
                label, Dropdown(f"simulation.{id}", options, value, change, width=CONTROL_WIDTH)
            )

        yield Text(
            _("The computer plays both sides from this position, with new dice each time."),
            style=theme.SMALL,
        )
        yield heading(_("Compare A with B"))
        modes: dict[ComparisonMode, str] = {
            "nothing": _("No comparison"),
            "rules": _("Two rulesets"),
            "ban": _("With and without"),
        }
        yield RadioGroup("simulation.mode", modes, self.mode, partial(setattr, self, "_mode"))
        if self.mode == "rules":
            rulesets = {key: translate_name(each.name) for key, each in self._rulesets.items()}
            yield choose("ruleset", "A", rulesets, self.ruleset)
            yield note(_("B has the rules as they are in the lab now."))
        if self.mode == "ban":
            yield choose(
                "banned",
                _("B is without"),
                {
                    action_id: counted_action_name(action_id, self.model.state.repertoire)
                    for action_id in self._bannable()
                },
                self._banned(),
            )
        if self.mode != "nothing":
            sides = {side: side_name(side) for side in self.model.state.sides}
            yield choose("side", _("Side"), sides, self._side())
        yield heading(_("The battles"))
        yield choose(
            "player",
            _("Computer player"),
            {each: level_name(each) for each in PLAYERS},
            self.player,
        )
        yield labelled_row(
            _("How many"),
            NumberField(
                "simulation.count",
                self.count,
                1,
                _MAX_BATTLES,
                partial(setattr, self, "count"),
                step=100,
            ),
        )

    def _side(self) -> str:
        state = self.model.state
        return (
            self.side if self.side in state.sides else state[state.order.active or ""].identity.side
        )

    def _banned(self) -> str:
        action, bannable = self.model.selected_action(), self._bannable()
        wanted = (self.banned, action.action_id if action else "")
        return next((each for each in wanted if each in bannable), bannable[0])

    def _bannable(self) -> list[str]:
        """The side's own techniques come first."""
        state, side = self.model.state, self._side()
        fighters = (each for each in state.fighters if each.position and each.identity.side == side)
        techniques = (each.id for fighter in fighters for each in state.techniques_of(fighter))
        return [*dict.fromkeys(techniques), *_BANNABLE_ACTIONS]

    def _rules_of_a(self) -> Ruleset:
        return self._rulesets.get(self.ruleset) or default_ruleset()

    def _why_disabled(self) -> str | None:
        same = self.mode == "rules" and self._rules_of_a().values == self.model.state.rules.values
        return _("A and B have the same rules. Change a rule first") if same else None

    def _start(self) -> None:
        state, action = self.model.state, self.model.selected_action()
        matchup = Matchup(
            start=state, players=dict.fromkeys(state.sides, self.player), seed=state.seed.value
        )
        if self.mode == "rules":
            experiment = Experiment.of_rules(matchup, self._rules_of_a(), state.rules, self._side())
        elif self.mode == "ban":
            experiment = Experiment.without(matchup, self._side(), self._banned())
        else:
            experiment = Experiment((matchup,), ("",), self._side())
        if action and not experiment.watched:
            experiment = replace(experiment, watched=(action.action_id,))
        self.run.start(experiment.matchups, self.count)
        self._experiment, self._started_from = experiment, state

    def _results(self, experiment: Experiment, batch: Batch) -> Widget:
        stale = self.model.state != self._started_from
        shown = Cached(
            ("results", batch, batch.played, len(batch.lost), batch.done),
            lambda: Column(*result_rows(experiment, batch), gap=6),
        )
        if batch.done:
            last = Button(
                "simulation.again",
                _("Set up another"),
                partial(setattr, self, "_experiment", None),
                icon="refresh",
                grow=1,
            )
        else:
            last = Button("simulation.stop", _("Stop"), self.run.stop, icon="stop", grow=1)
        nothing = None if batch.played else _("No battle has ended yet")
        csv = Button(
            "simulation.csv",
            "CSV",
            partial(self._export, experiment, batch),
            icon="file-delimited-outline",
            disabled=nothing,
        )
        return Column(
            progress_row("simulation.played", batch),
            Scroll(
                "simulation.results",
                stale and note(_("The position has changed since these began.")),
                shown,
                grow=1,
            ),
            Row(last, csv),
            grow=1,
            gap=6,
        )

    def _export(self, experiment: Experiment, batch: Batch) -> None:
        def write(path: Path) -> None:
            write_csv(path, experiment.records(batch), separator_for(language()))

        name = translate_name(self.model.session.info.title)
        about = _("A row for each battle, for a spreadsheet.")
        self.model.app.window.push(
            ExportDialog(_("Export the results"), about, name, ".csv", write)
        )
