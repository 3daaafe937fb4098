"""A large picture, shrunk as it is read, and at each half of that size."""

import math
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from warnings import catch_warnings

import pygame
from PIL import Image
from pygame import Surface

from game.files.io.reading import file_stamp
from game.files.maps.image_size import DAMAGE
from game.files.maps.values import MapImage, MapPoint

MOST_PIXELS = 22_000_000
_BAND_ROWS = 128
"""A picture is converted a band at a time, so that it is never in memory twice."""
_SHARPER = 0.9
"""A smaller copy is used even if it then has to be enlarged by this little."""

_Box = tuple[int, int, int, int]


class Mipmaps:
    """Alpha is premultiplied."""

    def __init__(self, largest: Surface) -> None:
        self._levels = [largest]

    def at_least(self, size: MapPoint) -> Surface:
        """The smallest copy that has the detail for that many pixels, or else the largest."""
        index = 0
        while all(
            has // 2 >= max(wanted * _SHARPER, 1)
            for has, wanted in zip(self._levels[index].get_size(), size, strict=True)
        ):
            index += 1
            if index == len(self._levels):
                self._levels.append(_of_surface(self._levels[-1], 2, "RGBa"))
        return self._levels[index]


def mipmaps_of(image: MapImage, most_pixels: float = MOST_PIXELS) -> Mipmaps | None:
    """None if it is damaged."""
    stamp = file_stamp(image.source) if isinstance(image.source, Path) else None
    return _read(image, max(math.ceil(math.sqrt(math.prod(image.size) / most_pixels)), 1), stamp)


@lru_cache(maxsize=1)
def _read(image: MapImage, factor: int, _stamp: object) -> Mipmaps | None:
    """One screen after another shows the same map."""
    _read.cache_clear()  # the last picture goes before this one comes
    file = BytesIO(image.source) if isinstance(image.source, bytes) else image.source
    try:
        if image.format == "webp":  # Pillow would hold four copies of it at once
            return Mipmaps(_of_surface(pygame.image.load(file, "image.webp"), factor, "RGBA"))
        with catch_warnings(action="ignore"), Image.open(file) as opened:
            # A JPEG can be unpacked at a half, a quarter or an eighth of its size.
            opened.draft(None, (max(opened.width // factor, 1), max(opened.height // factor, 1)))
            factor = math.ceil(factor / round(image.size[0] / opened.width))
            return Mipmaps(_shrunk(opened.size, factor, lambda box: _rgba(opened.crop(box))))
    except (*DAMAGE, pygame.error):
        return None


def _rgba(band: Image.Image) -> Image.Image:
    if band.mode.startswith("I"):  # 16 bits of grey, which would be clipped to 8
        band = band.point(lambda value: value / 256)
    return band.convert("RGBA")


def _of_surface(surface: Surface, factor: int, mode: str) -> Surface:
    def crop(box: _Box) -> Image.Image:
        band = surface.subsurface(0, box[1], box[2], box[3] - box[1])
        return Image.frombytes(mode, band.get_size(), pygame.image.tobytes(band, "RGBA"))

    return _shrunk(surface.get_size(), factor, crop)


def _shrunk(size: tuple[int, int], factor: int, crop: Callable[[_Box], Image.Image]) -> Surface:
    width, height = size
    result = Surface((math.ceil(width / factor), math.ceil(height / factor)), pygame.SRCALPHA, 32)
    for top in range(0, height, rows := _BAND_ROWS * factor):
        band = crop((0, top, width, min(top + rows, height))).convert("RGBa").reduce(factor)
        piece = pygame.image.frombuffer(band.tobytes(), band.size, "RGBA")
        piece.set_alpha(None)  # copied, not blended
        result.blit(piece, (0, top // factor))
    return result
