"""A column that scrolls when it has too little room."""

from dataclasses import dataclass
from typing import Unpack

from pygame import Rect, Surface

from game.ui.kit.graphics import theme
from game.ui.kit.graphics.paint import draw_box
from game.ui.kit.widget import Box, Child, Padding, PixelSize, PointerEvent, UiContext, Widget
from game.ui.kit.widgets.layout import Column

_GUTTER, _BAR, _STEP, _MIN_HEIGHT = 12, 6, 56, 40


@dataclass
class _ScrollState:
    offset: int = 0
    max_offset: int = 0
    grab_offset: int | None = None
    holds_controls: bool = False


class Scroll(Widget):
    """`stick_to_end` keeps the end in view as rows are added, until the user scrolls away."""

    def __init__(
        self,
        id: str,
        *children: Child,
        gap: float = theme.M,
        padding: Padding = 0,
        stick_to_end: bool = False,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(id=id, **box)
        self.content = Column(*children, gap=gap, padding=padding)
        self.stick_to_end = stick_to_end

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        gutter = ui.px(_GUTTER) if ui.state(self.id, _ScrollState).max_offset else 0
        width, height = self.content.size(ui, max(0, limit - gutter))
        return min(limit, width + ui.px(_GUTTER)), height

    def min_content_width(self, ui: UiContext) -> int:
        return self.content.effective_min_width(ui) + ui.px(_GUTTER)

    def min_content_height(self, ui: UiContext, width: int) -> int:
        return min(ui.px(_MIN_HEIGHT), self.size(ui, width)[1])

    def fills_height(self) -> bool:
        return True

    def arrange(self, ui: UiContext) -> None:
        position, rect = ui.state(self.id, _ScrollState), self.rect
        narrow = max(0, rect.w - ui.px(_GUTTER))
        # Far too long to fit even without a bar: spare the second measuring.
        long = position.max_offset > 0 and self.content.size(ui, narrow)[1] > 2 * rect.h
        width = narrow if long or self.content.size(ui, rect.w)[1] > rect.h else rect.w
        height = max(rect.h, self.content.size(ui, width)[1])
        at_end = self.stick_to_end and position.offset >= position.max_offset
        position.max_offset = height - rect.h
        position.offset = (
            position.max_offset if at_end else min(position.offset, position.max_offset)
        )
        outer, first = ui.clip, len(ui.placed)
        ui.clip = outer.clip(rect)
        ui.place(self.content, Rect(rect.x, rect.y - position.offset, width, height), self)
        ui.clip = outer
        if ui.complete:
            position.holds_controls = any(widget.focusable for widget in ui.placed[first:])
        self.blocks_pointer = position.max_offset > 0
        self.focusable = self.blocks_pointer and not position.holds_controls

    def draw(self, ui: UiContext, surface: Surface) -> None:
        if self.blocks_pointer:
            thumb = self._thumb(ui)
            track = Rect(thumb.x, self.rect.y, thumb.w, self.rect.h)
            color = theme.MUTED if self.key in (ui.hover, ui.held) else theme.DISABLED
            draw_box(surface, track, theme.RAISED, radius=thumb.w)
            draw_box(surface, thumb, color, radius=thumb.w)

    def reveal(self, ui: UiContext, rect: Rect) -> Rect:
        position = ui.state(self.id, _ScrollState)
        before = position.offset
        # Show a little beyond, so that the headings and notes between controls can be read.
        wanted = rect.inflate(0, max(0, min(ui.px(2 * _STEP), self.rect.h - rect.h)))
        shift = min(max(0, wanted.bottom - self.rect.bottom), wanted.top - self.rect.top)
        position.offset = min(max(0, before + shift), position.max_offset)
        return rect.move(0, before - position.offset)

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        position, thumb = ui.state(self.id, _ScrollState), self._thumb(ui)
        x, y = event.position
        if event.kind == "wheel":
            return self._scroll_to(ui, position.offset - ui.px(event.wheel * _STEP))
        if event.kind == "press":
            grab_offset = y - thumb.y if thumb.top <= y < thumb.bottom else thumb.h // 2
            position.grab_offset = grab_offset if x >= self.rect.right - ui.px(_GUTTER) else None
        if event.kind in ("press", "drag") and position.grab_offset is not None:
            along = (y - position.grab_offset - self.rect.y) / max(1, self.rect.h - thumb.h)
            self._scroll_to(ui, round(along * position.max_offset))
        return True

    def handle_key(self, ui: UiContext, key: str) -> bool:
        position, page = ui.state(self.id, _ScrollState), self.rect.h * 4 // 5
        steps = {"pageup": -page, "pagedown": page}
        if ui.focus == self.key:
            step, whole = min(page, ui.px(_STEP)), position.max_offset
            steps |= {"up": -step, "down": step, "home": -whole, "end": whole}
        return key in steps and self._scroll_to(ui, position.offset + steps[key])

    def _scroll_to(self, ui: UiContext, offset: int) -> bool:
        position = ui.state(self.id, _ScrollState)
        before, position.offset = position.offset, min(max(0, offset), position.max_offset)
        ui.lay_out()
        return position.offset != before

    def _thumb(self, ui: UiContext) -> Rect:
        position, rect = ui.state(self.id, _ScrollState), self.rect
        height = min(rect.h, max(ui.px(24), rect.h**2 // max(1, rect.h + position.max_offset)))
        top = rect.y + (rect.h - height) * position.offset // max(1, position.max_offset)
        return Rect(rect.right - ui.px(_BAR + 1), top, ui.px(_BAR), height)
