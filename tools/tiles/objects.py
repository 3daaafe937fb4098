"""What stands on a square: brush, rubble, flames and ripples."""

import math
from random import Random

from pygame import Surface

from game.ui.art.drawing import (
    SHADOW,
    block,
    box,
    glow,
    line,
    lit,
    mix,
    oval,
    polygon,
    rasterised,
    rock,
    shape,
    stroke,
    transformed,
)
from game.ui.art.tiles import FRAMES, Tile
from tools.tiles.palettes import Palette

# Each variant's flames from back to front: x, y and size.
_FLAMES = (
    ((24, 52, 0.8), (75, 56, 0.9), (48, 80, 1.35), (80, 88, 0.5)),
    ((54, 60, 1.05), (27, 82, 1.1), (73, 88, 1.0)),
    ((76, 46, 0.7), (34, 70, 1.25), (68, 86, 1.1), (19, 90, 0.5)),
)


def _bush(rng: Random, green: str, berries: bool) -> str:
    drawing = oval(4, 9, 25, 17, SHADOW, 0.3)
    ring = [
        (math.cos(n * 0.785) * 14, math.sin(n * 0.785) * 11, rng.uniform(8, 11)) for n in range(8)
    ]
    drawing += "".join(oval(x, y, r + 1.4, r + 1.4, lit(green, -0.6)) for x, y, r in ring)
    drawing += "".join(oval(x, y, r, r, lit(green, -0.25)) for x, y, r in ring)
    for spread, size, share, count in ((13, 8, 0, 12), (11, 5, 0.25, 12), (9, 2.6, 0.55, 10)):
        colour, lift = mix(green, "#c2d860", share), 2 + share * 9
        for _ in range(count):
            x, y = (
                rng.uniform(-spread, spread) - lift / 2,
                rng.uniform(-spread, spread) * 0.7 - lift,
            )
            drawing += oval(x, y, size, size * 0.8, colour)
    for _ in range(5 * berries):
        drawing += oval(rng.uniform(-15, 15), rng.uniform(-10, 10), 1.8, 1.8, "#f2dfc8")
    return drawing


def _fir(green: str) -> str:
    drawing = oval(6, 17, 22, 9, SHADOW, 0.28) + box(-3, 10, 6, 10, "#4a3528")
    for y, wide in ((15, 22), (3, 17), (-9, 12)):
        tier = [
            (-wide, y),
            (0, y - 21),
            (wide, y),
            (wide / 2, y + 2),
            (0, y + 4),
            (-wide / 2, y + 2),
        ]
        drawing += line([*tier, tier[0]], lit(green, -0.55), 2.5) + polygon(tier, lit(green, -0.2))
        drawing += polygon([(-wide, y), (0, y - 21), (1, y + 3)], lit(green, 0.1))
        snow = [(-wide * 0.75, y - 5), (0, y - 21), (wide * 0.4, y - 12), (0, y - 10), (-4, y - 5)]
        drawing += polygon(snow, "#eef4f8")
    return drawing


def brush(tile: Tile, palette: Palette) -> Surface:
    rng = Random(tile.variant)
    clumps = (
        ((28, 29, 0.95), (70, 31, 1.0), (50, 50, 0.9), (27, 70, 0.9), (70, 72, 0.85)),
        ((50, 31, 1.15), (24, 50, 0.8), (76, 54, 0.8), (48, 68, 1.1)),
        ((72, 28, 0.85), (35, 36, 1.25), (26, 74, 0.8), (64, 66, 1.2)),
    )
    drawing = glow(50, 52, 50, 48, lit(palette.leaves, -0.3), 0.9)
    for x, y, size in clumps[tile.variant % len(clumps)]:
        green = mix(palette.leaves, "#7a9440", rng.uniform(0, 0.25))
        plant = _fir(green) if palette.setting == "peaks" else _bush(rng, green, rng.random() < 0.2)
        drawing += transformed(plant, x + rng.uniform(-2, 2), y + rng.uniform(0, 3), size)
    return rasterised(drawing)


def rubble(tile: Tile, palette: Palette) -> Surface:
    rng = Random(tile.variant + 20)
    drawing = ""
    for y in (25, 49, 73):
        for x in (26, 50, 74):
            at = x + rng.uniform(-8, 8), y + rng.uniform(-7, 7)
            if palette.setting == "tavern" and rng.random() < 0.6:
                slat = box(-13, -1, 29, 7, SHADOW, 0.35) + block(
                    -14, -4, 28, 8, lit(palette.wood, -0.15)
                )
                drawing += transformed(slat, *at, rng.uniform(0.7, 1.1), rng.uniform(-70, 70))
            else:
                size = rng.choice((5, 6, 8, 11, 15))
                drawing += rock(rng, *at, size, lit(palette.stone, rng.uniform(-0.15, 0.1)))
    return rasterised(drawing)


def _flame(phase: float) -> str:
    drawing = ""
    for size, colour in ((1.1, "#b5281c"), (0.95, "#f0621e"), (0.68, "#ffab2e"), (0.38, "#fff2b0")):
        sway, tall = 7 * math.sin(phase + size * 2), 44 + 7 * math.cos(phase + size)
        lick = 24 + 6 * math.sin(phase + 2)
        tongue = (
            f"M0 4C-17 4-18-12 {-13 + sway / 3} {-lick}Q-9-20-7-19Q{-9 - sway} -32 {sway} {-tall}"
            f"Q{4 - sway / 2} -30 8-22Q11-23 {13 + sway / 3} {lick - 52}C19-10 16 4 0 4Z"
        )
        drawing += transformed(shape(tongue, colour), 0, 0, size)
    return drawing


def fire(tile: Tile, _palette: Palette) -> Surface:
    rng = Random(tile.variant)
    phase = math.tau * tile.frame / FRAMES + tile.variant * 2
    drawing = glow(50, 56, 50, 44, "#1c0d0c", 1.6) + glow(50, 54, 50, 46, "#ff6a1e", 0.7)
    for _ in range(5):
        log = box(-14, -3, 28, 6, "#2a1612", radius=3) + box(-6, -1, 12, 2, "#ff7a28")
        drawing += transformed(
            log, rng.uniform(28, 72), rng.uniform(58, 82), 1, rng.uniform(-40, 40)
        )
    for index, (x, y, size) in enumerate(_FLAMES[tile.variant]):
        flame = _flame(phase + index * 2.1)
        drawing += transformed(flame, x, y, size)
    for _ in range(4):
        rise = (rng.random() + tile.frame / FRAMES) % 1
        drawing += oval(rng.uniform(20, 80), 42 - rise * 38, 1.5, 2, "#ffd466", 1 - rise * 0.8)
    return rasterised(drawing)


def ripple(tile: Tile, palette: Palette) -> Surface:
    rng = Random(tile.variant + 5)
    drawing = ""
    for index, y in enumerate((33, 51, 69)):
        phase = math.tau * (tile.frame / FRAMES + index / 3) + tile.variant
        wave = stroke(
            "M-11 0Q-6 3 0-1Q6 3 11 0",
            lit(palette.shallows, 0.6),
            1.9,
            0.34 + 0.2 * math.sin(phase),
        )
        x = rng.uniform(30, 70) + 1.5 * math.cos(phase)
        drawing += transformed(wave, x, y + rng.uniform(-6, 6), rng.uniform(0.6, 1.1))
    return rasterised(drawing)
