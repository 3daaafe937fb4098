"""Short messages that expire by themselves, and never take the pointer."""

from typing import Literal

from game.ui.kit.graphics import theme
from game.ui.kit.layer import Layer
from game.ui.kit.widget import Widget, WidgetHost
from game.ui.kit.widgets.layout import Column, Panel, Row
from game.ui.kit.widgets.stack import Anchored
from game.ui.kit.widgets.text import Icon, Text

ToastKind = Literal["info", "good", "bad"]
_STYLES = {
    "info": ("information_outline", theme.GOLD),
    "good": ("check_circle_outline", theme.GOOD),
    "bad": ("alert_circle_outline", theme.BAD),
}
_MAX_SHOWN = 3


class Toasts:
    def __init__(self, window: WidgetHost) -> None:
        self.layer = Layer(window, self._view)
        self._expiry: dict[tuple[str, ToastKind], int] = {}

    def add(self, text: str, kind: ToastKind, now: int) -> None:
        self._expiry[text, kind] = now + min(12_000, 2500 + 50 * len(text))
        self._expiry = dict(list(self._expiry.items())[-_MAX_SHOWN:])
        self.layer.stale = True

    def update(self, now: int) -> int | None:
        live = {toast: until for toast, until in self._expiry.items() if until > now}
        if self.layer.stale or len(live) < len(self._expiry):
            self._expiry = live
            self.layer.rebuild()
        return min(live.values(), default=None)

    def _view(self) -> Widget:
        panels = []
        for text, kind in self._expiry:
            icon, color = _STYLES[kind]
            line = Row(Icon(icon, color=color), Text(text, lines=3))
            panels.append(Panel(line, fill=theme.WELL, border=color, padding=(12, theme.M)))
        column = Column(*panels, gap=theme.S, align="center", max_width=600)
        return Anchored(column, y="start", margin=(theme.L, 52))
