"""The keys of a battle, for the page that lists them."""

from game.battle.actions import BUILT_IN_ACTIONS
from game.text.names import action_name
from game.text.say import _

KeyTable = list[tuple[tuple[str, ...], str]]


def battle_keys() -> dict[str, KeyTable]:
    """By heading: the keys, by their names in the kit, and what they do."""
    first: KeyTable = [
        ((f"shift+{each.listing.hotkey}",), _("{action} first", action=action_name(each.id)))
        for each in BUILT_IN_ACTIONS
        if each.prepares
    ]
    return {
        _("The board"): [
            (("left", "up", "down", "right"), _("Move the cursor")),
            (("enter",), _("Click at the cursor, or play what is previewed")),
            (("shift+left", "shift+right"), _("Pan; so does dragging")),
            (("+", "-"), _("Zoom; so does the wheel")),
            (("home",), _("Fit the board to the window")),
        ],
        _("Your turn"): [
            ((",", "."), _("Previous or next target")),
            (("space",), _("Withering or decisive; skip an animation")),
            *first,
            (("1", "2", "3"), _("Answer an attack")),
            (("ctrl+z", "backspace"), _("Undo a move")),
            (("0",), _("Every action, with its rule")),
            (("f2",), _("Hints")),
            (("7", "8", "9"), _("Preview a hint")),
            (("f3",), _("Show or hide threats")),
            (("f4",), _("A fighter's sheet; so does a right click")),
            (("f5",), _("The log, or what you missed")),
            (("escape",), _("Cancel, or open the menu")),
        ],
        _("Actions"): [((each.listing.hotkey,), action_name(each.id)) for each in BUILT_IN_ACTIONS],
    }
