"""The page of keys."""

from game.ui.kit import Cards, Column, Flow, KeyCap, Row, Scroll, Text, Widget, theme
from game.ui.screens.battle.keys import KeyTable, battle_keys
from game.ui.screens.parts.page import MenuPage, section
from game.words.say import _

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


class KeysScreen(MenuPage):
    first_focus = "back"

    def view(self) -> Widget:
        tables = {_("Everywhere"): _general_keys()} | battle_keys()
        short = (
            section(title, Column(*(_line(*each, 130) for each in table), gap=theme.S))
            for title, table in tables.items()
            if len(table) < _LONG_TABLE
        )
        long = (
            section(
                title, Cards(*(_line(*each, 24) for each in table), cell_width=180, gap=theme.S)
            )
            for title, table in tables.items()
            if len(table) >= _LONG_TABLE
        )
        note = Text(_("In replays and in the lab, each button shows its key."), style=theme.CAPTION)
        body = Scroll("keys", Cards(*short, cell_width=380, gap=12), *long, note, gap=12, grow=1)
        return self.page(_("Keys"), body)


def _line(keys: tuple[str, ...], meaning: str, width: float) -> Widget:
    caps = Flow(*(KeyCap(key, theme.TEXT) for key in keys), gap=theme.XS, min_width=width)
    return Row(caps, Text(meaning, style=theme.SMALL, grow=1))
