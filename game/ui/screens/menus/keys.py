"""The page that lists the keyboard shortcuts."""

from itertools import groupby
from typing import Unpack

from game.text.say import _
from game.ui.kit import CardGrid, Column, Flow, KeyCap, Row, Scroll, Text, Widget, theme
from game.ui.kit.widget import Box
from game.ui.screens.common.page import MenuPage, section
from game.ui.screens.menus.key_tables import KeyTable, key_tables

_LONG_TABLE = 16
"""A table with this many rows gets the page's whole width."""
_SHORT_MEANING = 24


class KeysScreen(MenuPage):
    first_focus = "back"

    def view(self) -> Widget:
        rows: list[Widget] = []
        for long, tables in groupby(key_tables().items(), lambda each: len(each[1]) >= _LONG_TABLE):
            if long:
                rows += (section(title, _in_columns(table)) for title, table in tables)
            else:
                sections = (section(title, _in_one_column(table)) for title, table in tables)
                rows.append(CardGrid(*sections, cell_width=380, gap=12))
        return self.page(_("Keys"), Scroll("keys", *rows, gap=12, grow=1))


def _in_one_column(table: KeyTable) -> Widget:
    return Column(*(_line(*each, width=140) for each in table), gap=theme.S)


def _in_columns(table: KeyTable) -> Widget:
    width = 280 if any(len(meaning) > _SHORT_MEANING for _keys, meaning in table) else 180
    return CardGrid(*(_line(*each, min_width=24) for each in table), cell_width=width, gap=theme.S)


def _line(keys: tuple[str, ...], meaning: str, **box: Unpack[Box]) -> Widget:
    caps = Flow(*(KeyCap(key, theme.TEXT) for key in keys), gap=theme.XS, **box)
    return Row(caps, Text(meaning, style=theme.SMALL, grow=1))
