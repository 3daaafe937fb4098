"""Walls, and the shade that they cast."""

import math
from random import Random

from pygame import Color, Surface

from game.model.edges import Point
from game.ui.art.drawing import (
    SHADOW,
    block,
    box,
    clipped,
    fill,
    line,
    lit,
    outline,
    oval,
    polygon,
    rasterised,
    rock,
    shifted,
    stacked,
)
from game.ui.art.tiles import NW, N, Tile, W
from tools.tiles.palettes import Palette

WALL_HEIGHT = 38


def _courses(rng: Random, colour: str, top: int, height: float, length: float, rows: int) -> str:
    stones, relief = "", 0.14 if Color(colour).grayscale().r > 80 else 0.045
    for row in range(rows):
        # Stones that cross into the next tile keep the plain colour, so the two halves match.
        for place in range(-1, int(100 / length) + 1):
            x = (place + row % 2 / 2) * length
            whole = 0 <= x <= 100 - length
            tint = lit(colour, rng.uniform(-0.9, 0.7) * relief) if whole else colour
            stones += block(
                x + 0.7, top + row * height + 0.6, length - 1.4, height - 1.2, tint, relief
            )
    return stones


def _face(rng: Random, palette: Palette) -> str:
    colour, top = palette.wall_face, 100 - WALL_HEIGHT
    face = fill(lit(colour, -0.4))
    if palette.setting == "tavern":
        timber = "#5a3b28"
        face = fill(colour) + box(-5, 90, 110, 12, timber)
        face += box(-5, 0, 10, 100, timber) + box(95, 0, 10, 100, timber)
        face += line([(3, 82), (22, top)], timber, 5) + line([(97, 82), (78, top)], timber, 5)
    elif palette.setting == "peaks":
        for x in range(0, 100, 20):
            tip = x + rng.uniform(4, 16)
            face += polygon([(x, 40), (x + 20, 40), (x + 20, 102), (x, 102)], lit(colour, -0.15))
            face += polygon([(x, 40), (tip, 40), (tip - 5, 84), (x, 102)], lit(colour, 0.14))
    else:
        face += _courses(rng, colour, top, WALL_HEIGHT / 3, 100 / 3, 3)
    return face + box(-5, top - 9, 110, 14, SHADOW, 0.3) + box(-5, 92, 110, 12, SHADOW, 0.22)


def _top(rng: Random, palette: Palette) -> str:
    colour = palette.wall_top
    if palette.setting == "peaks":
        spots = ((24, 18), (74, 26), (46, 46), (22, 74), (74, 80))
        crags = (
            rock(rng, x + rng.uniform(-3, 3), y + rng.uniform(-3, 3), rng.uniform(14, 23), colour)
            for x, y in spots
        )
        return fill(lit(colour, -0.12)) + "".join(crags)
    if palette.setting == "tavern":
        return fill(lit(colour, -0.3)) + _courses(rng, colour, 0, 20, 100, 5)
    return fill(lit(colour, -0.3)) + _courses(rng, colour, 0, 25, 50, 4)


def _pillar(palette: Palette) -> str:
    """A wall one square big: a column on a plinth."""
    stone = lit(palette.wood, -0.25) if palette.setting == "tavern" else lit(palette.stone, 0.1)
    ink = lit(stone, -0.8)
    drawing = box(8, 30, 99, 79, SHADOW, 0.35) + box(2, 30, 96, 70, ink, radius=5)
    drawing += block(4, 80, 92, 18, lit(stone, -0.45)) + block(4, 32, 92, 54, lit(stone, -0.15))
    drawing += (
        oval(56, 66, 38, 18, SHADOW, 0.3) + oval(50, 64, 35, 17, ink) + oval(50, 62, 33, 16, stone)
    )
    drawing += box(21.5, 18, 57, 44, ink) + oval(50, 61, 28.5, 13, ink)
    for flute, light in enumerate((0.1, 0.3, 0.12, -0.08, -0.28, -0.46)):
        foot = 64 + 9 * math.sin((flute + 0.5) * math.pi / 6)
        drawing += block(23 + flute * 9, 16, 9, foot - 16, lit(stone, light), 0.1)
    drawing += oval(50, 22, 36, 20, ink) + oval(50, 24, 34, 16, lit(stone, -0.35))
    return (
        drawing + oval(50, 19, 34, 15.5, lit(stone, 0.4)) + oval(51, 19.5, 26, 11, lit(stone, 0.2))
    )


def wall(tile: Tile, palette: Palette) -> Surface:
    rng = Random(tile.mask * 5 + tile.variant)
    crag = palette.setting == "peaks"
    if not tile.mask and not crag:
        return rasterised(_pillar(palette))

    def edge(inset: float, rise: float = 0) -> list[Point]:
        points = outline(tile.mask, inset, 26 if crag else 4, 6 * crag, tile.variant)
        return shifted(points, 0, -rise)

    rim = lit(palette.wall_top, 0.32 if palette.indoors else 0.45)
    inner = 7 if palette.indoors else 4.5
    return stacked(
        rasterised(
            (box(22, 22, 90, 90, SHADOW, 0.3) if crag else fill(SHADOW))
            + polygon(edge(0), SHADOW, 0.85)
        ),
        clipped(_face(rng, palette), edge(1.8)),
        clipped(fill(rim), edge(1.8), edge(1.8, WALL_HEIGHT)),
        clipped(_top(rng, palette), edge(inner), edge(inner, WALL_HEIGHT)),
    )


def shade(tile: Tile, _palette: Palette) -> Surface:
    """What walls to the north and west cast on a square."""
    north, west, corner = (bool(tile.mask & bit) for bit in (N, W, NW))
    layers = ""
    for reach in (12, 24, 27, 30):
        points: list[Point] = [(-9, -9)]
        if north:
            points += [(109, -9), (109, reach), (reach, reach)]
        else:
            points += [(reach, -9), (reach, reach)] if corner else [(0, 0), (reach, reach)]
        if west:
            points += [(reach, 109), (-9, 109)]
        else:
            points += [(-9, reach)] if corner else [(0, 0)]
        layers += polygon(points, SHADOW, 0.11)
    return rasterised(layers)
