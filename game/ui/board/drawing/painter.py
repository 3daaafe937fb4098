"""Draws sprites, smooth lines and labels on the board, through the camera."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface, Vector2

from game.model.grid import Grid, Square
from game.ui.board.drawing.camera import Camera, Spot
from game.ui.board.drawing.labels import place_label
from game.ui.board.drawing.shapes import INK, disc, faded, tag
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

Pixel = tuple[float, float] | Vector2
_LABEL_REACH = 7
"""In squares."""


class BoardPainter:
    """Made for one frame. `size` is a square's, in pixels; `scale` is the window's, for text."""

    def __init__(
        self, surface: Surface, camera: Camera, scale: float, grid: Grid | None = None
    ) -> None:
        self.surface, self.camera, self.scale = surface, camera, scale
        self.grid = grid
        """Outlines keep off its edges, and labels off its fires."""
        self.size = camera.size
        self.live = True
        """False for a frame of a recording."""
        self.figures: list[Rect] = []
        """What labels must not cover."""
        self._lines: list[Rect] = []
        self._labels: dict[Spot, list[Surface]] = {}

    @property
    def badge_size(self) -> int:
        """The height of a badge on a fighter, in pixels."""
        return min(max(round(self.size * 0.17 + 7 * self.scale), 12), self.size * 2 // 5)

    def of_square(self, share: float) -> int:
        """That share of a square, in pixels."""
        return max(1, round(self.size * share))

    def draw_sprite(self, image: Surface, spot: Spot, opacity: float = 1) -> Rect:
        rect = image.get_rect(center=self.camera.at(spot))
        self.surface.blit(faded(image, opacity), rect)
        return rect

    def draw_sprite_trimmed(self, image: Surface, spot: Spot, opacity: float = 1) -> None:
        """As `draw_sprite`, for an image that is used again: its empty margins are skipped."""
        bounds, (x, y) = opaque_bounds(image), self.camera.at(spot)
        corner = x - image.width // 2 + bounds.x, y - image.height // 2 + bounds.y
        self.surface.blit(faded(image, opacity), corner, bounds)

    def line(self, points: Sequence[Pixel], color: Color, width: int, arrow: bool = False) -> None:
        path = [Vector2(point) for point in points]
        self._lines += (
            Rect(start.lerp(end, step / 4), (1, 1)).inflate(width, width)
            for start, end in pairwise(path)
            for step in range(1, 4)
        )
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
        """Make labels avoid the figure that stands there."""
        self.figures.append(self._square_round(spot))

    def label(
        self, text: str, spot: Spot, color: Color, icon: str | None = None, note: str = ""
    ) -> None:
        """A tag about a spot, with a `note` in small print. It is drawn by `draw_labels`."""
        if self.camera.rect.inflate(self.size, self.size).collidepoint(self.camera.at(spot)):
            tags = self._labels.setdefault(spot, [])
            tags.append(tag(text, icon, color, round(14 * self.scale)))
            if note:
                tags.append(tag(note, None, theme.MUTED, round(12 * self.scale)))

    def draw_labels(self) -> None:
        """The tags of each spot in one stack, with a line to its square."""
        stacks = []
        for spot, tags in self._labels.items():
            size = max(each.width for each in tags), sum(each.height - 1 for each in tags) + 1
            square = self._square_round(spot)
            in_the_way = [*self.figures, *self._fires_near(spot)]
            rect = place_label(size, square, self.camera.rect, in_the_way, self._lines)
            self.figures.append(rect)
            y = rect.top
            for image in tags:
                x = min(max(square.centerx - image.width // 2, rect.left), rect.right - image.width)
                stacks.append((image, image.get_rect(topleft=(x, y))))
                y += image.height - 1
            nearest = min(
                stacks[-len(tags) :], key=lambda each: abs(each[1].centery - square.centery)
            )
            self._draw_leader(nearest[1], square)
        self.surface.blits(stacks)

    def _fires_near(self, spot: Spot) -> Iterator[Rect]:
        """Only their middles, so that a label with no room covers a fire rather than a figure."""
        for square in _fires(self.grid, round(spot[0]), round(spot[1])) if self.grid else ():
            yield self._square_round(square).scale_by(0.75)

    def _draw_leader(self, label: Rect, square: Rect) -> None:
        point = Rect(square.center, (0, 0))
        start = point.clamp(label.inflate(-4, -4))
        end = start.clamp(square.inflate(-square.w // 8, -square.h // 8))
        for color, width in ((INK, round(2 * self.scale) + 1), (theme.FOCUS, round(self.scale))):
            pygame.draw.line(self.surface, color, start.topleft, end.topleft, width)
        self.disc(end.topleft, theme.FOCUS, round(2 * self.scale))

    def _square_round(self, spot: Spot) -> Rect:
        return Rect(0, 0, self.size, self.size).move_to(center=self.camera.at(spot))

    def _segment(self, start: Vector2, end: Vector2, color: Color, width: int) -> None:
        if start != end:
            aside = (end - start).normalize().rotate(90) * (width - 1) / 2
            self._polygon([start + aside, end + aside, end - aside, start - aside], color)
        for point in (start, end) if width > 3 else ():
            pygame.draw.aacircle(self.surface, color, point, width / 2)

    def _polygon(self, points: list[Vector2], color: Color) -> None:
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)


@lru_cache(maxsize=32)
def _fires(grid: Grid, x: int, y: int) -> list[Square]:
    """Those that a label about that square might cover."""
    near = range(-_LABEL_REACH, _LABEL_REACH + 1)
    return [at for dx, dy in product(near, near) if grid.kind_at(at := (x + dx, y + dy)).burns]


_BOUNDS: WeakKeyDictionary[Surface, Rect] = WeakKeyDictionary()


def opaque_bounds(image: Surface) -> Rect:
    if image not in _BOUNDS:
        _BOUNDS[image] = image.get_bounding_rect()
    return _BOUNDS[image]
