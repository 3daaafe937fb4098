"""The Odds tab: the forecast of an action, a reaction to choose, or what just happened."""

from collections.abc import Iterator

from game.battle.edits import SetRules
from game.play.lab.rule_changes import change_phrases
from game.play.match.match import Ply
from game.text import names
from game.text.goals import result_sentence
from game.text.narration import narrate
from game.text.say import _
from game.ui.kit import Button, Cached, Child, Column, Divider, Flow, Scroll, Text, Widget, theme
from game.ui.panels.forecast import forecast_panel
from game.ui.panels.log import log_row
from game.ui.panels.reaction import reaction_panel
from game.ui.panels.turn import out_of_turn, turn_card
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.editing.bonus import BonusPanel
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import fresh_turn_button, no_target_note


def odds_panel(model: LabModel, bonus: BonusPanel, compact: bool) -> Widget:
    picker, state, show_rule = model.picker, model.state, model.app.routes.show_rule
    if state.pending and picker.accepts_input:
        target = names.fighter_name(state, state.pending.target)
        return reaction_panel(picker, target, show_rule, bonus.widget(compact))
    if preview := picker.preview():
        again = fresh_turn_button(model) if preview.refusal else None
        panel = forecast_panel(picker, preview, show_rule)
        return Column(panel, again, bonus.widget(compact), gap=theme.S, grow=1)
    if model.board.playback.busy:
        skip = Button("skip", _("Skip"), model.board.playback.skip, icon="fast-forward")
        return Column(skip, grow=1)
    rest = Cached(("rest", picker.planner), lambda: Column(*_idle_rows(model), gap=6))
    return Scroll("odds.rest", rest, grow=1)


def _idle_rows(model: LabModel) -> Iterator[Child]:
    state, planner, history = model.state, model.picker.planner, model.session.history
    if history:
        yield heading(_("The last step"))
        ply = history[-1]
        yield Column(*_step_rows(model, ply), gap=1)
        rolled = ply.rolled and model.session.last_choice == len(history) - 1
        yield Flow(
            model.session.can_undo
            and Button("last.undo", _("Take it back"), model.undo, icon="undo", grow=1),
            rolled
            and Button(
                "last.again", _("Roll again"), model.roll_again, icon="dice-multiple", grow=1
            ),
        )
        yield Divider()
    if state.result:
        yield Text(result_sentence(state.result, state), style=theme.STRONG, color=theme.GOLD)
    yield from turn_card(planner, state, model.app.routes.show_rule)
    yield fresh_turn_button(model)
    yield from out_of_turn(planner, [each.id for each in state.fighters], model.play)
    if not model.targets:
        yield no_target_note(model)
    else:
        yield note(_("Point at an enemy, or pick an action below, to see its exact odds."))


def _step_rows(model: LabModel, ply: Ply) -> Iterator[Widget]:
    """The log has a changed rule by its key, as a file does. Here it is in words."""
    if isinstance(ply.command, SetRules) and not ply.command.name:
        yield from (Text(each, style=theme.SMALL) for each in change_phrases(ply.command.change))
        return
    for index, line in enumerate(narrate(ply.beats)):
        yield log_row(f"last.{index}", line, ply.before, model.app.routes.show_rule)
