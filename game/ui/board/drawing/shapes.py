"""Small images drawn by code: discs, rounded boxes and labels. Copy a cached one to change it."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.ui.kit import render_text, theme
from game.ui.kit.graphics.fonts import glyph
from game.ui.kit.graphics.theme import Color

INK: Color = (14, 14, 20)
"""The dark edge that keeps a mark clear on any ground."""
_SUPERSAMPLING = 3
"""Curves are drawn this many times larger and then shrunk, to smooth them."""


def faded(image: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return image
    copy = image.copy()
    copy.set_alpha(max(0, round(255 * opacity)))
    return copy


@lru_cache(maxsize=32)
def disc(color: Color, radius: int) -> Surface:
    image = Surface((2 * radius + 5, 2 * radius + 5), pygame.SRCALPHA)
    pygame.draw.aacircle(image, INK, image.get_rect().center, radius + 1)
    pygame.draw.aacircle(image, color, image.get_rect().center, radius)
    return image


def rounded_box(size: tuple[int, int], fill: Color, rim: Color, radius: int) -> Surface:
    """A new rounded box with transparent corners, to write on."""
    large = Surface((size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING), pygame.SRCALPHA)
    large.fill((*rim, 0))
    box, edge = large.get_rect(), max(_SUPERSAMPLING, size[1] * _SUPERSAMPLING // 18)
    pygame.draw.rect(large, rim, box, border_radius=radius * _SUPERSAMPLING)
    inner = box.inflate(-2 * edge, -2 * edge)
    pygame.draw.rect(large, fill, inner, border_radius=max(0, radius * _SUPERSAMPLING - edge))
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=8)
def lit_square(size: int, color: Color, arrow: bool = False) -> Surface:
    """A dark square in a glowing frame. The decider's has the turn arrow, pointing at it."""
    side = size * _SUPERSAMPLING
    large = Surface((side, side), pygame.SRCALPHA)
    large.fill((*INK, 0))
    box, thick = large.get_rect(), max(2, size // 24) * _SUPERSAMPLING
    rings = [(INK, 0), (color, thick // 3)]
    inside = theme.mix(INK, color, 0.2)
    fades = [
        ((*theme.mix(inside, color, 0.5 - step / 16), 215), thick * 4 // 3 + step * side // 70)
        for step in range(9)
    ]
    for ink, inset in (*rings, *fades):
        inner = box.inflate(-2 * inset, -2 * inset)
        pygame.draw.rect(large, ink, inner, border_radius=max(thick, side // 9 - inset))
    for ink, reach in ((INK, side * 0.17), (color, side * 0.17 - thick)) if arrow else ():
        middle = side * 0.5
        tips = [(0, middle - reach), (reach * 1.15, middle), (0, middle + reach)]
        pygame.draw.polygon(large, ink, [(x + thick // 2, y) for x, y in tips])
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=128)
def tag(text: str, icon: str | None, color: Color, pixels: int) -> Surface:
    """Text on a dark pill."""
    parts = [render_text(glyph(icon), "icon", pixels, color)] if icon else []
    parts += [render_text(text, "bold", pixels, color)] if text else []
    gap = pixels // 4
    width = sum(part.width + gap for part in parts) + 2 * gap
    image = rounded_box((width, parts[0].height + 2), INK, theme.mix(INK, color, 0.6), pixels // 3)
    x = gap * 3 // 2
    for part in parts:
        image.blit(part, (x, 1))
        x += part.width + gap
    return image


@lru_cache(maxsize=48)
def outlined_text(text: str, color: Color, pixels: int) -> Surface:
    """Bold text with a dark outline, legible on any ground."""
    dark, edge = render_text(text, "bold", pixels, INK), max(1, pixels // 11)
    image = Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    image.fblits((dark, (x * edge, y * edge)) for x in range(3) for y in range(3))
    image.blit(render_text(text, "bold", pixels, color), (edge, edge))
    return image
