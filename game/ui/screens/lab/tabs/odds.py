"""The panel for playing: the forecast of an action, a reaction to choose, or what just happened."""

from collections.abc import Iterator

from game.battle.ecs.events import Rolled
from game.text import names
from game.text.narration import narrate
from game.text.say import _
from game.ui.kit import Button, Cached, Child, Column, Divider, Flow, Scroll, Text, Widget, theme
from game.ui.panels.actions import other_actions
from game.ui.panels.forecast import forecast_panel
from game.ui.panels.log import line_row
from game.ui.panels.reaction import reaction_panel
from game.ui.panels.turn import out_of_turn, turn_card
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import fresh_turn, heading, needs_two, note


def odds_panel(bench: LabModel) -> Widget:
    picker, state, show_rule = bench.picker, bench.state, bench.app.show_rule
    if state.pending and picker.live:
        return reaction_panel(picker, names.fighter_name(state, state.pending.target), show_rule)
    if offer := picker.offer():
        again = fresh_turn(bench) if offer.refusal else None
        return Column(forecast_panel(picker, offer, show_rule), again, grow=1)
    if bench.board.playback.busy:
        skip = Button("skip", _("Skip"), bench.board.playback.skip, icon="fast-forward")
        return Column(skip, grow=1)
    rest = Cached(("rest", picker.planner), lambda: Column(*_at_rest(bench), gap=6))
    return Scroll("odds.rest", rest, grow=1)


def _at_rest(bench: LabModel) -> Iterator[Child]:
    state, planner, history = bench.state, bench.picker.planner, bench.session.history
    if history:
        yield heading(_("The last step"))
        ply = history[-1]
        rows = (
            line_row(f"last.{index}", line, ply.before, bench.app.show_rule)
            for index, line in enumerate(narrate(ply.beats))
        )
        yield Column(*rows, gap=1)
        rolled = any(isinstance(beat.event, Rolled) for beat in ply.beats)
        yield Flow(
            Button("last.undo", _("Take it back"), bench.undo, icon="undo", grow=1),
            rolled
            and Button(
                "last.again", _("Roll again"), bench.roll_again, icon="dice-multiple", grow=1
            ),
        )
        yield Divider()
    if state.result:
        yield Text(names.result_sentence(state.result, state), style=theme.STRONG, color=theme.GOLD)
    yield from turn_card(planner, state, bench.app.show_rule)
    yield fresh_turn(bench)
    yield other_actions(bench.picker) if planner.active else None
    yield from out_of_turn(planner, state.sides, bench.play)
    if not bench.targets:
        yield needs_two(bench)
    else:
        yield note(_("Point at an enemy, or pick an action below, to see its exact odds."))
