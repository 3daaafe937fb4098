"""The page of keys."""

from itertools import groupby
from typing import Unpack

from game.text.say import _
from game.ui.kit import CardGrid, Column, Flow, KeyCap, Row, Scroll, Text, Widget, theme
from game.ui.kit.widget import Box
from game.ui.screens.battle.keys import KeyTable, battle_keys
from game.ui.screens.common.page import MenuPage, section

_LONG_TABLE = 16


def _general_keys() -> KeyTable:
    return [
        (("tab", "shift+tab"), _("Next or previous control; so do the arrows")),
        (("enter", "space"), _("Press it")),
        (("escape",), _("Go back")),
        (("pageup", "pagedown"), _("Scroll")),
        (("f1",), _("Follow the link in a tooltip")),
        (("f11",), _("Full screen")),
    ]


def _replay_keys() -> KeyTable:
    return [
        (("space",), _("Play or pause")),
        (("left", "right"), _("One step back or on")),
        (("pageup", "pagedown"), _("One round back or on")),
        (("home", "end"), _("To the start or the end")),
        (("f",), _("Play the replay faster")),
        (("p",), _("Play from here")),
        (("l",), _("Open this position in the lab")),
    ]


def _lab_keys() -> KeyTable:
    return [
        (tuple(f"ctrl+{number}" for number in range(1, 7)), _("Take up a tool")),
        (tuple(f"f{number}" for number in range(2, 9)), _("Turn to a panel")),
        (("ctrl+z", "ctrl+y"), _("Undo or redo, even across dice")),
        (("delete",), _("Take the chosen fighter off the board")),
        (("ctrl+o",), _("Open a scene, a map, a scenario or a save")),
        (("ctrl+s",), _("Save as a scenario")),
        (("ctrl+e",), _("Export the board as a PNG")),
    ]


def key_tables() -> dict[str, KeyTable]:
    others = {_("Replays"): _replay_keys(), _("Lab"): _lab_keys()}
    return {_("Everywhere"): _general_keys()} | battle_keys() | others


class KeysScreen(MenuPage):
    first_focus = "back"

    def view(self) -> Widget:
        rows: list[Widget] = []
        for long, tables in groupby(key_tables().items(), lambda each: len(each[1]) >= _LONG_TABLE):
            if long:
                rows += (section(title, _in_columns(table)) for title, table in tables)
            else:
                listed = (section(title, _listed(table)) for title, table in tables)
                rows.append(CardGrid(*listed, cell_width=380, gap=12))
        return self.page(_("Keys"), Scroll("keys", *rows, gap=12, grow=1))


def _listed(table: KeyTable) -> Widget:
    return Column(*(_line(*each, width=140) for each in table), gap=theme.S)


def _in_columns(table: KeyTable) -> Widget:
    return CardGrid(*(_line(*each, min_width=24) for each in table), cell_width=180, gap=theme.S)


def _line(keys: tuple[str, ...], meaning: str, **box: Unpack[Box]) -> Widget:
    caps = Flow(*(KeyCap(key, theme.TEXT) for key in keys), gap=theme.XS, **box)
    return Row(caps, Text(meaning, style=theme.SMALL, grow=1))
