"""Smooth lines, discs and labels, placed on the board."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.board.camera import Camera, Spot
from game.ui.kit import render_text, theme
from game.ui.kit.graphics.fonts import glyph
from game.ui.kit.graphics.theme import Color

Pixel = tuple[float, float] | Vector2
INK: Color = (14, 14, 20)
"""The dark edge that keeps a mark clear on any ground."""
_FINE = 3
"""Curves are drawn so many times larger, and then shrunk."""


class Pen:
    """For one frame. `scale` is the window's, and sizes text."""

    def __init__(self, surface: Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self.scale = surface, camera, scale
        self.size = camera.size
        self._figures: list[Rect] = []
        self._labelled: list[Rect] = []
        self._piles: dict[Spot, Rect] = {}

    @property
    def badge(self) -> int:
        """The height of a badge on a fighter, in pixels."""
        return min(max(round(self.size * 0.16 + 9 * self.scale), 12), self.size // 2)

    def part(self, share: float) -> int:
        """That share of a square, in pixels."""
        return max(1, round(self.size * share))

    def stamp(self, image: Surface, spot: Spot, opacity: float = 1) -> Rect:
        rect = image.get_rect(center=self.camera.at(spot))
        self.surface.blit(faded(image, opacity), rect)
        return rect

    def stamp_shared(self, image: Surface, spot: Spot, opacity: float = 1) -> None:
        """As `stamp`, for a picture that is used again: its empty margins are skipped."""
        inked, (x, y) = _inked(image), self.camera.at(spot)
        corner = x - image.width // 2 + inked.x, y - image.height // 2 + inked.y
        self.surface.blit(faded(image, opacity), corner, inked)

    def line(self, points: Sequence[Pixel], color: Color, width: int, arrow: bool = False) -> None:
        path = [Vector2(point) for point in points]
        head: list[Vector2] = []
        if arrow and len(path) > 1 and path[-1] != path[-2]:
            along = (path[-1] - path[-2]).normalize() * width
            tip, path[-1] = path[-1], path[-1] - along * 2.6
            head = [tip, path[-1] + along.rotate(90) * 1.8, path[-1] - along.rotate(90) * 1.8]
        edge = max(1, width // 3)
        for ink, thick in ((INK, width + 2 * edge), (color, width)):
            for start, end in pairwise(path):
                self._segment(start, end, ink, thick)
            if head and ink == INK:
                for start, end in pairwise([*head, head[0]]):
                    self._segment(start, end, INK, 2 * edge)
        if head:
            self._polygon(head, color)

    def dots(self, points: Sequence[Pixel], color: Color, radius: int) -> None:
        for point in points:
            self.disc(point, color, radius)

    def disc(self, centre: Pixel, color: Color, radius: int) -> None:
        image = _disc(color, radius)
        self.surface.blit(image, image.get_rect(center=(round(centre[0]), round(centre[1]))))

    def keep_clear(self, spot: Spot) -> None:
        """Labels avoid the figure that stands there."""
        x, y = self.camera.at(spot)
        self._figures.append(
            Rect(x - self.part(0.3), y - self.part(0.55), self.part(0.6), self.size)
        )

    def label(self, text: str, spot: Spot, color: Color, icon: str | None = None) -> None:
        """A tag by a place, wherever it hides least. Tags for one place pile up."""
        view, (x, y) = self.camera.rect, self.camera.at(spot)
        if not view.inflate(self.size, self.size).collidepoint(x, y):
            return
        image, near = tag(text, icon, color, round(14 * self.scale)), self.part(0.6)
        places = [
            image.get_rect(midtop=(x, y + near)),
            image.get_rect(midbottom=(x, y - self.part(0.85))),
            image.get_rect(midleft=(x + near, y)),
            image.get_rect(midright=(x - near, y)),
        ]
        if pile := self._piles.get(spot):
            beyond = image.get_rect(midtop=pile.midbottom), image.get_rect(midbottom=pile.midtop)
            places[:0] = beyond if pile.centery >= y else beyond[::-1]
        places += [place.move(0, step * place.h) for step in (1, -1, 2) for place in places[-4:-2]]
        rect = min((place.clamp(view) for place in places), key=self._hidden_by)
        self._piles[spot] = rect
        self._labelled.append(rect)
        self.surface.blit(image, rect)

    def _hidden_by(self, rect: Rect) -> int:
        return 3 * len(rect.collidelistall(self._labelled)) + len(
            rect.collidelistall(self._figures)
        )

    def _segment(self, start: Vector2, end: Vector2, color: Color, width: int) -> None:
        if start != end:
            aside = (end - start).normalize().rotate(90) * (width - 1) / 2
            self._polygon([start + aside, end + aside, end - aside, start - aside], color)
        for point in (start, end) if width > 3 else ():
            pygame.draw.aacircle(self.surface, color, point, width / 2)

    def _polygon(self, points: list[Vector2], color: Color) -> None:
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)


def faded(image: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return image
    copy = image.copy()
    copy.set_alpha(max(0, round(255 * opacity)))
    return copy


def between(start: Spot, end: Spot, share: float, rise: float = 0) -> Spot:
    """That share of the way, along an arc that is `rise` squares high."""
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y - rise * 4 * share * (1 - share)


def arc_rise(start: Spot, end: Spot) -> float:
    return min(1.6, 0.3 + math.dist(start, end) / 6)


_BOUNDS: WeakKeyDictionary[Surface, Rect] = WeakKeyDictionary()


def _inked(image: Surface) -> Rect:
    if image not in _BOUNDS:
        _BOUNDS[image] = image.get_bounding_rect()
    return _BOUNDS[image]


@lru_cache(maxsize=32)
def _disc(color: Color, radius: int) -> Surface:
    image = Surface((2 * radius + 5, 2 * radius + 5), pygame.SRCALPHA)
    pygame.draw.aacircle(image, INK, image.get_rect().center, radius + 1)
    pygame.draw.aacircle(image, color, image.get_rect().center, radius)
    return image


def plate(size: tuple[int, int], fill: Color, rim: Color, radius: int) -> Surface:
    """A new rounded box with clear corners, to write on."""
    large = Surface((size[0] * _FINE, size[1] * _FINE), pygame.SRCALPHA)
    large.fill((*rim, 0))
    box, edge = large.get_rect(), max(_FINE, size[1] * _FINE // 18)
    pygame.draw.rect(large, rim, box, border_radius=radius * _FINE)
    inner = box.inflate(-2 * edge, -2 * edge)
    pygame.draw.rect(large, fill, inner, border_radius=max(0, radius * _FINE - edge))
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=4)
def halo(size: int) -> Surface:
    """The gold ring round the feet of whoever decides, for a square of that size."""
    width, height, thick = (round(size * share) * _FINE for share in (1.26, 0.8, 0.1))
    large = Surface((width, height), pygame.SRCALPHA)
    rings = ((INK, 0), (theme.GOLD, thick // 5), (INK, thick * 4 // 5), ((*theme.GOLD, 70), thick))
    for color, inset in rings:
        pygame.draw.ellipse(large, color, large.get_rect().inflate(-2 * inset, -2 * inset))
    return pygame.transform.smoothscale_by(large, 1 / _FINE)


@lru_cache(maxsize=128)
def tag(text: str, icon: str | None, color: Color, pixels: int) -> Surface:
    """Words on a dark pill."""
    parts = [render_text(glyph(icon), "icon", pixels, color)] if icon else []
    parts += [render_text(text, "bold", pixels, color)] if text else []
    gap = pixels // 4
    width = sum(part.width + gap for part in parts) + 2 * gap
    image = plate((width, parts[0].height + 2), INK, theme.mix(INK, color, 0.6), pixels // 3)
    x = gap * 3 // 2
    for part in parts:
        image.blit(part, (x, 1))
        x += part.width + gap
    return image


@lru_cache(maxsize=48)
def shout(text: str, color: Color, pixels: int) -> Surface:
    """Large outlined words, to float over the board."""
    dark, edge = render_text(text, "bold", pixels, INK), max(1, pixels // 11)
    image = Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    image.fblits((dark, (x * edge, y * edge)) for x in range(3) for y in range(3))
    image.blit(render_text(text, "bold", pixels, color), (edge, edge))
    return image
