"""Buttons, and the small controls that are pressed like them."""

from collections.abc import Callable
from typing import Literal, Unpack

from pygame import Rect, Surface

from game.ui.kit.graphics import theme
from game.ui.kit.graphics.fonts import text_width
from game.ui.kit.graphics.paint import draw_box, draw_icon, draw_label
from game.ui.kit.graphics.theme import Color, mix
from game.ui.kit.keys import key_label
from game.ui.kit.widget import (
    LEFT,
    Align,
    Box,
    Callback,
    NamedBox,
    Padding,
    PixelSize,
    PointerEvent,
    TooltipContent,
    UiContext,
    Widget,
    Wrapper,
)
from game.ui.kit.widgets.layout import Column, Row
from game.ui.kit.widgets.text import Icon, Text

Variant = Literal["normal", "primary", "quiet", "danger"]

_STYLES: dict[Variant, tuple[Color | None, Color | None, Color]] = {
    "normal": (theme.RAISED, theme.LINE, theme.TEXT),
    "primary": (theme.GOLD, None, theme.ON_GOLD),
    "quiet": (None, None, theme.TEXT),
    "danger": ((66, 38, 40), (128, 62, 58), (255, 190, 180)),
}
_SELECTED = theme.GOLD_SHADE, theme.GOLD, theme.GOLD
_KEY_STYLE = theme.Style("bold", 12)


