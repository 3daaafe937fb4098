"""Which part of the board is in view, and how large."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Literal

from pygame import FRect, Rect

from game.model.edges import Point
from game.model.grid import Square
from game.ui.board.drawing.framing import (
    Fight,
    Shot,
    Spot,
    bounds,
    holds,
    lesson_shot,
    shot_of,
    view_of,
)

__all__ = ["Camera", "Spot"]

_ZOOM_STEP = 1.2
_MIN_LEGIBLE, _MAX_FITTED, _MAX_ZOOMED = 30, 96, 160
_CLOSE_SIZES = (44, 66, 80)
"""Sizes of a square, in pixels of a view that is `_USUAL_HEIGHT` tall."""
_CLOSEST_LESSON = 104
_USUAL_HEIGHT = 580
_WORTH_CLOSING = 1.2
"""Part of the board is given up only for squares that are this much larger."""
_BORDER = 0.5
"""A fitted board leaves this much of a square free."""
_MARGIN = 1.5
"""When `show` has to move, it leaves this many squares round its spots."""
_GLIDE_MS = 280


class Camera:
    """It fits the board to the view, or frames a fight, until the player pans or zooms."""

    def __init__(self, squares: tuple[int, int]) -> None:
        self.squares = squares
        self.rect = Rect(0, 0, 0, 0)
        self.size = 1
        """Pixels to a square."""
        self.origin = (0, 0)
        self.magnification = 1.0
        """A glide between two sizes is drawn at the smaller, and enlarged by this much."""
        self.framing: Literal["board", "fight", "player"] = "board"
        self._centre: Spot = ((squares[0] - 1) / 2, (squares[1] - 1) / 2)
        self._chosen_size: int | None = None
        self._scale = 1.0
        self._fight: Fight | None = None
        self._focus: Collection[Spot] = ()
        self._glide_from: Shot | None = None
        self._glide_began: int | None = None
        self._glided = 0.0

    def set_viewport(self, rect: Rect, scale: float = 1) -> None:
        """Take the rect that the layout gives. With larger text, squares are kept larger too."""
        if (rect, scale) == (self.rect, self._scale):
            return
        first, self.rect, self._scale = not self.rect, rect, scale
        self._update_transform()
        if self.framing == "fight" and self._fight:
            self.frame(self._fight, at_once=True, afresh=first)
        elif self.framing == "board" and self._chosen_size:
            self.fit()
        elif first:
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
        return left + round(spot[0] * size) + size // 2, top + round(spot[1] * size) + size // 2

    def rect_of(self, square: Square) -> Rect:
        (left, top), size = self.origin, self.size
        return Rect(left + square[0] * size, top + square[1] * size, size, size)

    def point_at(self, pixel: tuple[int, int]) -> Point:
        x, y = (
            (middle + (at - middle) / self.magnification - corner) / self.size
            for at, middle, corner in zip(pixel, self.rect.center, self.origin, strict=True)
        )
        return x, y

    def square_at(self, pixel: tuple[int, int]) -> Square | None:
        x, y = map(math.floor, self.point_at(pixel))
        return (x, y) if 0 <= x < self.squares[0] and 0 <= y < self.squares[1] else None

    # What the player asks for

    def pan(self, pixels: tuple[int, int]) -> None:
        (x, y), size = self._shot
        self.framing = "player"
        self._go_to(Shot((x - pixels[0] / size, y - pixels[1] / size), size), at_once=True)

    def zoom(self, steps: float, about: tuple[int, int] | None = None) -> None:
        """What is at the pixel `about` stays there."""
        x, y = about or self.rect.center
        held = (x - self.origin[0]) / self.size - 0.5, (y - self.origin[1]) / self.size - 0.5
        wanted = self.size * _ZOOM_STEP**steps
        size = math.ceil(wanted) if steps > 0 else math.floor(wanted)
        size = max(self._fitted_size(), min(size, self._scaled(_MAX_ZOOMED)))
        self._go_to(Shot(self._centre, size), at_once=True)
        across, down = self.at(held)
        self.pan((x - across, y - down))

    def fit(self, at_once: bool = True) -> None:
        """Show the whole board, however small that makes it."""
        self.framing = "board"
        self._go_to(Shot(self._centre, self._fitted_size()), at_once)

    # What the battle asks for

    def frame(self, fight: Fight, at_once: bool = False, afresh: bool = False) -> None:
        """Close in on a fight. Unless asked `afresh`, a view that is good enough is kept."""
        self.framing, self._fight = "fight", fight
        if self.rect and fight.lesson:
            centre, size = lesson_shot(fight, self.rect.size, self._scaled(_CLOSEST_LESSON))
            widest = self._legible_size()
            self._go_to(Shot(centre, size if size > _WORTH_CLOSING * widest else widest), at_once)
        elif self.rect:
            widest = self._legible_size()
            closer = (
                size for size in map(self._scaled, _CLOSE_SIZES) if size > _WORTH_CLOSING * widest
            )
            now = None if afresh else self._shot
            self._go_to(shot_of(fight, self.rect.size, [widest, *closer], now), at_once)

    def centre_on(self, spots: Collection[Spot]) -> None:
        """For the first view of a board that may not fit."""
        self._centre = bounds(spots, 0).center

    def hold(self, shot: Shot) -> None:
        """Cut to that view, and leave it only to `show` what is beyond it."""
        self.framing = "player"
        self._go_to(shot, at_once=True)

    def show(self, spots: Collection[Spot], at_once: bool = False) -> None:
        """Move no more than it takes to see these places, or the last if they are too far apart."""
        self._focus = spots
        if not (self.rect and spots):
            return
        shot = self._shot
        view, wanted = view_of(shot, self.rect.size), bounds(spots, 0)
        if holds(view, wanted):
            self._go_to(shot, at_once)
        elif wanted.w <= view.w and wanted.h <= view.h:
            self._go_to(Shot(_panned(view, wanted), shot.size), at_once)
        elif self.framing == "fight":
            self.frame(Fight(tuple(spots)[::-1]), at_once)
        else:
            self._go_to(Shot(_panned(view, bounds([*spots][-1:], 0)), shot.size), at_once)

    def glide(self, now_ms: int) -> bool:
        """Ease towards where the camera was sent. False if it is at rest."""
        if self._glide_from is None:
            return False
        if self._glide_began is None:
            self._glide_began = now_ms
        share = min(1, (now_ms - self._glide_began) / _GLIDE_MS)
        self._glided = share * share * (3 - 2 * share)
        if share == 1:
            self._glide_from = None
        self._update_transform()
        return True

    @property
    def _shot(self) -> Shot:
        """Where the camera is, or will be at the end of its glide."""
        return Shot(self._centre, self._chosen_size or self._legible_size())

    def _shot_now(self) -> Shot:
        start, end, share = self._glide_from, self._shot, self._glided
        if start is None:
            return end
        x, y = (a + (b - a) * share for a, b in zip(start.centre, end.centre, strict=True))
        return Shot((x, y), round(1 / ((1 - share) / start.size + share / end.size)))

    def _go_to(self, shot: Shot, at_once: bool) -> None:
        shot = self._clamped(shot)
        if at_once:
            self._glide_from = None
        elif shot != self._shot:
            self._glide_from, self._glide_began, self._glided = self._shot_now(), None, 0
        if shot.size != self._shot.size:
            self._chosen_size = shot.size
        self._centre = shot.centre
        self._update_transform()

    def _scaled(self, size: int) -> int:
        return max(size, size * self.rect.h // _USUAL_HEIGHT)

    def _fitted_size(self) -> int:
        """The size at which all of the board is in view."""
        across, down = self.squares
        fitting = min(self.rect.w / (across + _BORDER), self.rect.h / (down + _BORDER))
        return max(1, min(int(fitting), self._scaled(_MAX_FITTED)))

    def _legible_size(self) -> int:
        for_text = round(_MIN_LEGIBLE * 0.85 * self._scale)
        return max(self._fitted_size(), self._scaled(_MIN_LEGIBLE), for_text)

    def _clamped(self, shot: Shot) -> Shot:
        def held(value: float, squares: int, pixels: int) -> float:
            middle, spare = (squares - 1) / 2, (squares - pixels / shot.size) / 2
            beyond = _BORDER / 2 if self.framing == "fight" else 1
            slack = spare + beyond if spare > 0 else 0
            return min(max(value, middle - slack), middle + slack)

        x, y = map(held, shot.centre, self.squares, self.rect.size)
        return Shot((x, y), shot.size)

    def _update_transform(self) -> None:
        self._centre = self._clamped(self._shot).centre
        (x, y), shown = self._shot_now()
        self.size = min(self._shot.size, (self._glide_from or self._shot).size)
        self.magnification = shown / self.size
        self.origin = (
            round(self.rect.centerx - (x + 0.5) * self.size),
            round(self.rect.centery - (y + 0.5) * self.size),
        )


def _panned(view: FRect, wanted: FRect) -> Spot:
    """The centre of the view after the least move that takes in `wanted` and a margin."""
    roomy = wanted.inflate(min(2 * _MARGIN, view.w - wanted.w), min(2 * _MARGIN, view.h - wanted.h))
    inside = roomy.clamp(view)
    return view.centerx + roomy.x - inside.x, view.centery + roomy.y - inside.y
