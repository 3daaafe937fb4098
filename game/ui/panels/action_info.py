"""What the action bar and the action list both show: order, cost and readiness."""

from game.battle.actions.end import End
from game.battle.commands.action import ActionSpec
from game.model.message import message
from game.text import names
from game.text.say import _
from game.ui.board.picker import Picker
from game.ui.board.planner import Readiness
from game.ui.kit import Child, Text, theme

GROUPS = ("attack", "maneuver", "move", "grapple", "other")


def listed_actions(picker: Picker) -> list[ActionSpec]:
    """By group."""
    actions = (action for action in picker.planner.actions if action.command is not End)
    return sorted(actions, key=lambda action: GROUPS.index(action.listing.group))


def major_actions(picker: Picker) -> list[ActionSpec]:
    return [action for action in listed_actions(picker) if action.listing.group in GROUPS[:2]]


def minor_actions(picker: Picker) -> list[ActionSpec]:
    return [action for action in listed_actions(picker) if action.listing.group not in GROUPS[:2]]


def readiness(picker: Picker, action: ActionSpec) -> Readiness:
    if not picker.enabled:
        return Readiness("never", message("picker.not_yours"))
    return picker.planner.readiness(action, picker.target)


def text_color(ready: Readiness) -> theme.Color:
    return theme.DISABLED if ready.when == "never" else theme.TEXT


def cost_of(picker: Picker, action: ActionSpec) -> str:
    with picker.owner.battle.opened() as world:
        active = world.order.active
        return names.cost_name(action.cost_for(world[active]) if active else action.cost)


def dash_note(ready: Readiness) -> Child:
    words = _("Possible after a dash, which the preview includes")
    return ready.when == "after_a_dash" and Text(words, style=theme.SMALL, color=theme.LINK)