class KeyCap(Widget):
    """A key, drawn as a small cap."""

    def __init__(self, key: str, color: Color = theme.MUTED, **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self.label, self.color = key_label(key), color

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        width = text_width(self.label, _KEY_STYLE.face, ui.px(_KEY_STYLE.size))
        return max(ui.px(18), width + ui.px(8)), ui.px(18)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        rim = self.color if self.color == theme.ON_GOLD else theme.DISABLED
        draw_box(surface, self.rect, None, rim, ui.px(4), ui.hairline)
        draw_label(surface, self.label, _KEY_STYLE, ui.scale, self.color, center=self.rect.center)


class Button(Wrapper):
    """`label` is text, or any widget to make a card.

    `disabled` is the reason why it cannot be pressed, and is shown as its tooltip.
    `on_hover` gets True when the pointer or the keyboard's focus comes to it, then False.
    `badge=False` moves the hotkey's cap into the tooltip, for tight places.
    """

    blocks_pointer = True
    focusable = True

    def __init__(
        self,
        id: str,
        label: str | Widget = "",
        on_press: Callback | None = None,
        *,
        icon: str | None = None,
        hotkey: str | None = None,
        badge: bool = True,
        variant: Variant = "normal",
        selected: bool = False,
        disabled: str | Widget | None = None,
        on_hover: Callable[[bool], object] | None = None,
        align: Align = "center",
        padding: Padding | None = None,
        **box: Unpack[Box],
    ) -> None:
        if box:
            super().__init__(**box)
        self.id, self.on_press, self.on_hover, self.hotkey = id, on_press, on_hover, hotkey
        self.variant, self.selected, self.disabled = variant, selected, disabled
        self.fill, self.border, ink = _SELECTED if selected else _STYLES[variant]
        if disabled:
            self.fill, self.border = self.fill and theme.PANEL, self.fill and theme.RAISED
            ink = theme.DISABLED
        self.padding = (10 if label else 6, 5) if padding is None else padding
        card = isinstance(label, Widget)
        self._min_height = 0 if card else theme.CONTROL_HEIGHT
        parts: list[Widget] = [Icon(icon, color=ink)] if icon else []
        if isinstance(label, Widget):
            parts.append(Column(label, grow=1) if icon or (hotkey and badge) else label)
        elif label:
            style = theme.STRONG if variant == "primary" else theme.BODY
            parts.append(Text(label, style=style, color=ink, align=align))
        if hotkey and badge and label:
            parts.append(KeyCap(hotkey, theme.MUTED if ink == theme.TEXT else ink))
        alone = len(parts) == 1 and (label or align == "center")
        self.content = parts[0] if alone else Row(*parts, gap=6, justify=align)
        hidden_key = None if badge and label else hotkey
        if disabled or hidden_key:
            tip = self.tooltip
            self.tooltip = lambda: _full_tooltip(tip, disabled, hidden_key)

    def inner(self, ui: UiContext) -> Widget:
        return self.content

    def inset(self, ui: UiContext) -> PixelSize:
        return ui.padding(self.padding)

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        width, height = super().measure(ui, limit)
        return width, max(height, ui.px(self._min_height))

    def draw(self, ui: UiContext, surface: Surface) -> None:
        fill, border = self.fill, self.border
        if ui.hover == self.key and not self.disabled:
            towards = theme.WELL if ui.held == self.key else theme.FOCUS
            fill = mix(fill or theme.PANEL, towards, 0.25 if fill == theme.GOLD else 0.1)
            border = border and mix(border, theme.GOLD, 0.4)
        if fill:
            draw_box(surface, self.rect, fill, border, ui.px(theme.RADIUS), ui.hairline)
        if self.selected:
            mark = Rect(0, 0, min(self.rect.w // 2, ui.px(24)), ui.px(3))
            mark.midbottom = self.rect.midbottom
            draw_box(surface, mark, border or theme.GOLD)

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        if event.kind == "release" and event.button == LEFT and ui.hover == self.key:
            self.press(ui)
        return False

    def press(self, ui: UiContext) -> None:
        if self.disabled:
            ui.window.show_tooltip(self)
        else:
            ui.call(self.on_press)


def tip_widget(tip: TooltipContent) -> Widget | None:
    content = tip() if callable(tip) else tip
    return Text(content, style=theme.SMALL) if isinstance(content, str) else content


def _full_tooltip(tip: TooltipContent, reason: str | Widget | None, hotkey: str | None) -> Widget:
    about = tip_widget(tip)
    if hotkey:
        about = Row(about, KeyCap(hotkey), align="start")
    if reason and isinstance(reason, str):
        why = Text(reason, style=theme.SMALL, color=theme.WARNING)
        reason = Row(Icon("cancel", 18, theme.WARNING), why, gap=6, align="start")
    return Column(about, reason if isinstance(reason, Widget) else None, gap=6)


class Toggle(Button):
    """A switch, with its label."""

    def __init__(
        self,
        id: str,
        label: str,
        value: bool,
        on_change: Callable[[bool], object],
        *,
        hotkey: str | None = None,
        disabled: str | None = None,
        **box: Unpack[Box],
    ) -> None:
        text = Text(label, color=theme.DISABLED if disabled else None) if label else None
        super().__init__(
            id,
            Row(_Switch(value, not disabled), text),
            lambda: on_change(not value),
            variant="quiet",
            hotkey=hotkey,
            disabled=disabled,
            padding=(4, 6),
            **box,
        )
        self.value = value


class _Switch(Widget):
    def __init__(self, on: bool, enabled: bool) -> None:
        self.on, self.enabled = on, enabled

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return ui.px(38), ui.px(20)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        rect, lit = self.rect, theme.GOLD if self.enabled else theme.DISABLED
        fill, rim = (lit, lit) if self.on else (theme.WELL, theme.DISABLED)
        draw_box(surface, rect, fill, rim, rect.h, ui.hairline)
        knob = Rect(rect.right - rect.h if self.on else rect.x, rect.y, rect.h, rect.h)
        knob.inflate_ip(-2 * ui.px(3), -2 * ui.px(3))
        draw_box(surface, knob, theme.ON_GOLD if self.on else theme.MUTED, radius=knob.h)
        if self.on:
            draw_icon(
                surface, "check_bold", ui.px(12), theme.ON_GOLD, (rect.x + ui.px(11), rect.centery)
            )
