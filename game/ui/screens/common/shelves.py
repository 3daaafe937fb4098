"""The rulesets that the menus offer, and the user's files that are broken."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.library import LibraryEntry
from game.files.user.settings import settings_key
from game.model.message import BadInput
from game.play.match.seating import with_ruleset
from game.text.say import _, explain, sanitised, translate_name
from game.ui.kit import Button, Column, Dropdown, Icon, MessageDialog, Row, Text, Widget, theme
from game.ui.kit.screen import ScreenHost

_DEFAULT = "default"


def key_of(entry: LibraryEntry[Any]) -> str:
    return settings_key(entry.path, entry.own)


class Rulesets:
    """A key that is unknown, perhaps because its file has gone, means the default."""

    def __init__(self) -> None:
        self.listed = library.rulesets()
        self._usable = {key_of(each): each.value for each in self.listed if each.value}

    def applied(self, key: str | None, scenario: Scenario) -> Scenario:
        chosen = self._known(key)
        return scenario if chosen == _DEFAULT else with_ruleset(self._usable[chosen], scenario)

    def picker(self, key: str | None, on_change: Callable[[str], object]) -> Widget:
        names = {key: translate_name(each.name) for key, each in self._usable.items()}
        tips = {key: translate_name(each.about) or None for key, each in self._usable.items()}
        chosen = self._known(key)
        return Dropdown("ruleset", names, chosen, on_change, tips=tips, tooltip=tips[chosen])

    def _known(self, key: str | None) -> str:
        return key if key in self._usable else _DEFAULT


def broken_files(window: ScreenHost, entries: Iterable[LibraryEntry[Any]]) -> list[Widget]:
    """A button for each, which shows its error."""

    def show(error: str) -> None:
        window.push(MessageDialog(_("This file cannot be opened"), error))

    return [
        Button(
            f"broken.{each.path.parent.name}/{each.path.name}",
            _summary(each.path.name, each.error),
            partial(show, explain(each.error)),
            variant="danger",
        )
        for each in entries
        if each.error
    ]


def _summary(file: str, error: BadInput) -> Widget:
    cause = explain(BadInput(error.cause, place=error.place))
    words = Column(
        Text(sanitised(file), style=theme.STRONG, lines=1),
        Text(cause, style=theme.SMALL, lines=3),
        gap=0,
        grow=1,
    )
    return Row(Icon("alert_circle_outline", color=theme.BAD), words)
