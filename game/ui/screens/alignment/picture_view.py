"""A picture that can be zoomed and panned, under a live grid."""

import math

import pygame
from PIL import Image
from pygame import FRect, Rect, Surface

from game.files.maps.battlemaps.grid_guess import guess_alignment
from game.files.maps.battlemaps.painting import Painting
from game.files.maps.values import Alignment, MapPoint, Sprite
from game.ui.art.map_picture.resample import smooth_part
from game.ui.art.map_picture.sheets import SpriteSheets
from game.ui.kit import theme

_ZOOM_STEP, _CLOSEST = 1.5, 8
_GUESS_SIDE = 1400
_GRID_COLOUR = (80, 240, 255)
_CLOSEST_LINES = 4


class PictureView:
    def __init__(self, painting: Painting) -> None:
        self._painting, self._sheets = painting, SpriteSheets(smooth=True)
        self._rect = Rect(0, 0, 1, 1)
        self._centre: MapPoint = (painting.size[0] / 2, painting.size[1] / 2)
        self._closer = 1.0
        """How many times larger it is shown than would fit."""
        self._drawn: tuple[object, Surface] | None = None

    @property
    def readable(self) -> bool:
        return self._sheets.can_draw(Sprite((self._painting.image.whole,), (0, 0), (1, 1)))

    def guess(self) -> Alignment | None:
        size = self._painting.size
        surface = self._at_zoom(_GUESS_SIDE / min(*size, max(size) / 2))
        picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
        return guess_alignment(picture, size[0] / picture.width)

    def point_at(self, pixel: tuple[int, int]) -> MapPoint:
        """From the window's pixels to the picture's."""
        (left, top), zoom = self._corner, self._zoom
        return (pixel[0] - left) / zoom, (pixel[1] - top) / zoom

    def pan(self, pixels: MapPoint) -> None:
        x, y = (
            min(max(at - moved / self._zoom, 0), side)
            for at, moved, side in zip(self._centre, pixels, self._painting.size, strict=True)
        )
        self._centre = x, y

    def zoom(self, steps: float, about: tuple[int, int] | None = None) -> None:
        """What is at the pixel `about` stays there."""
        about = about or self._rect.center
        held = self.point_at(about)
        self._closer = max(min(self._closer * _ZOOM_STEP**steps, _CLOSEST / self._fitting), 1)
        now = self.point_at(about)
        self.pan(((now[0] - held[0]) * self._zoom, (now[1] - held[1]) * self._zoom))
        if self._closer == 1:
            self.fit()

    def fit(self) -> None:
        self._closer, self._centre = 1, (self._painting.size[0] / 2, self._painting.size[1] / 2)

    def draw(self, surface: Surface, rect: Rect, alignment: Alignment) -> None:
        self._rect = rect
        surface.fill(theme.WELL, rect)
        (left, top), zoom = self._corner, self._zoom
        whole = FRect((left, top), [side * zoom for side in self._painting.size])
        if not (seen := Rect(whole).clip(rect)):
            return
        if not self._drawn or self._drawn[0] != (seen, whole):
            source = self._at_zoom(zoom)
            scale = source.get_width() / whole.w, source.get_height() / whole.h
            x, y = (seen.x - left) * scale[0], (seen.y - top) * scale[1]
            area = FRect(x, y, seen.w * scale[0], seen.h * scale[1])
            self._drawn = (seen, whole), smooth_part(source, area, seen.size)
        surface.blit(self._drawn[1], seen, special_flags=pygame.BLEND_PREMULTIPLIED)
        if (spacing := alignment.square * zoom) >= _CLOSEST_LINES:
            for x in _lines(left + alignment.offset[0] * zoom, spacing, seen.left, seen.right):
                surface.fill(_GRID_COLOUR, (x, seen.top, 1, seen.h))
            for y in _lines(top + alignment.offset[1] * zoom, spacing, seen.top, seen.bottom):
                surface.fill(_GRID_COLOUR, (seen.left, y, seen.w, 1))

    def _at_zoom(self, zoom: float) -> Surface:
        painting = self._painting
        size = painting.size[0] * zoom, painting.size[1] * zoom
        return self._sheets.cut_out(painting.image.whole, painting.flips, size)

    @property
    def _fitting(self) -> float:
        width, height = self._painting.size
        return min(max(self._rect.w, 1) / width, max(self._rect.h, 1) / height)

    @property
    def _zoom(self) -> float:
        return self._fitting * self._closer

    @property
    def _corner(self) -> tuple[int, int]:
        (x, y), zoom = self._centre, self._zoom
        return round(self._rect.centerx - x * zoom), round(self._rect.centery - y * zoom)


def _lines(origin: float, spacing: float, low: int, high: int) -> list[int]:
    first, last = math.ceil((low - origin) / spacing), math.floor((high - origin) / spacing)
    return [math.floor(origin + n * spacing) for n in range(first, last + 1)]
