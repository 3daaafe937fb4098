"""The badges on a fighter's square: Initiative, wounds, statuses and height."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.text.say import number
from game.ui.board.shapes import INK, rounded_box
from game.ui.kit import draw_icon, render_text, theme
from game.ui.kit.graphics.theme import Color

_CRASHED: Color = (104, 24, 30)
_UNWOUNDED: Color = (226, 222, 208)

Chip = tuple[str, str, Color]
"""An icon, a count or nothing, and their colour."""


def lay_out_badges(
    square: Rect, pixels: int, coin: Surface, health: tuple[int, int], chips: Sequence[Chip]
) -> list[tuple[Surface, Rect]]:
    """Where each badge goes: inside the fighter's own square, so that it hides no neighbour.

    `health` is the wounds and the boxes.
    """
    bar = wound_boxes(*health, (square.w - 2 * max(1, square.w // 16), max(5, pixels // 3)))
    floor = bar.get_rect(midbottom=square.midbottom)
    placed = [(bar, floor), (coin, coin.get_rect(bottomleft=(square.left, floor.top + 1)))]
    side = pixels * 7 // 8
    step = min(side - 1, (floor.top - square.top - side) // max(1, len(chips) - 1))
    for index, each in enumerate(chips):
        image = chip(*each, side)
        placed.append((image, image.get_rect(topright=(square.right, square.top + index * step))))
    return placed


@lru_cache(maxsize=192)
def initiative_badge(score: int, pixels: int, spent: bool = False) -> Surface:
    """A gold coin, hollow once the turn is over. A Crash is a dark red square with a bolt."""
    crashed = score <= 0
    ink = theme.FOCUS if crashed else theme.GOLD if spent else theme.ON_GOLD
    digits = render_text(number(score), "bold", round(pixels * 0.78), ink)
    bolt = round(pixels * 0.55) if crashed else 0
    size = max(pixels, digits.width + pixels // 3 + bolt), pixels
    if crashed:
        image = rounded_box(size, _CRASHED, theme.BAD, pixels // 8)
        draw_icon(image, "flash", round(pixels * 0.75), theme.BAD, (bolt * 3 // 4, pixels // 2))
    else:
        image = rounded_box(
            size, INK if spent else theme.GOLD, theme.GOLD if spent else INK, pixels
        )
    rect = image.get_rect()
    image.blit(digits, digits.get_rect(center=(rect.centerx + bolt // 2, rect.centery - 1)))
    return image


@lru_cache(maxsize=96)
def wound_boxes(wounds: int, boxes: int, size: tuple[int, int]) -> Surface:
    """Boxes that fill from the left; a filled one is dark as well as red."""
    image = Surface(size)
    image.fill(INK)
    width, height = size
    gap = 1 if boxes * 3 <= width else 0
    for box in range(boxes):
        left, right = (1 + (width - 1) * edge // boxes for edge in (box, box + 1))
        fill = theme.mix(theme.WOUND, INK, 0.25) if box < wounds else _UNWOUNDED
        image.fill(fill, Rect(left, 1, right - left - gap, height - 2))
    return image


@lru_cache(maxsize=4)
def decider_arrow(pixels: int) -> Surface:
    """The gold arrow over the head of the fighter who must decide."""
    image = Surface((pixels, pixels), pygame.SRCALPHA)
    for color, share in ((INK, 1), (theme.GOLD, 0.68)):
        draw_icon(image, "triangle-down", round(pixels * share), color, image.get_rect().center)
    return image


@lru_cache(maxsize=96)
def chip(icon: str, count: str, color: Color, pixels: int) -> Surface:
    """An icon on a dark disc, with a count if it has one."""
    digits = render_text(count, "bold", round(pixels * 0.8), color)
    width = pixels + (digits.width + pixels // 6 if count else 0)
    image = rounded_box((width, pixels), INK, theme.mix(INK, color, 0.45), pixels)
    draw_icon(image, icon, round(pixels * 0.76), color, (pixels // 2, pixels // 2))
    image.blit(digits, digits.get_rect(midleft=(pixels - pixels // 10, pixels // 2 - 1)))
    return image
