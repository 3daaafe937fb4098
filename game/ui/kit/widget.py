"""What every widget is: a box that is measured, placed, drawn and perhaps operated."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from pygame import Rect, Surface

from game.ui.kit.typeset import UNLIMITED

if TYPE_CHECKING:
    from game.ui.kit.layer import Layer

Size = tuple[int, int]
Point = tuple[int, int]
Callback = Callable[[], object]
Align = Literal["start", "center", "end", "stretch"]
Padding = float | tuple[float, float]
"""All round, or `(left and right, top and bottom)`."""
Tip: TypeAlias = "str | Widget | Callable[[], str | Widget] | None"
Child: TypeAlias = "Widget | Literal[False] | None"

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
    tooltip: Tip


class NamedBox(Box, total=False):
    id: str | None


class Pointer(NamedTuple):
    """What the mouse did, in window pixels. A `click` follows a `release` that ends no drag."""

    kind: Literal["move", "leave", "press", "drag", "release", "click", "wheel"]
    position: Point
    button: int = 0
    moved: Point = (0, 0)
    wheel: float = 0
    double: bool = False
    shift: bool = False
    ctrl: bool = False


_BOUNDS = frozenset(Box.__annotations__) - {"grow", "tooltip"}
_NOWHERE = Rect(0, 0, 0, 0)


class Widget:
    id: str | None = None
    grow: float = 0
    width: float | None = None
    height: float | None = None
    min_width: float | None = None
    max_width: float | None = None
    min_height: float | None = None
    max_height: float | None = None
    tooltip: Tip = None

    solid = False
    """Stops the pointer from reaching what lies under it."""
    focusable = False
    keeps_focus = False
    """A click on a button leaves the focus here."""
    typing = False
    hotkey: str | None = None
    on_point: Callable[[bool], object] | None = None

    # Set when placed.
    rect = _NOWHERE
    clip = _NOWHERE
    parent: Widget | None = None
    key: str | None = None
    painted_by_parent = False

    _bounded = False
    _size: Size = (0, 0)
    _limit = -1

    def __init__(self, **box: Unpack[NamedBox]) -> None:
        if box:
            self.__dict__.update(box)
            self._bounded = not _BOUNDS.isdisjoint(box)

    def size(self, ui: Layer, limit: int) -> Size:
        """The pixels that it would like, given that many across."""
        if limit == self._limit or self._size[0] <= limit <= self._limit:
            return self._size
        if self._bounded:
            (narrowest, widest), (lowest, tallest) = self.widths(ui), self.heights(ui)
            width, height = self.measure(ui, min(limit, widest))
            self._size = min(max(width, narrowest), limit), min(max(height, lowest), tallest)
        else:
            self._size = self.measure(ui, limit)
        self._limit = limit
        return self._size

    def widths(self, ui: Layer) -> tuple[int, int]:
        if not self._bounded:
            return 0, UNLIMITED
        return _range(ui, self.width, self.min_width, self.max_width)

    def heights(self, ui: Layer) -> tuple[int, int]:
        if not self._bounded:
            return 0, UNLIMITED
        return _range(ui, self.height, self.min_height, self.max_height)

    def least_width(self, ui: Layer) -> int:
        low, high = self.widths(ui)
        return low if low == high else min(max(low, self.squeezed_width(ui)), high)

    def least_height(self, ui: Layer, width: int) -> int:
        low, high = self.heights(ui)
        return low if low == high else min(max(low, self.squeezed_height(ui, width)), high)

    def lineage(self) -> Iterator[Widget]:
        """Itself, then each widget round it."""
        widget: Widget | None = self
        while widget:
            yield widget
            widget = widget.parent

    def measure(self, ui: Layer, limit: int) -> Size:
        return 0, 0

    def squeezed_width(self, ui: Layer) -> int:
        return self.measure(ui, UNLIMITED)[0]

    def squeezed_height(self, ui: Layer, width: int) -> int:
        return self.size(ui, width)[1]

    def fills(self) -> bool:
        """Whether it takes the whole height of a row."""
        return False

    def arrange(self, ui: Layer) -> None:
        """Place the children, now that `rect` is known."""

    def draw(self, ui: Layer, surface: Surface) -> None:
        """Paint itself; its children are painted after it."""

    def tooltip_anchor(self, pointer: Point) -> Rect:
        return self.rect.clip(self.clip)

    def reveal(self, ui: Layer, rect: Rect) -> Rect:
        """Bring that part of its content into view, and say where it then is."""
        return rect

    def pointer(self, ui: Layer, event: Pointer) -> bool:
        """Answer the mouse; False passes a wheel event outwards."""
        return False

    def keypress(self, ui: Layer, key: str) -> bool:
        """Answer a key while the focus is on it or inside it; False passes the key on."""
        return False

    def write(self, ui: Layer, text: str) -> None:
        """Take typed text."""

    def press(self, ui: Layer) -> None:
        """Enter, Space or its hotkey."""

    def focus_changed(self, ui: Layer, focused: bool) -> None:
        """The focus has come or gone."""


class Wrapper(Widget):
    """A widget that takes its size from the one inside it."""

    def inner(self, ui: Layer) -> Widget:
        raise NotImplementedError

    def inset(self, ui: Layer) -> Size:
        return 0, 0

    def measure(self, ui: Layer, limit: int) -> Size:
        x, y = self.inset(ui)
        width, height = self.inner(ui).size(ui, max(0, limit - 2 * x))
        return width + 2 * x, height + 2 * y

    def squeezed_width(self, ui: Layer) -> int:
        return self.inner(ui).least_width(ui) + 2 * self.inset(ui)[0]

    def squeezed_height(self, ui: Layer, width: int) -> int:
        x, y = self.inset(ui)
        return self.inner(ui).least_height(ui, max(0, width - 2 * x)) + 2 * y

    def arrange(self, ui: Layer) -> None:
        x, y = self.inset(ui)
        ui.place(self.inner(ui), self.rect.inflate(-2 * x, -2 * y), self)


class Composite(Wrapper):
    """A widget made of others, built when the layer's state can be read."""

    _built: Widget | None = None

    def build(self, ui: Layer) -> Widget:
        raise NotImplementedError

    def inner(self, ui: Layer) -> Widget:
        if self._built is None:
            self._built = self.build(ui)
        return self._built


class Cached(Composite):
    """Unchanging content, such as a log's row, built and measured once for each `key`."""

    def __init__(self, key: Hashable, build: Callable[[], Widget], **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self._content_key, self._build = key, build

    def build(self, ui: Layer) -> Widget:
        return ui.kept(self._content_key, self._build)


def present(children: Iterable[Child]) -> list[Widget]:
    return [child for child in children if child]


def offset(align: Align | None, spare: int) -> int:
    return spare if align == "end" else spare // 2 if align == "center" else 0


def _range(ui: Layer, exact: float | None, low: float | None, high: float | None) -> Size:
    if exact is not None:
        low = high = exact
    return ui.px(low or 0), UNLIMITED if high is None else ui.px(high)
