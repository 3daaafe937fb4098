"""Roofs, chimneys and beds, which a map in any setting may use."""

from itertools import pairwise
from random import Random

from pygame import Surface

from game.ui.art.drawing import SHADOW, block, box, fill, glow, lit, mix, polygon, rasterised, shape

_ROW, _ACROSS = 20, 20


def _courses(variant: int, colour: str, other: str, rounding: int) -> Surface:
    """From the eaves up, so that each course laps the one below."""
    rng, drawing = Random(variant), fill(lit(colour, -0.3))
    for row in range(100 // _ROW, -2, -1):
        for place in range(-1, 100 // _ACROSS + 1):
            x, y = (place + row % 5 % 2 / 2) * _ACROSS, row * _ROW
            # Those that cross into the next square keep the plain colour, so the halves match.
            whole = 0 <= x <= 100 - _ACROSS and 0 <= y < 100 - _ROW
            tint = mix(colour, other, rng.random() ** 2 * 0.7) if whole else colour
            for inset, drop, paint in ((0, 2.2, lit(tint, -0.24)), (0.8, 0, tint)):
                left, right, foot = x + inset, x + _ACROSS - inset, y + _ROW + drop
                drawing += shape(
                    f"M{left} {y - 8}V{foot - rounding}Q{left} {foot} {left + rounding} {foot}"
                    f"H{right - rounding}Q{right} {foot} {right} {foot - rounding}V{y - 8}Z",
                    paint,
                )
            drawing += box(x + 3, y + 4, 2.4, 9, lit(tint, 0.3), 0.4, 1)
    return rasterised(drawing)


def clay(variant: int) -> Surface:
    return _courses(variant, "#a8785e", "#bf9a70", 8)


def slate(variant: int) -> Surface:
    return _courses(variant, "#747d88", "#8c9892", 2)


def chimney(variant: int) -> Surface:
    rng, brick = Random(variant), "#8d5244"
    drawing = polygon([(16, 90), (84, 30), (99, 46), (99, 99), (26, 99)], SHADOW, 0.35)
    drawing += box(14, 20, 72, 72, lit(brick, -0.75), radius=3)
    for row in range(4):
        cuts = (16, 39, 62, 84) if row % 2 else (16, 28, 50, 73, 84)
        for left, right in pairwise(cuts):
            tint = lit(brick, rng.uniform(-0.15, 0.15))
            drawing += block(left + 0.5, 50 + row * 10, right - left - 1, 9.2, tint, 0.12)
    drawing += box(9, 6, 82, 49, SHADOW, 0.85, 4) + block(11, 8, 78, 44, "#c4bca8", 0.3)
    drawing += box(23, 17, 54, 24, SHADOW, radius=3) + box(24, 17, 52, 8, "#4a3a3c", radius=2)
    return rasterised(drawing + glow(58, 22, 26, 18, "#e8e8f0", 0.3))


def bed(variant: int) -> Surface:
    wood, linen = "#5d3d28", "#efe6d0"
    blanket = ("#8c3a44", "#3f6488", "#5c7a44", "#7a5488")[variant]
    drawing = box(22, 10, 68, 88, SHADOW, 0.35, 5) + box(14, 2, 68, 92, SHADOW, 0.8, 5)
    drawing += block(16, 4, 64, 88, wood) + block(20, 13, 56, 70, lit(linen, -0.15))
    drawing += block(29, 16, 38, 17, linen, 0.25) + block(18, 38, 60, 46, blanket, 0.25)
    drawing += block(18, 36, 60, 9, linen, 0.2)
    stripes = (box(20, y, 56, 2.5, lit(blanket, 0.4), 0.7) for y in (68, 74))
    return rasterised(drawing + "".join(stripes))
