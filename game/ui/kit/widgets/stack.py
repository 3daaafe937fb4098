"""Widgets laid over one another, and placed within or beside a rect."""

from typing import Unpack

from pygame import Rect

from game.ui.kit.graphics import theme
from game.ui.kit.widget import (
    Align,
    Child,
    NamedBox,
    Padding,
    UiContext,
    Widget,
    Wrapper,
    align_offset,
    without_blanks,
)


class Stack(Wrapper):
    """`base` sets the size; the others cover it, or sit in part of it if they are `Anchored`."""

    def __init__(self, base: Widget, *over: Child, **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self.base, self.over = base, without_blanks(over)

    def inner(self, ui: UiContext) -> Widget:
        return self.base

    def fills_height(self) -> bool:
        return self.base.fills_height()

    def arrange(self, ui: UiContext) -> None:
        for child in (self.base, *self.over):
            ui.place(child, self.rect, self)


class Anchored(Wrapper):
    """A child at its own size, in the middle, at a side or in a corner of the room given."""

    def __init__(
        self,
        child: Widget,
        x: Align = "center",
        y: Align = "center",
        margin: Padding = theme.M,
        **box: Unpack[NamedBox],
    ) -> None:
        super().__init__(**box)
        self.child, self.x, self.y, self.margin = child, x, y, margin

    def inner(self, ui: UiContext) -> Widget:
        return self.child

    def inset(self, ui: UiContext) -> tuple[int, int]:
        return ui.padding(self.margin)

    def arrange(self, ui: UiContext) -> None:
        x, y = self.inset(ui)
        room = self.rect.inflate(-2 * x, -2 * y)
        width, height = self.child.size(ui, room.w)
        width = room.w if self.x == "stretch" else min(width, room.w)
        height = room.h if self.y == "stretch" else min(height, room.h)
        left, top = align_offset(self.x, room.w - width), align_offset(self.y, room.h - height)
        ui.place(self.child, Rect(room.x + left, room.y + top, width, height), self)


class Beside(Widget):
    """A child next to a rect of the window, on the first side that has room for it."""

    def __init__(self, child: Widget, anchor: Rect) -> None:
        self.child, self.anchor = child, anchor

    def arrange(self, ui: UiContext) -> None:
        gap, anchor = ui.px(theme.S), self.anchor
        room = self.rect.inflate(-2 * gap, -2 * gap)
        width, height = self.child.size(ui, room.w)
        rect = Rect(anchor.x, anchor.bottom + gap, min(width, room.w), min(height, room.h))
        if rect.bottom > room.bottom:
            rect.bottom = anchor.top - gap
        if rect.top < room.top:
            rect.topleft = anchor.right + gap, anchor.top
            if rect.right > room.right:
                rect.right = anchor.left - gap
        ui.place(self.child, rect.clamp(room), self)
