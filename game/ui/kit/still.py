"""Content that is laid out and painted once, beside a canvas that changes every frame."""

from collections.abc import Callable, Hashable
from typing import Unpack

from pygame import Rect, Surface

from game.ui.kit.widget import Composite, NamedBox, Size, UiContext, Widget, Wrapper


class Cached(Composite):
    """Unchanging content, such as a log's row, built and measured once for each `key`."""

    def __init__(self, key: Hashable, build: Callable[[], Widget], **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self._content_key, self._build = key, build

    def build(self, ui: UiContext) -> Widget:
        return ui.kept(self._content_key, self._build)


class Still(Cached):
    """As `Cached`, keeping its places and pixels too. It may hold no scroll and no field."""

    def build(self, ui: UiContext) -> Widget:
        return ui.kept(self._content_key, lambda: _Kept(self._build()))


class Lasting(Wrapper):
    """Still content that its owner keeps, and so outlives the views that leave it out."""

    def __init__(self, build: Callable[[], Widget]) -> None:
        self._build = build
        self._kept: tuple[float, Widget] | None = None

    def inner(self, ui: UiContext) -> Widget:
        if not self._kept or self._kept[0] != ui.scale:
            self._kept = ui.scale, _Kept(self._build())
        return self._kept[1]

    def size(self, ui: UiContext, limit: int) -> Size:
        return self.inner(ui).size(ui, limit)


class _Kept(Wrapper):
    def __init__(self, content: Widget) -> None:
        self._content = content
        self._placed_in: tuple[Rect, Rect] | None = None
        self._members: list[tuple[Widget, Widget | None]] = []
        """Each with its parent, or None for this one: a cycle would wait for the collector."""
        self._keys: set[str | None] = set()
        self._picture: Surface | None = None
        self._touched: tuple[str | None, ...] = ()

    def inner(self, ui: UiContext) -> Widget:
        return self._content

    def arrange(self, ui: UiContext) -> None:
        if (self.rect, self.clip) == self._placed_in:
            for member, parent in self._members:
                ui.place_again(member, parent or self)
            return
        first = len(ui.placed)
        super().arrange(ui)
        members = ui.placed[first:]
        self._members = [(each, None if each.parent is self else each.parent) for each in members]
        self._keys = {each.key for each in members} - {None}
        self._placed_in = (self.rect, self.clip) if self.clip.contains(self.rect) else None
        self._picture = None
        for member in members:
            member.painted_by_parent = True

    def draw(self, ui: UiContext, surface: Surface) -> None:
        area = self.rect.clip(self.clip)
        touched = tuple(key if key in self._keys else None for key in (ui.hover, ui.held))
        if self._picture and touched == self._touched:
            surface.blit(self._picture, area)
            return
        for member, _parent in self._members:
            member.draw(ui, surface)
        self._picture, self._touched = surface.subsurface(area).copy(), touched
