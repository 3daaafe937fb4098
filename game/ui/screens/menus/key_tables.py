"""The keyboard shortcuts of every screen, for the page that lists them."""

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.dash import Jump
from game.battle.actions.door import Door
from game.model.techniques import NO_TECHNIQUES
from game.text.names import action_name, preparation_name
from game.text.say import _
from game.ui.kit.keys import STAND_INS, key_label, on_a_mac
from game.ui.panels.action_info import TECHNIQUE_KEYS, preparation_key

KeyTable = list[tuple[tuple[str, ...], str]]
"""Each row has some keys, by their names in the kit, and what they do."""


def key_tables() -> dict[str, KeyTable]:
    """By heading."""
    others = {
        _("At the table"): _game_master_keys(),
        _("Replays"): _replay_keys(),
        _("Review"): _review_keys(),
        _("Lab"): _lab_keys(),
    }
    if not on_a_mac():
        others[_("On a small keyboard")] = _stand_ins()
    return {_("Everywhere"): _general_keys()} | _battle_keys() | others


def _stand_ins() -> KeyTable:
    singles = ("f11", "delete", "home", "end", "pageup", "pagedown")
    return [
        (tuple(STAND_INS[f"f{number}"] for number in range(1, 11)), "F1 … F10"),
        *(((STAND_INS[key],), key_label(key)) for key in singles),
    ]


def _battle_keys() -> dict[str, KeyTable]:
    preparations: KeyTable = [
        ((key,), preparation_name(each.id))
        for each in BUILT_IN_ACTIONS
        if each.prepares and (key := preparation_key(each))
    ]
    return {
        _("The board"): [
            (("left", "up", "down", "right"), _("Move the cursor")),
            (("enter",), _("Click at the cursor, or play what is previewed")),
            (("shift+left", "shift+right"), _("Pan; so does dragging")),
            (("+", "-"), _("Zoom; so does the wheel")),
            (("home",), _("The whole map, or back to the fight")),
        ],
        _("Your turn"): [
            ((",", "."), _("Previous or next target")),
            (("space",), _("Withering or decisive; skip an animation")),
            (("space",), _("Held down, hurry the animations")),
            *preparations,
            (
                (Door.listing.hotkey,),
                _("Walk up to a door and open or close it; so does a click on it"),
            ),
            ((Jump.listing.hotkey,), _("Aim a jump; routes also jump by themselves")),
            (TECHNIQUE_KEYS[:3], _("A fighter's first three techniques")),
            (TECHNIQUE_KEYS[3:5], _("Its others, and so on along the row")),
            (("1", "2", "3"), _("Answer an attack")),
            (("ctrl+z", "backspace"), _("Undo a move")),
            (("0",), _("Every action, with its rule")),
            (("f2",), _("Hints")),
            (("7", "8", "9"), _("Preview a hint")),
            (("f3",), _("Show or hide threats")),
            (("f4",), _("A fighter's sheet; so does a right click")),
            (("f5",), _("The log, or what you missed")),
            (("ctrl+p",), _("Post a turn or a round in a chat")),
            (("y",), _("Accept the computer's offer to yield")),
            (("escape",), _("Cancel, or open the menu")),
        ],
        _("Actions"): [
            ((each.listing.hotkey,), action_name(each.id, NO_TECHNIQUES))
            for each in BUILT_IN_ACTIONS
        ],
    }


def _general_keys() -> KeyTable:
    return [
        (("tab", "shift+tab"), _("Next or previous control; so do the arrows")),
        (("enter", "space"), _("Press it")),
        (("escape",), _("Go back")),
        (("pageup", "pagedown"), _("Scroll")),
        (("f1",), _("Follow the link in a tooltip")),
        (("f11",), _("Full screen")),
    ]


def _game_master_keys() -> KeyTable:
    return [
        (("f7",), _("Change anything about a fighter")),
        (("ctrl+3",), _("Bring in reinforcements")),
        (("ctrl+b",), _("Bonus dice")),
        (("f8",), _("Goals, alliances and who plays")),
        (("f9",), _("Shape the ground, drop an item or change a rule, in this very battle")),
        (("f6",), _("The computer waits until you let it go on")),
        (("ctrl+z", "ctrl+y"), _("Undo or redo, even across dice")),
    ]


def _replay_keys() -> KeyTable:
    return [
        (("space",), _("Play or pause")),
        (("left", "right"), _("One step back or on")),
        (("pageup", "pagedown"), _("One round back or on")),
        (("home", "end"), _("To the start or the end")),
        (("f",), _("Play the replay faster")),
        (("p",), _("Play from here")),
        (("v",), _("Review")),
        (("l",), _("Open this position in the lab")),
        (("ctrl+p",), _("Post a turn or a round in a chat")),
    ]


def _review_keys() -> KeyTable:
    return [
        (("left", "right"), _("One turn back or on")),
        (("home", "end"), _("To the start or the end")),
        (("1", "2", "3"), _("Costliest turns")),
        (("4", "5"), _("Worst and best dice")),
        (("s",), _("The next side's account")),
        (("t",), _("Try it again")),
        (("w",), _("Watch it")),
    ]


def _lab_keys() -> KeyTable:
    return [
        (tuple(f"ctrl+{number}" for number in range(1, 10)), _("Take up a tool")),
        (tuple(f"f{number}" for number in range(2, 11)), _("Turn to a panel")),
        (("ctrl+z", "ctrl+y"), _("Undo or redo, even across dice")),
        (("ctrl+b",), _("Bonus dice")),
        (("delete",), _("Take the chosen fighter off the board")),
        (("ctrl+n",), _("New character, from the Add tool or the Fighter tab")),
        (("ctrl+o",), _("Open a scene, a map, a scenario or a save")),
        (("ctrl+s",), _("Save as a scenario")),
        (("ctrl+shift+s",), _("Save under another name, or with other choices")),
        (("ctrl+e",), _("Export the board as a PNG")),
        (("ctrl+p",), _("Post a turn or a round in a chat")),
    ]
