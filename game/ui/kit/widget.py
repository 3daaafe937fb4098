"""The base classes of widgets, and the protocols through which they reach the layer and window."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import (
    Literal,
    NamedTuple,
    Protocol,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
)

from pygame import Rect, Surface

from game.ui.kit.graphics.text_layout import UNLIMITED

PixelSize = tuple[int, int]
PixelPos = tuple[int, int]
Callback = Callable[[], object]
Align = Literal["start", "center", "end", "stretch"]
Padding = float | tuple[float, float]
"""All round, or `(left and right, top and bottom)`."""
TooltipContent: TypeAlias = "str | Widget | Callable[[], str | Widget] | None"
Child: TypeAlias = "Widget | Literal[False] | None"

PopupView: TypeAlias = "Callable[[Callback], Widget]"
"""Builds a popup's content, given the callback that closes it."""
T = TypeVar("T")

LEFT, RIGHT = 1, 3


class Box(TypedDict, total=False):
    """The options that every widget takes. Sizes are in units."""

    grow: float
    width: float | None
    height: float | None
    min_width: float | None
    max_width: float | None
    min_height: float | None
    max_height: float | None
    tooltip: TooltipContent


class NamedBox(Box, total=False):
    id: str | None


class PointerEvent(NamedTuple):
    """What the mouse did, in window pixels. A `click` follows a `release` that ends no drag."""

    kind: Literal["move", "leave", "press", "drag", "release", "click", "wheel"]
    position: PixelPos
    button: int = 0
    moved: PixelPos = (0, 0)
    wheel: float = 0
    double: bool = False
    shift: bool = False
    ctrl: bool = False


class WidgetHost(Protocol):
    """What a widget may ask of the window."""

    size: PixelSize

    @property
    def scale(self) -> float: ...
    def refresh(self, only_pointer_moved: bool = False) -> None: ...
    def repaint(self) -> None: ...
    def show_tooltip(self, owner: Widget) -> None: ...
    def open_popup(self, view: PopupView, focus: str) -> None: ...


class UiContext(Protocol):
    """What a widget may ask of the `Layer` that it is in, which documents each member."""

    window: WidgetHost
    scale: float
    hairline: int
    clip: Rect
    placed: list[Widget]
    complete: bool
    focus: str | None
    hover: str | None
    held: str | None

    def px(self, units: float) -> int: ...
    def padding(self, padding: Padding) -> PixelSize: ...
    def state(self, id: str | None, kind: Callable[[], T]) -> T: ...
    def cached_widget(self, key: Hashable, build: Callable[[], Widget]) -> Widget: ...
    def call(self, callback: Callable[..., object] | None, *arguments: object) -> None: ...
    def lay_out(self, complete: bool = False) -> None: ...
    def place(self, widget: Widget, rect: Rect, parent: Widget | None) -> None: ...
    def place_again(self, widget: Widget, parent: Widget) -> None: ...
    def visible_span(self) -> tuple[int, int]: ...
    def move_focus(self, key: str | None) -> None: ...
    def reveal(self, key: str) -> None: ...


_BOUNDS = frozenset(Box.__annotations__) - {"grow", "tooltip"}
_UNPLACED = Rect(0, 0, 0, 0)


