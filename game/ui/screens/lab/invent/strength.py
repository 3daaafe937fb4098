""" "Is it too strong?": the battles as they come in, and the answer."""

from collections.abc import Iterator
from functools import partial

from game.play.lab.strength import StrengthTest, verdict_words
from game.play.lab.teaching import holders
from game.play.sim.batch import Batch
from game.text.say import _
from game.ui.kit import BarChart, Button, Child, Column, Flow, Panel, Scroll, Text, Widget, theme
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import note
from game.ui.screens.lab.background_run import BackgroundRun, progress_row
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tabs.simulation_results import rate_bar

FIRST_BATTLES, _MORE_BATTLES = 200, 1000


class StrengthPanel:
    def __init__(self, model: LabModel) -> None:
        self.model, self.run = model, BackgroundRun()
        self.test: StrengthTest | None = None

    def why_not(self, technique: str) -> str | None:
        if not holders(self.model.state, technique):
            return _("Give it to somebody first")
        if self.model.state.result or not self.model.targets:
            return _("It takes two opposing sides to win a battle")
        return None

    def start(self, technique: str) -> None:
        self._play(StrengthTest.of(self.model.state, technique), FIRST_BATTLES)

    def _play(self, test: StrengthTest, count: int) -> None:
        self.test = test
        self.run.start(test.experiment.matchups, count)
        self.model.focus("strength.stop")

    def _stop(self) -> None:
        self.run.stop()
        self.model.app.window.guard_double_click()
        self.model.focus("strength.close")

    def close(self) -> None:
        self.run.stop()
        self.test = None
        self.model.focus("invent.strength")

    def widget(self, test: StrengthTest) -> Widget:
        batch = self.run.batch
        assert batch
        more = _("Simulate {count:battle|battles}", count=_MORE_BATTLES)
        wanted = batch.done and batch.count < _MORE_BATTLES and test.verdict(batch) == "unsure"
        if batch.done:
            last = Button(
                "strength.close", _("Back to the form"), self.close, icon="pencil-outline", grow=1
            )
        else:
            last = Button("strength.stop", _("Stop"), self._stop, icon="stop", grow=1)
        return Column(
            progress_row("strength.played", batch),
            Scroll("strength", *self._rows(test, batch), gap=6, grow=1),
            Flow(
                wanted
                and Button(
                    "strength.more",
                    more,
                    partial(self._play, test, _MORE_BATTLES),
                    icon="play",
                    grow=1,
                ),
                last,
                gap=theme.S,
            ),
            gap=6,
            grow=1,
        )

    def _rows(self, test: StrengthTest, batch: Batch) -> Iterator[Child]:
        comparison, verdict = test.experiment.comparison(batch), test.verdict(batch)
        if self.model.state != test.position:
            yield note(_("The position has changed since the last run."))
        if not batch.done:
            yield Text(_("Playing the position with it and without…"), style=theme.STRONG)
        elif verdict:
            answer, advice = verdict_words(verdict)
            yield Panel(
                Text(answer, style=theme.STRONG, color=theme.GOLD),
                bool(advice) and Text(advice, style=theme.SMALL),
                fill=theme.GOLD_SHADE,
                padding=theme.M,
                gap=theme.XS,
                id="strength.verdict",
            )
        if comparison is None:
            yield batch.done and note(_("No battle has ended yet"))
            return
        yield Text(" ".join(test.evidence(batch)), style=theme.SMALL, id="strength.evidence")
        rates = zip(
            test.experiment.labels,
            (comparison.a, comparison.b),
            (theme.MUTED, theme.GOLD),
            strict=True,
        )
        yield BarChart([rate_bar(*each) for each in rates], top=1)
        if lost := batch.loss_warning():
            yield warning(lost, "alert")
        yield note(test.method(batch))
        yield note(test.experiment.played_by())
