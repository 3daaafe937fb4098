"""Makes an excerpt's animation a slice at a time, and within a size that any chat takes."""

import io
import math
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count, islice
from queue import SimpleQueue
from typing import Literal, NamedTuple

import pygame
from PIL import Image

from game.ui.export.encoders import shared_palette, write_gif, write_webp
from game.ui.export.poster import Poster
from game.ui.export.recording import TICK_MS, ticks

AnimationFormat = Literal["gif", "webp"]
MAX_BYTES = 8_000_000
_MAX_FRAMES = 1200
_SAMPLES = 40
_SAFETY = 0.85
_PATIENCE_S = 0.004


class Quality(NamedTuple):
    """A frame's width in pixels, and how many ticks it lasts."""

    width: int
    ticks: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.width * 9 // 16

    @property
    def cost(self) -> float:
        """In proportion to the bytes, roughly: fewer frames differ more from each other."""
        return float(self.width**1.7 / self.ticks**0.8)


_LADDER = [Quality(*each) for each in ((960, 2), (960, 3), (800, 3), (800, 4), (640, 4), (640, 5))]
BEST = _LADDER[0]


def _qualities() -> Iterator[Quality]:
    """From the best down, and without end: a few small frames always fit."""
    yield from _LADDER
    yield from (Quality(480, math.ceil(5 * 1.4**step)) for step in count())


class AnimationExport:
    """Iterate over `steps` for the share that is done; `data` is then the file's content.

    Frames are drawn in the caller's thread, as pygame needs, and encoded in another. Closing
    `steps` cancels it. If the file grows too large, it starts again smaller or with fewer frames.
    """

    def __init__(self, poster: Poster, format: AnimationFormat, limit: int = MAX_BYTES) -> None:
        self.quality, self.attempts, self.data = BEST, 0, b""
        self.steps = self._steps(poster)
        self._format, self._limit = format, limit

    def _steps(self, poster: Poster) -> Generator[float, None, None]:
        poster.reset(poster.excerpt, poster.caption, BEST.size)
        length = 0
        for _ in ticks(poster):
            length += 1
            yield 0
        palette = (yield from _palette_of(poster, length)) if self._format == "gif" else None
        affordable = math.inf
        for quality in _qualities():
            frames = math.ceil(length / quality.ticks)
            if frames > 1 and (quality.cost > affordable or frames > _MAX_FRAMES):
                continue
            self.quality, self.attempts = quality, self.attempts + 1
            poster.reset(poster.excerpt, poster.caption, quality.size)
            expected = yield from self._attempt(poster, frames, palette)
            if self.data:
                return
            affordable = _SAFETY * quality.cost * self._limit / expected

    def _attempt(
        self, poster: Poster, frames: int, palette: Image.Image | None
    ) -> Generator[float, None, float]:
        """Returns the size of the whole file, or a guess if it was given up as too large."""
        file, ms = io.BytesIO(), self.quality.ticks * TICK_MS
        queue: SimpleQueue[Image.Image | None] = SimpleQueue()
        drawn = iter(queue.get, None)
        with ThreadPoolExecutor(1) as thread:
            if palette:
                encoding = thread.submit(write_gif, file, drawn, ms, palette)
            else:
                encoding = thread.submit(write_webp, file, drawn, ms, frames)
            try:
                for done, _ in enumerate(islice(ticks(poster), 0, None, self.quality.ticks), 1):
                    queue.put(_snapshot(poster))
                    yield done / frames
                    while queue.qsize() > 1 and not wait([encoding], _PATIENCE_S).done:
                        yield done / frames
                    if encoding.done():
                        break
                    if file.tell() > self._limit:
                        return file.tell() * frames / done
            finally:
                queue.put(None)
            while not wait([encoding], _PATIENCE_S).done:
                yield 1
        encoding.result()
        self.data = file.getvalue() if file.tell() <= self._limit else b""
        return file.tell()


def _palette_of(poster: Poster, length: int) -> Generator[float, None, Image.Image]:
    """From frames all through it, so that it has the close-ups' colours as well as the board's."""
    samples = []
    for tick, _ in enumerate(ticks(poster)):
        if tick % math.ceil(length / _SAMPLES) == 0:
            frame = _snapshot(poster)
            samples.append(
                frame.resize((frame.width // 3, frame.height // 3), Image.Resampling.NEAREST)
            )
        yield 0
    return shared_palette(samples)


def _snapshot(poster: Poster) -> Image.Image:
    surface = poster.draw()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
