"""Widgets whose pixels come from the screen's own code."""

from collections.abc import Callable
from typing import Unpack

from pygame import Rect, Surface

from game.ui.kit.widget import Box, NamedBox, PixelPos, PixelSize, PointerEvent, UiContext, Widget


class Canvas(Widget):
    """`paint(surface, rect, scale)` draws on the window's surface, clipped to `rect`.

    It has no size of its own: give it `grow`, or a width and height. The view is rebuilt after
    `on_pointer`, unless that returns False (which also lets the wheel scroll what is round it).
    `on_key` makes it focusable, and returns whether it used the key. Its tooltip appears by the
    pointer, or by the rect that `tooltip_at` returns.
    """

    keeps_focus = True

    def __init__(
        self,
        id: str | None,
        paint: Callable[[Surface, Rect, float], object],
        *,
        on_pointer: Callable[[PointerEvent], object] | None = None,
        on_key: Callable[[str], bool] | None = None,
        tooltip_at: Callable[[], Rect] | None = None,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(id=id, **box)
        self.paint, self.on_pointer, self.on_key = paint, on_pointer, on_key
        self.tooltip_at = tooltip_at
        self.focusable = on_key is not None
        self.blocks_pointer = self.focusable or on_pointer is not None

    def fills_height(self) -> bool:
        return True

    def draw(self, ui: UiContext, surface: Surface) -> None:
        surface.set_clip(self.rect.clip(self.clip))
        self.paint(surface, self.rect.copy(), ui.scale)
        surface.set_clip(self.clip)

    def tooltip_anchor(self, pointer: PixelPos) -> Rect:
        if self.tooltip_at:
            return self.tooltip_at()
        large = self.blocks_pointer and self.rect.collidepoint(pointer)
        return Rect(pointer, (16, 20)) if large else super().tooltip_anchor(pointer)

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        if not self.on_pointer or self.on_pointer(event) is False:
            return False
        ui.window.refresh(only_pointer_moved=event.kind in ("move", "leave"))
        return True

    def handle_key(self, ui: UiContext, key: str) -> bool:
        if not self.on_key or not self.on_key(key):
            return False
        ui.window.refresh()
        return True


class Picture(Widget):
    """`render(size in pixels)`, centred. It is called on each draw, so it should cache.

    `size` is in units; in a narrower place it shrinks in proportion.
    """

    def __init__(
        self,
        render: Callable[[PixelSize], Surface],
        size: tuple[float, float],
        **box: Unpack[NamedBox],
    ) -> None:
        super().__init__(**box)
        self.render, self.units = render, size

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        width, height = ui.padding(self.units)
        return (width, height) if width <= limit else (limit, height * limit // width)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        image = self.render(self.rect.size)
        surface.set_clip(self.rect.clip(self.clip))
        surface.blit(image, image.get_rect(center=self.rect.center))
        surface.set_clip(self.clip)
