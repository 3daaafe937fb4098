"""The picture or the animation, as it will be saved."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import pygame
from pygame import Rect, Surface

from game.play.post.excerpts import Excerpt
from game.ui.export.animation import BEST
from game.ui.export.poster import PICTURE_SIZE, Poster
from game.ui.export.recording import TICK_MS, ticks
from game.ui.kit import Canvas, Widget

_MAX_TICKS_AT_ONCE = 5
_FRAME_TICKS = 2


class PosterPreview:
    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt
        self._ticks: Iterator[None] | None = None
        self._played_to = 0
        self._image: Surface | None = None

    @cached_property
    def poster(self) -> Poster:
        """Not made for a text, since a large battlemap takes a while to read."""
        return Poster(self._excerpt, "")

    def show(self, excerpt: Excerpt, caption: str, moving: bool, grid: bool) -> None:
        self.poster.grid = grid
        self.poster.reset(excerpt, caption, BEST.size if moving else PICTURE_SIZE)
        self._ticks, self._image = self._looping() if moving else None, None

    def _looping(self) -> Iterator[None]:
        while True:
            yield from ticks(self.poster)

    def update(self, now_ms: int) -> int | None:
        """When the next frame is due, if it is moving."""
        if self._ticks is None:
            return None
        due = (now_ms - self._played_to) // TICK_MS
        for _ in islice(self._ticks, min(due, _MAX_TICKS_AT_ONCE)):
            self._image = None
        self._played_to += due * TICK_MS
        return self._played_to + _FRAME_TICKS * TICK_MS

    def widget(self) -> Widget:
        return Canvas("post.preview", self._paint, grow=1)

    def _paint(self, surface: Surface, rect: Rect, scale: float) -> None:
        place = Rect((0, 0), PICTURE_SIZE).fit(rect)
        if self._image is None or self._image.size != place.size:
            self._image = pygame.transform.smoothscale(self.poster.draw(), place.size)
        surface.blit(self._image, place)
