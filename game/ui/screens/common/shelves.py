"""The rulesets that the menus offer, and the user's files that are broken."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.library import Listed
from game.files.user.settings import remembered_as
from game.model.message import BadInput
from game.play.match.seating import under
from game.text.say import _, explain, harmless, named
from game.ui.kit import Button, Column, Dropdown, Icon, Notice, Row, Text, Widget, theme
from game.ui.kit.window import Window

_DEFAULT = "default"


def key_of(entry: Listed[Any]) -> str:
    return remembered_as(entry.path, entry.own)


class Rulesets:
    """A key that is unknown, perhaps because its file has gone, means the default."""

    def __init__(self) -> None:
        self.listed = library.rulesets()
        self._usable = {key_of(each): each.value for each in self.listed if each.value}

    def applied(self, key: str | None, scenario: Scenario) -> Scenario:
        chosen = self._known(key)
        return scenario if chosen == _DEFAULT else under(self._usable[chosen], scenario)

    def picker(self, key: str | None, on_change: Callable[[str], object]) -> Widget:
        names = {key: named(each.name) for key, each in self._usable.items()}
        tips = {key: named(each.about) or None for key, each in self._usable.items()}
        chosen = self._known(key)
        return Dropdown("ruleset", names, chosen, on_change, tips=tips, tooltip=tips[chosen])

    def _known(self, key: str | None) -> str:
        return key if key in self._usable else _DEFAULT


def broken_files(window: Window, entries: Iterable[Listed[Any]]) -> list[Widget]:
    """A button for each, which shows its error."""

    def show(error: str) -> None:
        window.push(Notice(_("This file cannot be opened"), error))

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
        Text(harmless(file), style=theme.STRONG, lines=1),
        Text(cause, style=theme.SMALL, lines=3),
        gap=0,
        grow=1,
    )
    return Row(Icon("alert_circle_outline", color=theme.BAD), words)
