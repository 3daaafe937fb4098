"""A map's images as surfaces. Alpha is premultiplied, so layers blend and scale truly."""

import re
from functools import lru_cache
from io import BytesIO
from itertools import islice
from pathlib import Path

import pygame
from pygame import Surface

from game.files.maps.values import (
    NO_FLIPS,
    Flips,
    MapImage,
    MapPoint,
    Sprite,
    SpriteFrame,
)
from game.resources import MAPS
from game.ui.art.cache import cached
from game.ui.art.map_picture.mipmaps import MOST_PIXELS, Mipmaps, mipmaps_of

_FLIPPED_MEGABYTES = 120
_LARGE_PIXELS = 2048**2
_MAX_ROUNDED = 500_000


def transparent_surface(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


class SpriteSheets:
    """Loads each image once, when it is first needed."""

    def __init__(self, smooth: bool, exact: bool = False, most_pixels: float = MOST_PIXELS) -> None:
        """A painting is shrunk to `most_pixels`, unless it must be `exact` as in Tiled."""
        self._exact, self._smooth, self._most_pixels = exact, smooth, most_pixels
        self._paintings: dict[MapImage, Mipmaps | None] = {}
        self._loaded: dict[MapImage, Surface | None] = {}
        self._flipped = cached(_FLIPPED_MEGABYTES)(_flipped)

    @property
    def damaged(self) -> list[MapImage]:
        return [image for image, found in (self._loaded | self._paintings).items() if not found]

    def can_draw(self, sprite: Sprite) -> bool:
        return bool(sprite.frames) and all(
            self._painting(frame.image) if self._is_painting(frame) else self._sheet(frame.image)
            for frame in sprite.frames
        )

    def cut_out(self, frame: SpriteFrame, flips: Flips, size: MapPoint) -> Surface:
        """It is to be drawn at that size, and a painting comes no larger than it need be."""
        sheet, area = None, frame.area
        if not self._is_painting(frame):
            sheet = self._sheet(frame.image)
        elif mipmaps := self._painting(frame.image):
            sheet = mipmaps.at_least(size[::-1] if flips.diagonal else size)
            area = (0, 0, *sheet.get_size())
        assert sheet is not None, "ask can_draw first"
        return sheet.subsurface(area) if flips == NO_FLIPS else self._flipped(sheet, area, flips)

    def _is_painting(self, frame: SpriteFrame) -> bool:
        """A battlemap, or a large image that a Tiled map uses whole."""
        image = frame.image
        if image.format == "svg" or image.colour_key:
            return False
        large = frame.area[2] * frame.area[3] > _LARGE_PIXELS and frame == image.whole
        return self._smooth or (large and not self._exact)

    def _painting(self, image: MapImage) -> Mipmaps | None:
        if image not in self._paintings:
            self._paintings[image] = mipmaps_of(image, self._most_pixels)
        return self._paintings[image]

    def _sheet(self, image: MapImage) -> Surface | None:
        if image not in self._loaded:
            shipped = isinstance(image.source, Path) and image.source.is_relative_to(MAPS)
            self._loaded[image] = (_load_shipped if shipped else _load)(image, self._exact)
        return self._loaded[image]


def _flipped(sheet: Surface, area: tuple[int, int, int, int], flips: Flips) -> Surface:
    part = sheet.subsurface(area)
    if flips.diagonal:
        part = pygame.transform.flip(pygame.transform.rotate(part, 90), False, True)
    return pygame.transform.flip(part, flips.across, flips.down)


@lru_cache(maxsize=2)
def _load_shipped(image: MapImage, exact: bool) -> Surface | None:
    """A skirmish's card, its battle and its rematches share one tileset, which is slow to load."""
    return _load(image, exact)


def _load(image: MapImage, exact: bool) -> Surface | None:
    try:
        data = image.source if isinstance(image.source, bytes) else image.source.read_bytes()
        if image.format == "svg":
            loaded = pygame.image.load_sized_svg(BytesIO(data), image.size)
        else:
            loaded = pygame.image.load(BytesIO(data), f"image.{image.format}")
    except (OSError, pygame.error):
        return None
    if loaded.get_bitsize() == 32 and loaded.get_flags() & pygame.SRCALPHA:
        loaded.set_alpha(None)  # so that it is copied, which is five times quicker than blending
    # Not convert_alpha, which needs a display.
    sheet = transparent_surface(image.size)
    sheet.blit(loaded, (0, 0))
    if image.colour_key:
        with pygame.PixelArray(sheet) as pixels:
            pixels.replace(image.colour_key, (0, 0, 0, 0))
    result = sheet.premul_alpha()
    if exact:
        _round_faint_pixels(sheet, result)
    return result


def _round_faint_pixels(straight: Surface, premultiplied: Surface) -> None:
    """pygame rounds down, which shows in a faint pixel's colour once it is saved."""
    alphas = pygame.image.tobytes(straight, "RGBA")[3::4]
    for found in islice(re.finditer(rb"[\x01-\x2f]", alphas), _MAX_ROUNDED):
        y, x = divmod(found.start(), straight.get_width())
        *colour, alpha = straight.get_at((x, y))
        premultiplied.set_at((x, y), [*(round(part * alpha / 255) for part in colour), alpha])
