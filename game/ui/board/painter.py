"""Draws sprites, smooth lines and labels on the board, through the camera."""

from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.board.camera import Camera, Spot
from game.ui.board.shapes import INK, disc, faded, tag
from game.ui.kit.graphics.theme import Color

Pixel = tuple[float, float] | Vector2


class BoardPainter:
    """Made for one frame. `size` is a square's, in pixels; `scale` is the window's, for text."""

    def __init__(self, surface: Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self.scale = surface, camera, scale
        self.size = camera.size
        self._sprite_rects: list[Rect] = []
        self._label_rects: list[Rect] = []
        self._last_label_at: dict[Spot, Rect] = {}

    @property
    def badge_size(self) -> int:
        """The height of a badge on a fighter, in pixels."""
        return min(max(round(self.size * 0.16 + 9 * self.scale), 12), self.size // 2)

    def of_square(self, share: float) -> int:
        """That share of a square, in pixels."""
        return max(1, round(self.size * share))

    def draw_sprite(self, image: Surface, spot: Spot, opacity: float = 1) -> Rect:
        rect = image.get_rect(center=self.camera.at(spot))
        self.surface.blit(faded(image, opacity), rect)
        return rect

    def draw_sprite_trimmed(self, image: Surface, spot: Spot, opacity: float = 1) -> None:
        """As `draw_sprite`, for an image that is used again: its empty margins are skipped."""
        bounds, (x, y) = _opaque_bounds(image), self.camera.at(spot)
        corner = x - image.width // 2 + bounds.x, y - image.height // 2 + bounds.y
        self.surface.blit(faded(image, opacity), corner, bounds)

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
        image = disc(color, radius)
        self.surface.blit(image, image.get_rect(center=(round(centre[0]), round(centre[1]))))

    def keep_labels_off(self, spot: Spot) -> None:
        """Make labels avoid the sprite that stands there."""
        x, y = self.camera.at(spot)
        self._sprite_rects.append(
            Rect(x - self.of_square(0.3), y - self.of_square(0.55), self.of_square(0.6), self.size)
        )

    def label(self, text: str, spot: Spot, color: Color, icon: str | None = None) -> None:
        """A tag beside a spot, wherever it covers least. Tags for one spot are stacked."""
        view, (x, y) = self.camera.rect, self.camera.at(spot)
        if not view.inflate(self.size, self.size).collidepoint(x, y):
            return
        image, near = tag(text, icon, color, round(14 * self.scale)), self.of_square(0.6)
        places = [
            image.get_rect(midtop=(x, y + near)),
            image.get_rect(midbottom=(x, y - self.of_square(0.85))),
            image.get_rect(midleft=(x + near, y)),
            image.get_rect(midright=(x - near, y)),
        ]
        if last := self._last_label_at.get(spot):
            beyond = image.get_rect(midtop=last.midbottom), image.get_rect(midbottom=last.midtop)
            places[:0] = beyond if last.centery >= y else beyond[::-1]
        places += [place.move(0, step * place.h) for step in (1, -1, 2) for place in places[-4:-2]]
        rect = min((place.clamp(view) for place in places), key=self._overlap_cost)
        self._last_label_at[spot] = rect
        self._label_rects.append(rect)
        self.surface.blit(image, rect)

    def _overlap_cost(self, rect: Rect) -> int:
        return 3 * len(rect.collidelistall(self._label_rects)) + len(
            rect.collidelistall(self._sprite_rects)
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


_BOUNDS: WeakKeyDictionary[Surface, Rect] = WeakKeyDictionary()


def _opaque_bounds(image: Surface) -> Rect:
    if image not in _BOUNDS:
        _BOUNDS[image] = image.get_bounding_rect()
    return _BOUNDS[image]
