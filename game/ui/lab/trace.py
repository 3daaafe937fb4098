"""The trace: every step, with each term of each pool, the dice, and the rule behind each line."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.edits import Reseed
from game.play.match import Ply, new_seed
from game.ui.kit import Button, Cached, Column, Divider, Number, Scroll, Text, Widget, theme
from game.ui.lab.bench import Bench
from game.ui.lab.parts import line, note
from game.ui.panels.explain import reasons
from game.ui.panels.log import line_row
from game.words.narration import narrate
from game.words.say import _

_STEPS_SHOWN = 40
_LARGEST_SEED = 10**9


def trace_panel(bench: Bench) -> Widget:
    history = bench.session.history
    first = max(0, len(history) - _STEPS_SHOWN)
    steps: list[Widget] = [
        Cached(
            ("step", index, repr(ply.command), ply.before.seed, id(ply)),
            partial(_step, bench, index, ply),
        )
        for index, ply in enumerate(history[first:], first)
    ]
    empty = note(_("Nothing has been played yet. Each roll will be explained here, term by term."))
    earlier = first > 0 and note(_("{count:earlier step|earlier steps}", count=first))
    return Column(
        _seed(bench), Scroll("trace", earlier, *(steps or [empty]), stick=True, grow=1), grow=1
    )


def _seed(bench: Bench) -> Widget:
    def reseed(seed: int) -> None:
        bench.edit(Reseed(seed=seed))

    return line(
        _("Seed"),
        Number("seed", bench.state.seed.value, 0, _LARGEST_SEED, reseed),
        Button(
            "seed.new", "", lambda: reseed(new_seed()), icon="dice-multiple", tooltip=_("New dice")
        ),
    )


def _step(bench: Bench, index: int, ply: Ply) -> Widget:
    def rows() -> Iterator[Widget]:
        show_rule = bench.app.show_rule
        for place, told in enumerate(narrate(ply.beats)):
            yield line_row(f"trace.{index}.{place}", replace(told, why=()), ply.before, show_rule)
            if told.why:
                yield Column(reasons(told.why, show_rule), padding=(20, 0))

    number = Text(_("Step {number}", number=index + 1), style=theme.LABEL, color=theme.GOLD)
    return Column(Divider(), number, *rows(), gap=theme.XS)
