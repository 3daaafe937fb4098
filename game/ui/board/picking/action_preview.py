"""An action as the board and the forecast panel show it before it is played."""

from collections.abc import Callable, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from game.battle.commands.action import Action, ActionSpec, Choices
from game.battle.commands.command import Target
from game.model.grid import Square
from game.model.message import Message
from game.ui.board.picking.planner import KIND, Plan, Planner
from game.ui.board.picking.turn_options import Lead


class ActionPreview(Struct, frozen=True):
    """An action as it is previewed. It has a plan for each kind, or none if it lacks a target."""

    action: ActionSpec
    target: Target | None = None
    plans: Mapping[str, Plan] = {}
    choices: Choices = field(default_factory=dict)
    refusal: Message | None = None
    preparations: tuple[ActionSpec, ...] = ()

    @property
    def target_id(self) -> str | None:
        return self.target if isinstance(self.target, str) else None


def preview_of(
    planner: Planner,
    form: Action,
    *,
    lead: Lead,
    via: Square | None,
    offers: Callable[[ActionSpec], bool],
    preparation: ActionSpec | None,
) -> ActionPreview:
    """After the `lead`, and with a dash to `via` if it can be taken from there."""
    later, action, target = planner.after(lead), planner.spec_of(form), form.aim
    if later.active != planner.active:  # A fire on the way has put it out.
        return ActionPreview(action, target, {"": planner.plan((*lead, form))})
    preparing = later.actions if action.aims_at_fighter and action.has_attack_roll else ()
    preparations = {
        each: each.aimed(target) for each in preparing if each.prepares and offers(each)
    }
    first = preparations.get(preparation) if preparation else None
    choices = later.choices(action, target)
    forms = {kind: replace(form, **{KIND: kind}) for kind in choices.get(KIND, ())}
    plans = {
        kind: _led_by(planner, lead, later.aim(each, via, first))
        for kind, each in (forms or {"": form}).items()
    }
    refusals = [plan.refusal for plan in plans.values()]
    refusal = refusals[0] if all(refusals) else None
    possible = tuple(
        each
        for each, command in preparations.items()
        if command in later.lead_up(form, via, command)
    )
    others = {name: values for name, values in choices.items() if name != KIND}
    return ActionPreview(action, target, plans, others, refusal, possible)


def _led_by(planner: Planner, lead: Lead, plan: Plan) -> Plan:
    return planner.plan((*lead, *plan.commands)) if lead and not plan.refusal else plan
