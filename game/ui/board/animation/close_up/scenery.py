"""The pictures of a close-up that do not move: its backdrop and its lettering."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.ui.board.drawing.shapes import INK
from game.ui.kit import render_text, theme
from game.ui.kit.graphics.theme import Color

_RAYS = 28
_FLOOR = 0.76
"""How far down the band the ground begins."""


@lru_cache(maxsize=2)
def backdrop(size: tuple[int, int], left: Color, right: Color) -> Surface:
    """Each side's colour behind its fighter, with rays from where the two meet."""
    width, height = size
    tones = Surface((7, 5))
    for x, glow in enumerate((0.1, 0.3, 0.5, 0.6, 0.5, 0.3, 0.1)):
        tint = theme.mix(left, right, (x > 3) + (x == 3) / 2)
        for y, share in enumerate((0.25, 0.7, 1, 0.8, 0.3)):
            tones.set_at((x, y), theme.mix(INK, tint, glow * share))
    image = pygame.transform.smoothscale(tones, size)
    rays, middle = Surface(size), Vector2(width / 2, height * 0.58)
    for ray in range(_RAYS):
        edges = (Vector2(width, 0).rotate(360 * (ray + part) / _RAYS) for part in (0, 0.4))
        pygame.draw.polygon(rays, (11, 10, 9), [middle, *(middle + edge for edge in edges)])
    image.blit(rays, special_flags=pygame.BLEND_RGB_ADD)
    ground = 0, round(height * _FLOOR), width, height
    image.fill((120, 116, 128), ground, special_flags=pygame.BLEND_RGB_MULT)
    return image


@lru_cache(maxsize=16)
def headline(text: str, color: Color, pixels: int) -> Surface:
    dark, edge = render_text(text, "serif", pixels, INK), max(1, pixels // 18)
    image = Surface((dark.width + 2 * edge, dark.height + 3 * edge), pygame.SRCALPHA)
    image.fblits((dark, (x * edge, y * edge)) for x in range(3) for y in range(4))
    image.blit(render_text(text, "serif", pixels, color), (edge, edge))
    return image
