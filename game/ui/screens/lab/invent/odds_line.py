"""The odds of the technique in the editor, in a line."""

from collections.abc import Iterator

from game.battle.ecs.events import Moved
from game.battle.lookahead.forecast import Forecast
from game.model.techniques import Technique
from game.text import names
from game.text.say import _, percent, say
from game.ui.kit import Child, Span, Text, theme
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import note
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import no_target_note


def odds_line(model: LabModel, technique: Technique) -> Child:
    action, planner = model.selected_action(), model.picker.planner
    if action is None:
        return no_target_note(model)
    if action.action_id != technique.id:
        return technique.is_passive and note(_("A passive shows in the sums under Odds and Trace."))
    plan = planner.aim(action)
    if plan.forecast is None:
        return warning(say(plan.refusal or ""))
    lines = [" · ".join(_figures(plan.forecast.about(each))) for each in plan.forecast.affected]
    spans = [
        span
        for each, line in zip(plan.forecast.affected, lines, strict=True)
        for span in (Span(f"{names.fighter_name(model.state, each)}: ", bold=True), line, "  ")
    ]
    after = _("after a dash") if len(plan.commands) > 1 else ""
    moves = [moved for branch in plan.forecast.branches for moved in branch.all(Moved)]
    if (pulls := [each for each in moves if each.how == "pulled"]) and not any(
        each.path for each in pulls
    ):
        after = _("No room for the pull: drag the target further off.")
    return bool(spans) and Text(
        *spans, Span(after, theme.MUTED), style=theme.SMALL, color=theme.GOLD, id="invent.odds"
    )


def _figures(odds: Forecast) -> Iterator[str]:
    yield _("{chance:%} to take effect", chance=odds.effect)
    if damage := odds.damage.mean(float):
        yield _("{mean:.1f} damage on average", mean=damage)
    for label, chance in ((_("Crash"), odds.crash), (_("Out"), odds.out)):
        if chance:
            yield f"{label} {percent(chance)}"
