"""The cached shapes that marks are drawn with: tints, rims and brackets."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface, Vector2

from game.model.grid import Grid, Square
from game.ui.board.drawing.shapes import INK
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

Pattern = Literal["plain", "pip", "stripes", "drop"]
OUTWARD = ((0, -1), (-1, 0), (0, 1), (1, 0))
"""Out of a square, anticlockwise from the top."""


@lru_cache(maxsize=24)
def tinted_square(color: Color, strength: float, pattern: Pattern, size: int) -> Surface:
    tile, gap = Surface((size, size), pygame.SRCALPHA), size // 24
    tile.fill((*color, round(255 * strength)), tile.get_rect().inflate(-2 * gap, -2 * gap))
    if pattern == "pip":
        middle, reach = size // 2, max(2, size // 15)
        for ink, r in (((*INK, 220), reach + 1 + size // 60), ((*theme.FOCUS, 235), reach)):
            tips = [(middle - r, middle), (middle, middle - r), (middle + r, middle)]
            pygame.draw.polygon(tile, ink, [*tips, (middle, middle + r)])
    elif pattern == "drop":
        for ink, radius in (((*INK, 220), size * 0.16 + 3), ((*color, 255), size * 0.16)):
            spokes = (Vector2(0, radius).rotate(turn) for turn in (0, 120, 240))
            pygame.draw.polygon(tile, ink, [Vector2(size // 2) + spoke for spoke in spokes])
    elif pattern == "stripes":
        for third in range(-3, 4):
            x = third * size // 3
            ink = (*color, min(255, round(255 * strength * 2.6)))
            pygame.draw.line(tile, ink, (x, size), (x + size, 0), max(1, size // 14))
    return tile


@lru_cache(maxsize=16)
def rim_of(
    squares: frozenset[Square], holes: frozenset[Square], grid: Grid | None = None
) -> list[tuple[Square, Square]]:
    """Each square at the rim, with a direction that leads out.

    Where a wall, a fence or a closed door of the grid runs, that is rim enough, and must show.
    """
    inside = squares | holes
    return [
        ((x, y), (dx, dy))
        for x, y in squares
        for dx, dy in OUTWARD
        if (beyond := (x + dx, y + dy)) not in inside
        and not (grid and grid.edge_between((x, y), beyond))
    ]


@lru_cache(maxsize=16)
def outline_of(
    squares: frozenset[Square], holes: frozenset[Square], grid: Grid | None, size: int
) -> list[Rect]:
    """Lines one pixel thick, from the board's corner."""
    return [
        Rect((x + (dx > 0)) * size, (y + (dy > 0)) * size, size * abs(dy) + 1, size * abs(dx) + 1)
        for (x, y), (dx, dy) in rim_of(squares, holes, grid)
    ]


@lru_cache(maxsize=24)
def rim_glow(color: Color, strength: float, size: int, way: Square) -> tuple[Surface, Square]:
    """The light along one side of a square, and where in the square it goes."""
    depth = max(2, size // 4)
    strip = Surface((size, depth), pygame.SRCALPHA)
    for row in range(depth):
        strip.fill((*color, round(255 * strength * (1 - row / depth) ** 2)), (0, row, size, 1))
    turn = 90 * OUTWARD.index(way)
    corner = (size - depth) * (way[0] > 0), (size - depth) * (way[1] > 0)
    return pygame.transform.rotate(strip, turn), corner


@lru_cache(maxsize=16)
def corner_brackets(color: Color, size: int) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    arm, thick = size // 4, max(2, size // 28)
    for ink, grown in ((INK, 2), (color, 0)):
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            for bar in (Rect(0, 0, arm, thick), Rect(0, 0, thick, arm)):
                setattr(bar, corner, getattr(Rect(1, 1, size - 2, size - 2), corner))
                image.fill(ink, bar.inflate(grown, grown))
    return image
