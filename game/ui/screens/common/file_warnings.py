"""Warnings about files: a button for each file in a list, and toasts when one is opened."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from game.model.message import BadInput
from game.text.say import _, explain, sanitised
from game.ui.kit import Button, Column, Icon, Row, Screen, Text, Widget, dialog, theme
from game.ui.kit.screen import ScreenHost

_MAX_TOASTS = 3


class WarningToasts:
    """Each is shown once until the game closes, however often its file is read."""

    def __init__(self, window: ScreenHost) -> None:
        self._window = window
        self._shown: set[str] = set()

    def show(self, found: Sequence[BadInput]) -> None:
        new = {text: each for each in found if (text := explain(each)) not in self._shown}
        self._shown.update(new)
        lines = [f"{_file_name(each)}: {_without_file(each)}" for each in new.values()]
        if len(lines) > _MAX_TOASTS:
            rest = _(
                "{count} more warnings. With the file in your data folder, Skirmish lists them.",
                count=len(lines) - _MAX_TOASTS + 1,
            )
            lines[_MAX_TOASTS - 1 :] = [rest]
        for line in lines:
            self._window.toast(line)


class WarningsDialog(Screen):
    overlay = True
    first_focus = "notice.ok"

    def __init__(self, file: str, lines: Sequence[str]) -> None:
        self._file, self._lines = file, lines

    def view(self) -> Widget:
        rows = (Row(_icon(), Text(line, grow=1), align="start") for line in self._lines)
        return dialog(
            _("Warnings"),
            Text(sanitised(self._file), style=theme.CAPTION),
            *rows,
            buttons=[Button("notice.ok", "OK", self.close, variant="primary", min_width=80)],
            width=620,
        )


def warning_buttons(window: ScreenHost, found: Iterable[BadInput]) -> list[Widget]:
    """A button for each file, which shows all of its warnings."""
    by_file: dict[Path, dict[str, None]] = {}
    for each in found:
        by_file.setdefault(Path(each.file or ""), {})[_without_file(each)] = None
    return [_button(window, path, list(lines)) for path, lines in by_file.items()]


def _button(window: ScreenHost, path: Path, lines: Sequence[str]) -> Widget:
    count = _("{count:warning|warnings}", count=len(lines))
    text_column = Column(
        Text(sanitised(path.name), style=theme.STRONG, lines=1),
        Text(count if len(lines) > 1 else lines[0], style=theme.SMALL, lines=3),
        gap=0,
        grow=1,
    )
    return Button(
        f"warnings.{path.parent.name}/{path.name}",
        Row(_icon(), text_column),
        partial(window.push, WarningsDialog(str(path), lines)),
    )


def _icon() -> Widget:
    return Icon("alert", color=theme.WARNING)


def _file_name(warning: BadInput) -> str:
    return sanitised(Path(warning.file or "").name)


def _without_file(warning: BadInput) -> str:
    return explain(BadInput(warning.cause, place=warning.place))
