"""Short messages that come and go by themselves, and never take the pointer."""

from typing import Literal

from game.ui.kit import theme
from game.ui.kit.layer import Layer
from game.ui.kit.layout import Column, Panel, Row
from game.ui.kit.stack import Anchored
from game.ui.kit.text import Icon, Text
from game.ui.kit.widget import Widget, WidgetHost

Tone = Literal["info", "good", "bad"]
_LOOKS = {
    "info": ("information_outline", theme.GOLD),
    "good": ("check_circle_outline", theme.GOOD),
    "bad": ("alert_circle_outline", theme.BAD),
}
_MOST = 3


class Toasts:
    def __init__(self, window: WidgetHost) -> None:
        self.layer = Layer(window, self._view)
        self._until: dict[tuple[str, Tone], int] = {}

    def add(self, text: str, tone: Tone, now: int) -> None:
        self._until[text, tone] = now + min(12_000, 2500 + 50 * len(text))
        self._until = dict(list(self._until.items())[-_MOST:])
        self.layer.stale = True

    def update(self, now: int) -> int | None:
        live = {toast: until for toast, until in self._until.items() if until > now}
        if self.layer.stale or len(live) < len(self._until):
            self._until = live
            self.layer.rebuild()
        return min(live.values(), default=None)

    def _view(self) -> Widget:
        panels = []
        for text, tone in self._until:
            icon, color = _LOOKS[tone]
            line = Row(Icon(icon, color=color), Text(text, lines=3))
            panels.append(Panel(line, fill=theme.WELL, border=color, padding=(12, theme.M)))
        column = Column(*panels, gap=theme.S, align="center", max_width=600)
        return Anchored(column, y="start", margin=(theme.L, 52))
