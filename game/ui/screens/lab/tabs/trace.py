"""The Trace tab: every step, with its pools term by term, its dice and its rules."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.edits import Reseed
from game.files.content.rulesets import default_ruleset
from game.play.match.match import Ply, new_seed
from game.text.log import Reason
from game.text.narration import narrate
from game.text.say import _
from game.ui.kit import (
    Button,
    Cached,
    Column,
    Divider,
    NumberField,
    Row,
    Scroll,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.explain import ShowRule
from game.ui.panels.log import log_row
from game.ui.screens.common.form_rows import labelled_row, note
from game.ui.screens.lab.model import LabModel

_STEPS_SHOWN = 40
_MAX_SEED = 10**9


class TracePanel:
    """The latest step is first."""

    def __init__(self, model: LabModel) -> None:
        self.model, self.shown = model, _STEPS_SHOWN

    def widget(self) -> Widget:
        model, history = self.model, self.model.session.history
        first = max(0, len(history) - self.shown)
        steps = [
            Cached(
                ("step", index, ply.before.seed, repr(ply.command), id(ply)),
                partial(_step, model, index, ply),
            )
            for index, ply in enumerate(history[first:], first)
        ]
        empty = _("Nothing has been played yet. Each roll will be explained here, term by term.")
        earlier = first > 0 and Button(
            "trace.earlier",
            _("{count:earlier step|earlier steps}", count=first),
            partial(setattr, self, "shown", self.shown + _STEPS_SHOWN),
            icon="chevron-down",
        )
        log = Scroll("trace", not steps and note(empty), *reversed(steps), earlier, grow=1)
        return Column(_seed(model), log, grow=1)


def _seed(model: LabModel) -> Widget:
    def reseed(seed: int) -> None:
        model.edit(Reseed(seed=seed))

    return labelled_row(
        _("Seed"),
        NumberField("seed", model.state.seed.value, 0, _MAX_SEED, reseed),
        Button(
            "seed.new", "", lambda: reseed(new_seed()), icon="dice-multiple", tooltip=_("New dice")
        ),
    )


def _step(model: LabModel, index: int, ply: Ply) -> Widget:
    def rows() -> Iterator[Widget]:
        show_rule = model.app.routes.show_rule
        for place, line in enumerate(narrate(ply.beats, default_ruleset())):
            weight = "action" if line.weight in ("result", "minor") else line.weight
            bare = replace(line, why=(), weight=weight)
            yield log_row(f"trace.{index}.{place}", bare, ply.before, show_rule)
            yield from (_reason(reason, show_rule) for reason in line.why)

    number = Text(_("Step {number}", number=index + 1), style=theme.LABEL, color=theme.GOLD)
    return Column(Divider(), number, *rows(), gap=theme.XS)


def _reason(reason: Reason, show_rule: ShowRule) -> Widget:
    """The rule's number is at the right, marked if it is our ruling or the ruleset's change."""
    cited, rule = reason.citation, None
    if cited:
        link = Span(cited.rule, link=partial(show_rule, cited.rule), tooltip=str(cited))
        marked = cited.origin in ("R", "ruleset")
        origin = Span(f"{cited.origin_name} " if marked else "", theme.WARNING)
        rule = Text(origin, link, style=theme.CAPTION, align="end")
    indent = Column(width=16 + 12 * reason.depth)
    return Row(
        indent, Text(reason.text, style=theme.CAPTION, grow=1), rule, gap=theme.S, align="start"
    )
