"""The files that menus list: the key that settings know each by, and those that are broken."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from game.files.content.content import Content
from game.files.content.search_paths import FIGHTERS
from game.files.content.stray_files import stray_files
from game.files.io.warnings import collected_warnings
from game.files.user import library
from game.files.user.library import LibraryEntry
from game.files.user.settings import settings_key
from game.model.message import BadInput
from game.text.say import _, explain, sanitised
from game.ui.kit import Button, Column, Icon, MessageDialog, Row, Text, Widget, theme
from game.ui.kit.screen import ScreenHost


def entry_key(entry: LibraryEntry[Any]) -> str:
    return settings_key(entry.path, entry.own)


def listed_fighter_files() -> tuple[list[LibraryEntry[Content]], list[BadInput]]:
    """With their warnings, which a list shows in its own way."""
    with collected_warnings() as found:
        entries = library.fighter_files()
    return entries, found + stray_files(FIGHTERS)


def broken_file_buttons(window: ScreenHost, entries: Iterable[LibraryEntry[Any]]) -> list[Widget]:
    """A button for each, which shows its error."""

    def show(error: str) -> None:
        window.push(MessageDialog(_("This file cannot be opened"), error))

    return [
        Button(
            f"broken.{each.path.parent.name}/{each.path.name}",
            _error_summary(each.path.name, each.error),
            partial(show, explain(each.error)),
            variant="danger",
        )
        for each in entries
        if each.error
    ]


def _error_summary(file: str, error: BadInput) -> Widget:
    cause = explain(BadInput(error.cause, place=error.place))
    text_column = Column(
        Text(sanitised(file), style=theme.STRONG, lines=1),
        Text(cause, style=theme.SMALL, lines=3),
        gap=0,
        grow=1,
    )
    return Row(Icon("alert_circle_outline", color=theme.BAD), text_column)
