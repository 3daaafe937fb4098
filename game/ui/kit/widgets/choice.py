"""Picking one of several: a radio group, a drop-down list, tabs and a slider."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Generic, TypeVar, Unpack

from pygame import Rect, Surface

from game.ui.kit.graphics import theme
from game.ui.kit.graphics.paint import draw_box
from game.ui.kit.widget import (
    LEFT,
    Box,
    Callback,
    PixelSize,
    PointerEvent,
    TooltipContent,
    UiContext,
    Widget,
)
from game.ui.kit.widgets.button import Button
from game.ui.kit.widgets.layout import Column, Divider, Flow, Panel, Row
from game.ui.kit.widgets.scroll import Scroll
from game.ui.kit.widgets.stack import Beside
from game.ui.kit.widgets.text import Icon, Text

T = TypeVar("T")


class RadioGroup(Flow):
    """A button per option. `options` maps values to labels; each button's id is `id.value`."""

    def __init__(
        self,
        id: str,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        *,
        tips: Mapping[T, TooltipContent] | None = None,
        disabled: str | None = None,
        **box: Unpack[Box],
    ) -> None:
        buttons = (
            Button(
                f"{id}.{option}",
                label,
                partial(on_change, option),
                selected=option == value,
                disabled=disabled,
                tooltip=tips.get(option) if tips else None,
            )
            for option, label in options.items()
        )
        super().__init__(*buttons, gap=theme.XS, id=id, **box)


class Tabs(Column):
    """A strip of tabs, to put over whatever the view shows for `value`. Ids are `id.value`."""

    def __init__(
        self,
        id: str,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        **box: Unpack[Box],
    ) -> None:
        tabs = (
            _Tab(
                f"{id}.{option}",
                label,
                partial(on_change, option),
                variant="quiet",
                selected=option == value,
            )
            for option, label in options.items()
        )
        super().__init__(Flow(*tabs, gap=0), Divider(), gap=0, id=id, **box)


class _Tab(Button):
    def draw(self, ui: UiContext, surface: Surface) -> None:
        if self.selected:
            rect, thick = self.rect, ui.px(3)
            draw_box(surface, Rect(rect.x, rect.bottom - thick, rect.w, thick), theme.GOLD)
        else:
            super().draw(ui, surface)


class _OptionList(Scroll):
    """A letter goes to the next option that starts with it, and Home and End to the ends."""

    def __init__(self, labels: Mapping[str, str], rows: Iterable[Widget]) -> None:
        super().__init__("options", *rows, gap=0)
        self._labels = labels

    def handle_key(self, ui: UiContext, key: str) -> bool:
        ids = list(self._labels)
        after = ids.index(ui.focus) + 1 if ui.focus in ids else 0
        found = {"home": ids[:1], "end": ids[-1:]}.get(key) or [
            id for id in ids[after:] + ids[:after] if self._labels[id][:1].lower() == key
        ]
        if found:
            ui.move_focus(found[0])
            ui.reveal(found[0])
        return bool(found) or super().handle_key(ui, key)


class Dropdown(Button, Generic[T]):
    """The chosen option, which opens a list of them all. Their ids are `id.value`."""

    def __init__(
        self,
        id: str,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        *,
        tips: Mapping[T, TooltipContent] | None = None,
        disabled: str | None = None,
        placeholder: str = "…",
        **box: Unpack[Box],
    ) -> None:
        ink = theme.DISABLED if disabled else theme.TEXT
        chosen = Text(options.get(value, placeholder), color=ink, lines=1, grow=1)
        face = Row(chosen, Icon("chevron_down", color=theme.MUTED), gap=theme.S, min_height=22)
        super().__init__(id, face, disabled=disabled, **box)
        self.options, self.value, self.tips = options, value, tips or {}
        self.on_change = on_change

    def press(self, ui: UiContext) -> None:
        if self.disabled:
            super().press(ui)
        else:
            ui.window.open_popup(partial(self._list, ui), focus=f"{self.id}.{self.value}")

    def _list(self, ui: UiContext, close: Callback) -> Widget:
        def choose(option: T) -> None:
            close()
            self.on_change(option)

        rows = (
            Button(
                f"{self.id}.{option}",
                Row(
                    Text(label, color=theme.GOLD if option == self.value else None, grow=1),
                    option == self.value and Icon("check", 18, theme.GOLD),
                ),
                partial(choose, option),
                variant="quiet",
                tooltip=self.tips.get(option),
            )
            for option, label in self.options.items()
        )
        panel = Panel(
            _OptionList({f"{self.id}.{key}": label for key, label in self.options.items()}, rows),
            border=theme.DISABLED,
            padding=theme.S,
            min_width=min(480, self.rect.w / ui.window.scale),
            max_width=480,
            max_height=340,
        )
        return Beside(panel, self.rect)


class Slider(Widget):
    """A whole number from `low` to `high`, dragged or moved with the left and right keys."""

    blocks_pointer = True
    focusable = True

    def __init__(
        self,
        id: str,
        value: int,
        low: int,
        high: int,
        on_change: Callable[[int], object],
        *,
        step: int = 1,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(id=id, **box)
        self.value, self.low, self.high, self.step = value, low, high, step
        self.on_change = on_change

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return min(limit, ui.px(180)), ui.px(theme.CONTROL_HEIGHT)

    def min_content_width(self, ui: UiContext) -> int:
        return ui.px(72)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        track = self._track(ui)
        share = min(1, max(0, (self.value - self.low) / max(1, self.high - self.low)))
        done = Rect(track.topleft, (round(track.w * share), track.h))
        knob = Rect(0, 0, ui.px(16), ui.px(16))
        knob.center = done.midright
        lit = theme.FOCUS if self.key in (ui.hover, ui.held) else theme.GOLD
        for rect, color in ((track, theme.LINE), (done, theme.GOLD), (knob, lit)):
            draw_box(surface, rect, color, radius=rect.h)

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        if event.kind in ("press", "drag") and event.button == LEFT:
            track = self._track(ui)
            along = (event.position[0] - track.x) / max(1, track.w) * (self.high - self.low)
            self._set(ui, self.low + round(along / self.step) * self.step)
        return False

    def handle_key(self, ui: UiContext, key: str) -> bool:
        values = {"left": self.value - self.step, "right": self.value + self.step}
        values |= {"home": self.low, "end": self.high}
        if key in values:
            self._set(ui, values[key])
        return key in values

    def _set(self, ui: UiContext, value: int) -> None:
        value = min(max(value, self.low), self.high)
        if value != self.value:
            ui.call(self.on_change, value)

    def _track(self, ui: UiContext) -> Rect:
        return self.rect.inflate(-ui.px(24), ui.px(4) - self.rect.h)
