"""Which part of the board is in view, and how large."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pygame import Rect

from game.model.grid import Square

Spot = tuple[float, float]
"""A place on the board, in squares: whole numbers are the centres of squares."""

_ZOOM_STEP = 1.2
_MIN_LEGIBLE, _MAX_FITTED, _MAX_ZOOMED = 30, 96, 160
"""Sizes of a square, in pixels of a view that is `_USUAL_HEIGHT` tall."""
_USUAL_HEIGHT = 580
_HEADROOM = 0.5
"""Sprites overhang their squares, so a fitted board leaves this much of a square free."""
_MARGIN = 3
"""`show` keeps its spots this many squares from the edge of the view."""
_GLIDE_MS = 110


class Camera:
    """It fits the board to the view until the player pans or zooms."""

    def __init__(self, squares: tuple[int, int]) -> None:
        self.squares = squares
        self.rect = Rect(0, 0, 0, 0)
        self.size = 1
        """Pixels to a square."""
        self.origin = (0, 0)
        self._centre: Spot = ((squares[0] - 1) / 2, (squares[1] - 1) / 2)
        self._goal: Spot | None = None
        self._scale = 1.0
        self._zoom_size: int | None = None
        self._focus: Collection[Spot] = ()
        self._glided_at: int | None = None

    def set_viewport(self, rect: Rect, scale: float = 1) -> None:
        """Take the rect that the layout gives. With larger text, squares are kept larger too."""
        if (rect, scale) != (self.rect, self._scale):
            first, self.rect, self._scale = not self.rect, rect, scale
            self._update_transform()
            if first:
                self.show(self._focus, at_once=True)

    def resize(self, squares: tuple[int, int]) -> None:
        self.squares = squares
        self._update_transform()

    @contextmanager
    def shaken(self, by: Spot) -> Iterator[None]:
        x, y = steady = self.origin
        self.origin = x + round(by[0] * self.size), y + round(by[1] * self.size)
        try:
            yield
        finally:
            self.origin = steady

    def at(self, spot: Spot) -> tuple[int, int]:
        (left, top), size = self.origin, self.size
        return round(left + (spot[0] + 0.5) * size), round(top + (spot[1] + 0.5) * size)

    def rect_of(self, square: Square) -> Rect:
        (left, top), size = self.origin, self.size
        return Rect(left + square[0] * size, top + square[1] * size, size, size)

    def square_at(self, pixel: tuple[int, int]) -> Square | None:
        x, y = (pixel[0] - self.origin[0]) // self.size, (pixel[1] - self.origin[1]) // self.size
        return (x, y) if 0 <= x < self.squares[0] and 0 <= y < self.squares[1] else None

    def pan(self, pixels: tuple[int, int]) -> None:
        x, y = self._centre
        self._centre, self._goal = (x - pixels[0] / self.size, y - pixels[1] / self.size), None
        self._update_transform()

    def zoom(self, steps: float, about: tuple[int, int] | None = None) -> None:
        """What is at the pixel `about` stays there."""
        x, y = about or self.rect.center
        held = (x - self.origin[0]) / self.size - 0.5, (y - self.origin[1]) / self.size - 0.5
        wanted = self.size * _ZOOM_STEP**steps
        size = math.ceil(wanted) if steps > 0 else math.floor(wanted)
        self._zoom_size = max(self._fitted_size(), min(size, self._scaled(_MAX_ZOOMED)))
        self._update_transform()
        across, down = self.at(held)
        self.pan((x - across, y - down))

    def fit(self) -> None:
        self._zoom_size = None
        self._update_transform()

    def show(self, spots: Collection[Spot], at_once: bool = False) -> None:
        """Glide to these places, unless they are well in view."""
        self._focus = spots
        margin = min(_MARGIN * self.size, self.rect.h // 4)
        inner = self.rect.inflate(-2 * margin, -2 * margin)
        if not self.rect or all(inner.collidepoint(self.at(spot)) for spot in spots):
            return
        xs, ys = zip(*spots, strict=True)
        too_wide = (max(xs) - min(xs)) * self.size > inner.w
        if too_wide or (max(ys) - min(ys)) * self.size > inner.h:
            xs, ys = xs[-1:], ys[-1:]
        self._goal = self._clamped(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
        if at_once:
            self._centre, self._goal = self._goal, None
            self._update_transform()

    def glide(self, now_ms: int) -> bool:
        """Ease towards the goal that `show` set. False if the camera is at rest."""
        if self._goal is None:
            self._glided_at = None
            return False
        share = 1 - math.exp(((self._glided_at or now_ms) - now_ms) / _GLIDE_MS)
        (x, y), (to_x, to_y) = self._centre, self._clamped(self._goal)
        self._centre, self._glided_at = (x + (to_x - x) * share, y + (to_y - y) * share), now_ms
        if math.dist(self._centre, (to_x, to_y)) * self.size < 1:
            self._centre, self._goal = (to_x, to_y), None
        self._update_transform()
        return True

    def _scaled(self, size: int) -> int:
        return max(size, size * self.rect.h // _USUAL_HEIGHT)

    def _fitted_size(self) -> int:
        """The size at which all of the board is in view."""
        across, down = self.squares
        fitting = min(self.rect.w / (across + _HEADROOM), self.rect.h / (down + _HEADROOM))
        return max(1, min(int(fitting), self._scaled(_MAX_FITTED)))

    def _clamped(self, centre: Spot) -> Spot:
        def held(value: float, squares: int, pixels: int) -> float:
            middle, spare = (squares - 1) / 2, (squares - pixels / self.size) / 2
            slack = spare + 1 if spare > 0 else 0
            return min(max(value, middle - slack), middle + slack)

        return (
            held(centre[0], self.squares[0], self.rect.w),
            held(centre[1], self.squares[1], self.rect.h),
        )

    def _update_transform(self) -> None:
        legible = max(self._scaled(_MIN_LEGIBLE), round(_MIN_LEGIBLE * 0.85 * self._scale))
        self.size = self._zoom_size or max(self._fitted_size(), legible)
        x, y = self._centre = self._clamped(self._centre)
        self.origin = (
            round(self.rect.centerx - (x + 0.5) * self.size),
            round(self.rect.centery - (y + 0.4) * self.size),
        )