class Widget:
    id: str | None = None
    grow: float = 0
    width: float | None = None
    height: float | None = None
    min_width: float | None = None
    max_width: float | None = None
    min_height: float | None = None
    max_height: float | None = None
    tooltip: TooltipContent = None

    blocks_pointer = False
    """Stops the pointer from reaching what lies under it."""
    focusable = False
    keeps_focus = False
    """A click on a button leaves the focus here."""
    typing = False
    hotkey: str | None = None
    on_hover: Callable[[bool], object] | None = None

    # Set when placed.
    rect = _UNPLACED
    clip = _UNPLACED
    parent: Widget | None = None
    key: str | None = None
    """Its id, made unique within the layer."""
    painted_by_parent = False

    _bounded = False
    _size: PixelSize = (0, 0)
    _limit = -1

    def __init__(self, **box: Unpack[NamedBox]) -> None:
        if box:
            self.__dict__.update(box)
            self._bounded = not _BOUNDS.isdisjoint(box)

    def size(self, ui: UiContext, limit: int) -> PixelSize:
        """Its preferred size in pixels, at most `limit` wide. Memoises `measure`."""
        if limit == self._limit or self._size[0] <= limit <= self._limit:
            return self._size
        if self._bounded:
            (narrowest, widest), (lowest, tallest) = self.width_range(ui), self.height_range(ui)
            width, height = self.measure(ui, min(limit, widest))
            self._size = min(max(width, narrowest), limit), min(max(height, lowest), tallest)
        else:
            self._size = self.measure(ui, limit)
        self._limit = limit
        return self._size

    def width_range(self, ui: UiContext) -> tuple[int, int]:
        if not self._bounded:
            return 0, UNLIMITED
        return _range(ui, self.width, self.min_width, self.max_width)

    def height_range(self, ui: UiContext) -> tuple[int, int]:
        if not self._bounded:
            return 0, UNLIMITED
        return _range(ui, self.height, self.min_height, self.max_height)

    def effective_min_width(self, ui: UiContext) -> int:
        """`min_content_width`, kept within the bounds that its options set."""
        low, high = self.width_range(ui)
        return low if low == high else min(max(low, self.min_content_width(ui)), high)

    def effective_min_height(self, ui: UiContext, width: int) -> int:
        low, high = self.height_range(ui)
        return low if low == high else min(max(low, self.min_content_height(ui, width)), high)

    def self_and_ancestors(self) -> Iterator[Widget]:
        """Itself, its parent, and so on up to the root."""
        widget: Widget | None = self
        while widget:
            yield widget
            widget = widget.parent

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return 0, 0

    def min_content_width(self, ui: UiContext) -> int:
        """The narrowest that its content can be made."""
        return self.measure(ui, UNLIMITED)[0]

    def min_content_height(self, ui: UiContext, width: int) -> int:
        return self.size(ui, width)[1]

    def fills_height(self) -> bool:
        """Whether it takes the whole height of a row."""
        return False

    def arrange(self, ui: UiContext) -> None:
        """Place the children, now that `rect` is known."""

    def draw(self, ui: UiContext, surface: Surface) -> None:
        """Paint itself; its children are painted after it."""

    def tooltip_anchor(self, pointer: PixelPos) -> Rect:
        return self.rect.clip(self.clip)

    def reveal(self, ui: UiContext, rect: Rect) -> Rect:
        """Bring that part of its content into view, and say where it then is."""
        return rect

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        """Handle the mouse; False lets a wheel event bubble up."""
        return False

    def handle_key(self, ui: UiContext, key: str) -> bool:
        """Handle a key while the focus is on it or inside it; False passes the key on."""
        return False

    def handle_text(self, ui: UiContext, text: str) -> None:
        """Take typed text."""

    def press(self, ui: UiContext) -> None:
        """Enter, Space or its hotkey."""

    def focus_changed(self, ui: UiContext, focused: bool) -> None:
        """It has gained or lost the focus."""


class Wrapper(Widget):
    """A widget that takes its size from the one inside it."""

    def inner(self, ui: UiContext) -> Widget:
        raise NotImplementedError

    def inset(self, ui: UiContext) -> PixelSize:
        return 0, 0

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        x, y = self.inset(ui)
        width, height = self.inner(ui).size(ui, max(0, limit - 2 * x))
        return width + 2 * x, height + 2 * y

    def min_content_width(self, ui: UiContext) -> int:
        return self.inner(ui).effective_min_width(ui) + 2 * self.inset(ui)[0]

    def min_content_height(self, ui: UiContext, width: int) -> int:
        x, y = self.inset(ui)
        return self.inner(ui).effective_min_height(ui, max(0, width - 2 * x)) + 2 * y

    def arrange(self, ui: UiContext) -> None:
        x, y = self.inset(ui)
        ui.place(self.inner(ui), self.rect.inflate(-2 * x, -2 * y), self)


class Composite(Wrapper):
    """A widget made of others, built when the layer's state can be read."""

    _built: Widget | None = None

    def build(self, ui: UiContext) -> Widget:
        raise NotImplementedError

    def inner(self, ui: UiContext) -> Widget:
        if self._built is None:
            self._built = self.build(ui)
        return self._built


def without_blanks(children: Iterable[Child]) -> list[Widget]:
    return [child for child in children if child]


def align_offset(align: Align | None, spare: int) -> int:
    return spare if align == "end" else spare // 2 if align == "center" else 0


def _range(ui: UiContext, exact: float | None, low: float | None, high: float | None) -> PixelSize:
    if exact is not None:
        low = high = exact
    return ui.px(low or 0), UNLIMITED if high is None else ui.px(high)
