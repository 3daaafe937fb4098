"""The badges on a fighter's square: Initiative, health, sign, statuses and height."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from game.text.say import number
from game.ui import art
from game.ui.board.drawing.shapes import INK, rounded_box
from game.ui.kit import draw_icon, render_text, theme
from game.ui.kit.graphics.theme import Color

SKY: Color = (176, 224, 255)
"""The colour of height."""
_CRASHED: Color = (104, 24, 30)
_HALE: Color = (112, 226, 120)
_HURT: Color = (255, 204, 92)
_DYING: Color = (255, 84, 72)
_LOST: Color = (58, 52, 62)

Chip = tuple[str, str, Color]
"""An icon, a count or nothing, and their colour."""


def lay_out_badges(
    square: Rect,
    pixels: int,
    coin: Surface,
    health: tuple[int, int],
    chips: Sequence[Chip],
    sign: Surface | None = None,
) -> list[tuple[Surface, Rect]]:
    """Where each badge goes: round the rim of the fighter's own square, clear of its face.

    `health` is what is left, and the whole.
    """
    bar = health_pips(*health, (square.w - 2 * max(1, square.w // 20), max(5, square.h // 9)))
    floor = bar.get_rect(midbottom=square.midbottom)
    placed = [(bar, floor), (coin, coin.get_rect(bottomleft=(square.left + 1, floor.top)))]
    if sign:
        placed.append((sign, sign.get_rect(bottomright=(square.right - 1, floor.top))))
    side = pixels * 5 // 6
    room = floor.top - (sign.height if sign else 0) - square.top - side
    step = min(side, room // max(1, len(chips) - 1))
    for index, each in enumerate(chips):
        image = chip(*each, side)
        placed.append((image, image.get_rect(topright=(square.right, square.top + index * step))))
    return [(image, rect.clamp(square)) for image, rect in placed]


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


@lru_cache(maxsize=192)
def health_pips(left: int, whole: int, size: tuple[int, int]) -> Surface:
    """A lit pip for each wound that it would take to put a fighter out. The last one is red."""
    image = Surface(size)
    width, height = size
    last = left == 1 < whole
    lit = _DYING if last else _HURT if 2 * left <= whole else _HALE
    image.fill(INK)
    gap = 1 if whole * 3 <= width else 0
    for pip in reversed(range(whole)):
        start, end = (1 + (width - 2 + gap) * edge // whole for edge in (pip, pip + 1))
        box = Rect(start, 1, max(1 if pip else 3, end - start - gap), height - 2)
        image.fill(lit if pip < left else _LOST, box)
        if pip < left:
            image.fill(theme.mix(lit, theme.FOCUS, 0.55), (box.topleft, (box.w, height // 4)))
    return image


@lru_cache(maxsize=96)
def sign_badge(side: int, sign: str, pixels: int) -> Surface:
    """A side's emblem, bearing the sign of one of its like fighters if there is one."""
    if not sign:
        return art.emblem(side, pixels)
    image = art.emblem(side, pixels, blank=True).copy()
    letters = render_text(sign, "bold", round(pixels * (0.82 - 0.12 * len(sign))), theme.FOCUS)
    image.blit(letters, letters.get_rect(center=(pixels // 2, pixels // 2 - 1)))
    return image


@lru_cache(maxsize=96)
def chip(icon: str, count: str, color: Color, pixels: int) -> Surface:
    """An icon on a dark disc, with a count if it has one. One of `SKY` is dark on light."""
    fill, ink = (color, INK) if color == SKY else (INK, color)
    digits = render_text(count, "bold", round(pixels * 0.8), ink)
    width = pixels + (digits.width + pixels // 6 if count else 0)
    image = rounded_box((width, pixels), fill, theme.mix(INK, color, 0.45), pixels)
    draw_icon(image, icon, round(pixels * 0.8), ink, (pixels // 2, pixels // 2))
    image.blit(digits, digits.get_rect(midleft=(pixels - pixels // 10, pixels // 2 - 1)))
    return image
