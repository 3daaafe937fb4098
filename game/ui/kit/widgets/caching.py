"""Widgets that spare work for unchanging content, beside a canvas that changes every frame."""

from collections.abc import Callable, Hashable
from typing import Unpack

from pygame import Rect, Surface

from game.ui.kit.widget import Composite, NamedBox, PixelSize, UiContext, Widget, Wrapper


class Cached(Composite):
    """Unchanging content, such as a log's row, built and measured once for each `key`."""

    def __init__(self, key: Hashable, build: Callable[[], Widget], **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self._content_key, self._build = key, build

    def build(self, ui: UiContext) -> Widget:
        return ui.cached_widget(self._content_key, self._build)


class Prerendered(Cached):
    """As `Cached`, keeping its layout and pixels too. It may hold no scroll and no field."""

    def build(self, ui: UiContext) -> Widget:
        return ui.cached_widget(self._content_key, lambda: _Snapshot(self._build()))


class Retained(Wrapper):
    """As `Prerendered`, but its owner keeps it, so it survives the views that leave it out."""

    def __init__(self, build: Callable[[], Widget]) -> None:
        self._build = build
        self._snapshot: tuple[float, Widget] | None = None

    def inner(self, ui: UiContext) -> Widget:
        if not self._snapshot or self._snapshot[0] != ui.scale:
            self._snapshot = ui.scale, _Snapshot(self._build())
        return self._snapshot[1]

    def size(self, ui: UiContext, limit: int) -> PixelSize:
        return self.inner(ui).size(ui, limit)


class _Snapshot(Wrapper):
    def __init__(self, content: Widget) -> None:
        self._content = content
        self._placed_in: tuple[Rect, Rect] | None = None
        self._descendants: list[tuple[Widget, Widget | None]] = []
        """Each with its parent, or None for this one: a cycle would wait for the collector."""
        self._keys: set[str | None] = set()
        self._pixels: Surface | None = None
        self._highlighted: tuple[str | None, ...] = ()

    def inner(self, ui: UiContext) -> Widget:
        return self._content

    def arrange(self, ui: UiContext) -> None:
        if (self.rect, self.clip) == self._placed_in:
            for descendant, parent in self._descendants:
                ui.place_again(descendant, parent or self)
            return
        first = len(ui.placed)
        super().arrange(ui)
        descendants = ui.placed[first:]
        self._descendants = [
            (each, None if each.parent is self else each.parent) for each in descendants
        ]
        self._keys = {each.key for each in descendants} - {None}
        self._placed_in = (self.rect, self.clip) if self.clip.contains(self.rect) else None
        self._pixels = None
        for descendant in descendants:
            descendant.painted_by_parent = True

    def draw(self, ui: UiContext, surface: Surface) -> None:
        area = self.rect.clip(self.clip)
        highlighted = tuple(key if key in self._keys else None for key in (ui.hover, ui.held))
        if self._pixels and highlighted == self._highlighted:
            surface.blit(self._pixels, area)
            return
        for descendant, _parent in self._descendants:
            descendant.draw(ui, surface)
        self._pixels, self._highlighted = surface.subsurface(area).copy(), highlighted
