"""What the action bar and the action list both show: order, keys, cost and readiness."""

from collections.abc import Iterable

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.end import End
from game.battle.commands.action import ActionSpec
from game.model.message import message
from game.text import names
from game.text.say import _
from game.ui.board.picking.picker import Picker
from game.ui.board.picking.readiness import Readiness
from game.ui.kit import Child, Text, theme

GROUPS = ("attack", "maneuver", "technique", "move", "grapple", "other")
TECHNIQUE_KEYS = ("4", "5", "6", *(f"shift+{letter}" for letter in "qwertyuio"))
"""For a fighter's techniques, in their order."""

_BUILT_IN = frozenset(BUILT_IN_ACTIONS)
_BUILT_IN_KEYS = frozenset(action.listing.hotkey for action in BUILT_IN_ACTIONS)


def is_technique(action: ActionSpec) -> bool:
    return action not in _BUILT_IN


def listed_actions(picker: Picker) -> list[ActionSpec]:
    """By group."""
    actions = (action for action in picker.planner.actions if action.command is not End)
    return sorted(actions, key=lambda action: GROUPS.index(action.listing.group))


def action_keys(actions: Iterable[ActionSpec]) -> dict[ActionSpec, str]:
    """A technique with no key of its own, or with one that is taken, gets the next spare one."""
    keys: dict[ActionSpec, str] = {}
    keyless = []
    for action in actions:
        key = action.listing.hotkey
        if is_technique(action) and (not key or key in _BUILT_IN_KEYS or key in keys.values()):
            keyless.append(action)
        else:
            keys[action] = key
    spare = [key for key in TECHNIQUE_KEYS if key not in keys.values()]
    return keys | dict(zip(keyless, spare, strict=False))


def preparation_key(action: ActionSpec) -> str | None:
    """The key that has it played before each attack."""
    return None if is_technique(action) else f"shift+{action.listing.hotkey}"


def readiness(picker: Picker, action: ActionSpec) -> Readiness:
    if not picker.enabled:
        return Readiness("never", message("picker.not_yours"))
    return picker.planner.readiness(action, picker.target_id)


def text_color(ready: Readiness) -> theme.Color:
    return theme.DISABLED if ready.when == "never" else theme.TEXT


def cost_of(picker: Picker, action: ActionSpec) -> str:
    with picker.owner.battle.opened() as world:
        active = world.order.active
        return names.cost_name(action.cost_for(world[active]) if active else action.cost)


def dash_note(ready: Readiness) -> Child:
    words = _("Possible after a dash, which the preview includes")
    return ready.when == "after_a_dash" and Text(words, style=theme.SMALL, color=theme.LINK)
