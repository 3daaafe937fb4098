"""Open ground: one seamless picture for each setting."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from random import Random

from pygame import Surface

from game.ui.art.drawing import (
    block,
    box,
    glow,
    line,
    lit,
    mix,
    oval,
    rasterised,
    shape,
    stroke,
    transformed,
)
from game.ui.art.tiles import GROUND_PERIOD, TILE_PX, Tile
from tools.tiles.palettes import Palette

_SPAN = GROUND_PERIOD * 100
Patch = tuple[str, float, float]
"""A drawing about the origin, and where it goes."""


def ground(tile: Tile, palette: Palette) -> Surface:
    row, column = divmod(tile.variant, GROUND_PERIOD)
    return _whole(palette).subsurface(column * TILE_PX, row * TILE_PX, TILE_PX, TILE_PX)


def tuft(colour: str, opacity: float = 1) -> str:
    return shape("M-4 0Q-5-5-8-8Q-3-6-1-2Q-1-8 1-12Q2-6 2-2Q4-6 8-7Q5-4 4 0Z", colour, opacity)


@cache
def _whole(palette: Palette) -> Surface:
    lay = {"meadow": _grass, "hall": _flags, "tavern": _planks, "peaks": _snow}[palette.setting]
    backing = lit(palette.ground, -0.32 if palette.indoors else 0)
    wrapped = (
        transformed(drawing, x + across, y + down)
        for drawing, x, y in lay(Random(3), palette.ground)
        for across, down in product((-_SPAN, 0, _SPAN), repeat=2)
        if -320 < x + across < _SPAN + 130 and -130 < y + down < _SPAN + 130
    )
    return rasterised(
        box(-9, -9, _SPAN + 18, _SPAN + 18, backing) + "".join(wrapped), GROUND_PERIOD
    )


def _anywhere(rng: Random, drawing: str) -> Patch:
    return drawing, rng.uniform(0, _SPAN), rng.uniform(0, _SPAN)


def _mottle(rng: Random, colours: tuple[str, ...], count: int, opacity: float) -> Iterator[Patch]:
    for _ in range(count):
        size = rng.uniform(45, 115)
        yield _anywhere(rng, glow(0, 0, size, size * 0.7, rng.choice(colours), opacity))


def _grass(rng: Random, green: str) -> Iterator[Patch]:
    light, dark = mix(green, "#c9cc62", 0.5), mix(green, "#2f6648", 0.5)
    yield from _mottle(rng, (light, dark), 60, 0.3)
    for _ in range(520):
        dab = oval(0, 0, rng.uniform(5, 13), rng.uniform(2, 4), rng.choice((light, dark)), 0.16)
        yield _anywhere(rng, dab)
    for _ in range(230):
        blades = tuft(rng.choice((light, dark, dark)), rng.uniform(0.35, 0.7))
        yield _anywhere(
            rng, transformed(blades, 0, 0, rng.uniform(0.5, 0.95), rng.uniform(-12, 12))
        )


def _snow(rng: Random, white: str) -> Iterator[Patch]:
    light, dark = "#eef3f6", mix(white, "#7488b4", 0.5)
    yield from _mottle(rng, (light, dark), 56, 0.34)
    for _ in range(60):
        lee = shape("M-30 2Q-12-8 4-3T34-2Q18 8 2 4T-30 2Z", dark, 0.22)
        crest = stroke("M-30 1Q-12-9 4-4T34-3", light, 1.8, 0.55)
        yield _anywhere(
            rng, transformed(lee + crest, 0, 0, rng.uniform(0.5, 1.2), rng.uniform(-20, -4))
        )
    for _ in range(260):
        yield _anywhere(rng, oval(0, 0, 1.4, 1, rng.choice(("#ffffff", dark)), 0.6))


def _flags(rng: Random, grey: str) -> Iterator[Patch]:
    # Every pattern fills one square, so the joints help in counting squares.
    half, third = 50, 38
    patterns = (
        [(0, 0, 100, 100)],
        [(0, 0, 100, half), (0, half, half, half), (half, half, half, half)],
        [(0, 0, third, 100), (third, 0, 100 - third, half), (third, half, 100 - third, half)],
        [(0, 0, 62, 62), (62, 0, third, 62), (0, 62, third, third), (third, 62, 62, third)],
        [(0, 0, 100, half), (0, half, 100, half)],
    )
    for column, row in product(range(GROUND_PERIOD), repeat=2):
        for x, y, w, h in rng.choice(patterns):
            tint = mix(grey, rng.choice(("#a89878", "#6c7484", "#7d7570")), rng.uniform(0, 0.35))
            yield block(x + 0.8, y + 0.8, w - 1.6, h - 1.6, tint, 0.1), column * 100, row * 100
    yield from _mottle(rng, (lit(grey, 0.3), lit(grey, -0.35)), 44, 0.2)
    for _ in range(340):
        pit = oval(
            0, 0, rng.uniform(1, 5), rng.uniform(1, 2), lit(grey, rng.choice((-0.4, 0.4))), 0.2
        )
        yield _anywhere(rng, pit)


def _planks(rng: Random, brown: str) -> Iterator[Patch]:
    dark = lit(brown, -0.4)
    for y in range(0, _SPAN, 25):
        start = rng.uniform(0, 200)
        cuts = [start, start + rng.uniform(160, 240), start + rng.uniform(360, 440), start + _SPAN]
        for left, right in pairwise(cuts):
            length = right - left
            tint = mix(brown, rng.choice(("#b98c52", "#6e4a38")), rng.uniform(0, 0.38))
            plank = block(0.6, 0.5, length - 1.2, 24, tint, 0.07)
            for _ in range(5):
                x, height = rng.uniform(5, length - 75), rng.uniform(5, 20)
                plank += line([(x, height), (x + 30, height + 1), (x + 68, height)], dark, 1, 0.22)
            nails = (oval(x, h, 1.2, 1.2, dark, 0.7) for x in (6, length - 6) for h in (7, 18))
            yield plank + "".join(nails), left % _SPAN, y
    yield from _mottle(rng, (lit(brown, 0.3), dark), 36, 0.18)
