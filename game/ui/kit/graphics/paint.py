"""Smooth boxes and placed labels, for widgets and for canvases. Sizes here are in pixels."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.kit.graphics.fonts import glyph, render_text
from game.ui.kit.graphics.theme import Color, Style

_MAX_CACHED_AREA = 40_000
_OVERSAMPLING = 4


def draw_box(
    surface: Surface,
    rect: Rect,
    fill: Color | None,
    border: Color | None = None,
    radius: int = 0,
    thickness: int = 1,
) -> None:
    width, height = rect.size
    if width * height > _MAX_CACHED_AREA:
        _draw_rounded_rect(surface, rect, fill, border, radius, thickness)
    elif width > 0 and height > 0:
        surface.blit(_small_box(width, height, fill, border, radius, thickness), rect)


def draw_label(
    surface: Surface,
    text: str,
    style: Style,
    scale: float,
    color: Color | None = None,
    **anchor: tuple[int, int],
) -> Rect:
    """One line of text, placed by a point of its rect: `center=(x, y)`, `midleft=...`."""
    image = render_text(text, style.face, round(style.size * scale), color or style.color)
    rect = image.get_rect(**anchor)
    surface.blit(image, rect)
    return rect


def draw_icon(
    surface: Surface, name: str, pixels: int, color: Color, center: tuple[int, int]
) -> None:
    image = render_text(glyph(name), "icon", pixels, color)
    surface.blit(image, image.get_rect(center=center))


@lru_cache(maxsize=256)
def _small_box(
    width: int, height: int, fill: Color | None, border: Color | None, radius: int, thickness: int
) -> Surface:
    surface = Surface((width, height), pygame.SRCALPHA)
    _draw_rounded_rect(surface, surface.get_rect(), fill, border, radius, thickness)
    # Run-length encoding copies the opaque middle and blends only the corners.
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface


def _draw_rounded_rect(
    surface: Surface,
    rect: Rect,
    fill: Color | None,
    border: Color | None,
    radius: int,
    thickness: int,
) -> None:
    """Plain fills, and the four quarters of a smooth disc for corners."""
    r = min(radius, rect.w // 2, rect.h // 2)
    across, down = rect.inflate(0, -2 * r), rect.inflate(-2 * r, 0)
    top, bottom = Rect(down.x, rect.y, down.w, r), Rect(down.x, across.bottom, down.w, r)
    areas = [(fill, area) for area in (across, top, bottom)] if fill else []
    if border:
        for y in (rect.y, rect.bottom - thickness):
            areas.append((border, Rect(down.x, y, down.w, thickness)))
        for x in (rect.x, rect.right - thickness):
            areas.append((border, Rect(x, across.y, thickness, across.h)))
    clip = surface.get_clip()
    for color, area in areas:
        surface.fill(color, area.clip(clip))
    if r:
        disc = _disc(r, fill, border, thickness)
        for x, left in ((rect.x, 0), (down.right, r)):
            for y, upper in ((rect.y, 0), (across.bottom, r)):
                surface.blit(disc, (x, y), (left, upper, r, r))


@lru_cache(maxsize=256)
def _disc(radius: int, fill: Color | None, border: Color | None, thickness: int) -> Surface:
    big = radius * _OVERSAMPLING
    rim = border or fill or (0, 0, 0)
    disc = Surface((2 * big, 2 * big), pygame.SRCALPHA)
    disc.fill((*rim, 0))
    pygame.draw.circle(disc, rim, (big, big), big)
    pygame.draw.circle(disc, fill or (*rim, 0), (big, big), big - thickness * _OVERSAMPLING)
    return pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))
