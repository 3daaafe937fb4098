"""The trace: every step, with each term of each pool, the dice, and the rule behind each line."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.edits import Reseed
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
from game.ui.panels.log import line_row
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import line, note

_STEPS_SHOWN = 40
_LARGEST_SEED = 10**9


class TracePanel:
    """The latest step is first."""

    def __init__(self, bench: LabModel) -> None:
        self.bench, self.shown = bench, _STEPS_SHOWN

    def widget(self) -> Widget:
        bench, history = self.bench, self.bench.session.history
        first = max(0, len(history) - self.shown)
        steps = [
            Cached(
                ("step", index, ply.before.seed, repr(ply.command), id(ply)),
                partial(_step, bench, index, ply),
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
        story = Scroll("trace", not steps and note(empty), *reversed(steps), earlier, grow=1)
        return Column(_seed(bench), story, grow=1)


def _seed(bench: LabModel) -> Widget:
    def reseed(seed: int) -> None:
        bench.edit(Reseed(seed=seed))

    return line(
        _("Seed"),
        NumberField("seed", bench.state.seed.value, 0, _LARGEST_SEED, reseed),
        Button(
            "seed.new", "", lambda: reseed(new_seed()), icon="dice-multiple", tooltip=_("New dice")
        ),
    )


def _step(bench: LabModel, index: int, ply: Ply) -> Widget:
    def rows() -> Iterator[Widget]:
        show_rule = bench.app.show_rule
        for place, told in enumerate(narrate(ply.beats)):
            weight = "action" if told.weight in ("result", "minor") else told.weight
            bare = replace(told, why=(), weight=weight)
            yield line_row(f"trace.{index}.{place}", bare, ply.before, show_rule)
            yield from (_reason(reason, show_rule) for reason in told.why)

    number = Text(_("Step {number}", number=index + 1), style=theme.LABEL, color=theme.GOLD)
    return Column(Divider(), number, *rows(), gap=theme.XS)


def _reason(reason: Reason, show_rule: ShowRule) -> Widget:
    """The rule's number is at the right, and a ruling of ours is marked."""
    cited, rule = reason.citation, None
    if cited:
        link = Span(cited.rule, link=partial(show_rule, cited.rule), tooltip=str(cited))
        ours = Span(f"{cited.origin_name} " if cited.origin == "R" else "", theme.WARNING)
        rule = Text(ours, link, style=theme.CAPTION, align="end")
    indent = Column(width=16 + 12 * reason.depth)
    return Row(
        indent, Text(reason.text, style=theme.CAPTION, grow=1), rule, gap=theme.S, align="start"
    )
