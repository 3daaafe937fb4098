"""A map's images as surfaces. Alpha is premultiplied, so layers blend and scale truly."""

import re
from functools import lru_cache
from io import BytesIO
from itertools import islice
from pathlib import Path

import pygame
from pygame import Surface

from game.files.maps.values import NO_FLIPS, Flips, MapImage, Sprite, SpriteFrame
from game.resources import MAPS
from game.ui.art.cache import cached

_FLIPPED_MEGABYTES = 120
_MAX_ROUNDED = 500_000


def transparent_surface(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


class SpriteSheets:
    """Loads each image once, when it is first needed."""

    def __init__(self, exact: bool = False) -> None:
        self._exact = exact
        self._loaded: dict[MapImage, Surface | None] = {}
        self._flipped = cached(_FLIPPED_MEGABYTES)(_flipped)

    @property
    def damaged(self) -> list[MapImage]:
        return [image for image, surface in self._loaded.items() if surface is None]

    def can_draw(self, sprite: Sprite) -> bool:
        return bool(sprite.frames) and all(self._sheet(frame.image) for frame in sprite.frames)

    def cut_out(self, frame: SpriteFrame, flips: Flips) -> Surface:
        sheet = self._sheet(frame.image)
        assert sheet is not None, "ask can_draw first"
        if flips == NO_FLIPS:
            return sheet.subsurface(frame.area)
        return self._flipped(sheet, frame.area, flips)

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
