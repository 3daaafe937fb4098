"""One laid-out tree of widgets, and the state that survives a rebuild: focus, scroll, edits."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from pygame import Rect, Surface

from game.text.catalog import language
from game.ui.kit.graphics import theme
from game.ui.kit.graphics.paint import draw_box
from game.ui.kit.graphics.text_layout import UNLIMITED
from game.ui.kit.widget import Padding, PixelPos, PixelSize, Widget, WidgetHost

T = TypeVar("T")
_MAX_UNUSED_CACHED = 24


class Layer:
    """Each screen has one, as do the tooltip and the toasts. Widgets see it as a `UiContext`."""

    def __init__(self, window: WidgetHost, view: Callable[[], Widget]) -> None:
        self.window = window
        self.scale = 1.0
        """Pixels to a unit."""
        self.hairline = 1
        """The thickness of a thin line, in pixels."""
        self.placed: list[Widget] = []
        """In the order of drawing, parents first."""
        self.by_key: dict[str, Widget] = {}
        self.focus: str | None = None
        self.hover: str | None = None
        self.held: str | None = None
        """Like `focus` and `hover`, a widget's key: the one that a mouse button is down on."""
        self.shows_focus = False
        self.complete = False
        """Whether what is scrolled out of sight has been placed too."""
        self.stale = True
        self.only_pointer_moved = False
        """Whether nothing else has happened since the last view was built."""
        self.clip = Rect(0, 0, 0, 0)
        self._view = view
        self._root = Widget()
        self._states: dict[tuple[str | None, object], Any] = {}
        self._cache: dict[Hashable, Widget] = {}
        self._previous_cache: dict[Hashable, Widget] = {}
        self._cache_valid_for: object = None

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def padding(self, padding: Padding) -> PixelSize:
        x, y = padding if isinstance(padding, tuple) else (padding, padding)
        return round(x * self.scale), round(y * self.scale)

    def state(self, id: str | None, kind: Callable[[], T]) -> T:
        """What the widget with that id remembers between rebuilds."""
        if (id, kind) not in self._states:
            self._states[id, kind] = kind()
        state: T = self._states[id, kind]
        return state

    def cached_widget(self, key: Hashable, build: Callable[[], Widget]) -> Widget:
        """The widget that the last view built for this key, else a new one.

        While only the pointer moves, those of earlier views are kept too: it often comes back.
        """
        widget = self._previous_cache.pop(key) if key in self._previous_cache else build()
        self._cache[key] = widget
        return widget

    def call(self, callback: Callable[..., object] | None, *arguments: object) -> None:
        """Run a screen's callback, which may change anything that is shown."""
        self.window.refresh()
        if callback:
            callback(*arguments)

    def rebuild(self) -> None:
        self.stale = False
        self.scale = self.window.scale
        self.hairline = max(1, int(self.scale))
        now = self.scale, language()
        keeps_unused, self.only_pointer_moved = self.only_pointer_moved, True
        unused = [*self._previous_cache.items()][-_MAX_UNUSED_CACHED:] if keeps_unused else []
        self._previous_cache = dict(unused) | self._cache if now == self._cache_valid_for else {}
        self._cache, self._cache_valid_for = {}, now
        self._root = self._view()
        self.lay_out()
        if not keeps_unused:
            self._previous_cache.clear()

    def lay_out(self, complete: bool = False) -> None:
        self.complete = complete
        # Without cycles an old tree is freed at once, not by the collector in mid-animation.
        for widget in self.placed:
            widget.parent = None
        self.placed, self.by_key = [], {}
        self.clip = Rect((0, 0), self.window.size)
        self.place(self._root, self.clip, None)
        self.window.repaint()

    def place(self, widget: Widget, rect: Rect, parent: Widget | None) -> None:
        widget.rect, widget.clip, widget.parent = rect, self.clip, parent
        self.placed.append(widget)
        if key := widget.id:
            while key in self.by_key:
                key += "+"
            widget.key = key
            self.by_key[key] = widget
        widget.arrange(self)

    def place_again(self, widget: Widget, parent: Widget) -> None:
        """Put it where it was in the last layout, without its children."""
        widget.parent = parent
        self.placed.append(widget)
        if widget.key:
            self.by_key[widget.key] = widget

    def visible_span(self) -> tuple[int, int]:
        """The span of pixel rows outside which nothing need be placed."""
        return (
            (-UNLIMITED << 8, UNLIMITED << 8) if self.complete else (self.clip.y, self.clip.bottom)
        )

    def draw(self, surface: Surface) -> None:
        clip = None
        for widget in self.placed:
            if widget.clip is not clip:
                clip = widget.clip
                surface.set_clip(clip)
            if not widget.painted_by_parent and widget.rect.colliderect(clip):
                widget.draw(self, surface)
        if self.shows_focus and (focused := self.focused()):
            surface.set_clip(focused.clip)
            small = focused.rect.h < self.px(24)
            ring = focused.rect.inflate(self.px(8), self.px(4)) if small else focused.rect
            # A dark line inside the light one keeps it clear on gold and on the board.
            for color, units in ((theme.WELL, 3), (theme.FOCUS, 2)):
                draw_box(surface, ring, None, color, self.px(theme.RADIUS), self.px(units))
        surface.set_clip(None)

    def hit_test(self, point: PixelPos) -> Widget | None:
        """The topmost widget there that blocks the pointer or has a tooltip."""
        for widget in reversed(self.placed):
            hittable = widget.blocks_pointer or widget.tooltip
            if hittable and widget.rect.collidepoint(point) and widget.clip.collidepoint(point):
                return widget
        return None

    def focused(self) -> Widget | None:
        return self.by_key.get(self.focus or "")

    def move_focus(self, key: str | None) -> None:
        if key == self.focus:
            return
        if self.focus and not (self.complete or self.focused()):
            self.lay_out(complete=True)  # A field that has been scrolled away may hold typed text.
        before, self.focus = self.focused(), key
        if before:
            before.focus_changed(self, False)
        if after := self.focused():
            after.focus_changed(self, True)
        self.window.repaint()

    def ensure_focus(self, preferred: str | None, using_keys: bool) -> None:
        """Choose a widget to focus, if the focused one has gone or there was none."""
        if self.focused() or not (self.focus or preferred or using_keys):
            return
        self.lay_out(complete=True)
        if not self.focused():
            stops = [widget.key for widget in self.placed if widget.focusable]
            first = stops[0] if stops and using_keys else None
            self.move_focus(preferred if preferred in stops else first)

    def reveal(self, key: str) -> None:
        """Scroll until that widget can be seen."""
        self.lay_out(complete=True)
        if widget := self.by_key.get(key):
            rect = widget.rect
            for outer in list(widget.self_and_ancestors())[1:]:
                rect = outer.reveal(self, rect)
            self.lay_out(complete=True)
