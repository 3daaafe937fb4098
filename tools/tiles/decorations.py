"""Small things that change no rule: litter, flowers, moss, torches, a ring on the floor."""

import math
from random import Random

from pygame import Surface

from game.ui.art.drawing import (
    SHADOW,
    blob,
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
from game.ui.art.tiles import Tile
from tools.tiles.areas import ABYSS
from tools.tiles.ground import tuft
from tools.tiles.palettes import Palette

_PETALS = ("#f6f1dc", "#f0d35a", "#c9b2ee", "#f0a9a0")


def _flower(colour: str) -> str:
    petals = "".join(
        transformed(oval(0, -2.3, 1.7, 2, colour), 0, 0, 1, turn) for turn in range(0, 360, 72)
    )
    return oval(1, 3, 4, 2, SHADOW, 0.18) + petals + oval(0, 0, 1.2, 1.2, "#d98f2a")


def _strewn(rng: Random, things: list[str], spread: float) -> str:
    x, y = (rng.uniform(spread + 12, 88 - spread) for _ in range(2))
    return "".join(
        transformed(thing, x + rng.uniform(-spread, spread), y + rng.uniform(-spread, spread))
        for thing in things
    )


def _straw(rng: Random) -> str:
    return transformed(line([(-6, 0), (6, 1)], "#d9bb6a", 1.3, 0.7), 0, 0, 1, rng.uniform(0, 180))


def litter(tile: Tile, palette: Palette) -> Surface:
    rng, kind = Random(tile.variant + 40), tile.variant % 4
    dark = lit(palette.ground, -0.4)
    if kind == 0 and palette.setting != "tavern":
        things = [rock(rng, 0, 0, rng.uniform(2, 4), palette.stone) for _ in range(3)]
    elif palette.setting == "meadow":
        flowers = [_flower(_PETALS[tile.variant // 4]) for _ in range(3)]
        things = flowers if kind == 1 else [tuft("#4e7c3e") for _ in range(4)]
    elif palette.setting == "peaks":
        things = [tuft("#8d8468", 0.85) for _ in range(kind + 1)]
    elif kind == 1:
        things = [polygon(blob(rng, 0, 0, 11, 7, 10), dark, 0.2) for _ in range(3)]
    elif palette.setting == "hall":
        crack = stroke("M-14-9L-6-5L-4 2L5 4L12 12M-4 2L-9 9", dark, 1.2, 0.7)
        things = [transformed(crack, 0, 0, 1, rng.uniform(0, 360))]
    else:
        things = [_straw(rng) for _ in range(5)]
    return rasterised(_strewn(rng, things, 14))


def bloom(tile: Tile, palette: Palette) -> Surface:
    """Flowers out of doors, strewn rushes and petals within."""
    rng = Random(tile.variant + 60)
    if palette.indoors:
        things = [_straw(rng) for _ in range(26)]
    else:
        things = [tuft("#4e7c3e") for _ in range(5)]
        things += [_flower(_PETALS[(tile.variant + (n > 7)) % 4]) for n in range(11)]
    return rasterised(_strewn(rng, things, 36))


def coping(tile: Tile, palette: Palette) -> Surface:
    """What lies on top of a wall."""
    rng = Random(tile.variant + 80)
    if palette.setting == "peaks":
        drift = blob(rng, rng.uniform(42, 58), 28, 24, 10, 11)
        return rasterised(transformed(polygon(drift, "#9fb0cc"), 1, 3) + polygon(drift, "#e9f0f6"))
    if palette.indoors:
        crack = stroke("M-14-6L-6-3L-3 3L6 4L12 9", lit(palette.wall_top, -0.35), 1.4)
        return rasterised(transformed(crack, rng.uniform(35, 65), 32, 1, rng.uniform(0, 360)))
    x, y = rng.uniform(28, 72), rng.uniform(22, 40)
    moss = (
        oval(x + rng.uniform(-16, 16), y + rng.uniform(-10, 10), size, size * 0.7, colour, 0.85)
        for size, colour in [(6, "#6f8c48")] * 8 + [(3, "#9ab55a")] * 7
    )
    return rasterised("".join(moss))


def depths(tile: Tile, palette: Palette) -> Surface:
    """Spires and mist, far down a chasm."""
    rng = Random(tile.variant + 90)
    drawing = ""
    for y in (24, 34, 46)[: tile.variant]:
        x, colour = rng.uniform(28, 72), mix(ABYSS, palette.cliff, rng.uniform(0.2, 0.32))
        drawing += polygon([(x - 3, y), (x + 4, y + 3), (x + 13, y + 40), (x - 12, y + 40)], colour)
        drawing += polygon(
            [(x, y + 4), (x + 4, y + 3), (x + 13, y + 40), (x + 2, y + 40)], ABYSS, 0.5
        )
        drawing += glow(x, y + 38, 26, 15, ABYSS, 2)
    wisps = (
        glow(rng.uniform(42, 58), rng.uniform(50, 82), 42, 14, "#56608c", 0.15) for _ in range(2)
    )
    return rasterised(drawing + "".join(wisps))


def flotsam(tile: Tile, palette: Palette) -> Surface:
    """Lily pads, or ice in the mountains."""
    rng = Random(tile.variant + 70)
    if palette.setting == "peaks":
        floes = (blob(rng, 0, 0, size, size * 0.6, 6) for size in (12, 7, 4))
        things = [
            transformed(polygon(ice, "#7fb0d0"), 0, 2) + polygon(ice, "#dcecf6") for ice in floes
        ]
    else:
        pad = shape("M0 0L8-3A8 6 0 1 0 8 2Z", "#63a060")
        things = [transformed(pad, 0, 0, size, rng.uniform(-25, 25)) for size in (1.1, 0.8, 0.6)]
        things += [_flower("#f8dce0")] * (tile.variant == 0)
    return rasterised(transformed(_strewn(rng, things, 22), 15, 15, 0.7))


def _shelf(rng: Random) -> str:
    bottles = (
        transformed(
            shape("M-3 0V-9L-1-11V-16H1V-11L3-9V0Z", rng.choice(("#3f7048", "#8a3030", "#b07a2c"))),
            x,
            84,
        )
        for x in range(31, 72, 8)
    )
    return box(24, 65, 52, 22, "#3d2b26") + "".join(bottles) + box(22, 84, 56, 4, "#a9783f")


def _window() -> str:
    arch = "M41 92V75Q41 67 50 63Q59 67 59 75V92Z"
    return (
        stroke(arch, "#a9a398", 5)
        + shape(arch, "#8fb8e0")
        + stroke("M50 65V91M42 78H58", "#3b3947", 1.6)
    )


def sconce(tile: Tile, palette: Palette) -> Surface:
    """What hangs on a wall's face."""
    rng = Random(tile.variant)
    if palette.setting == "meadow":
        leaves = (
            oval(x + rng.uniform(-4, 4), y, 4, 3, lit(palette.leaves, rng.uniform(-0.1, 0.25)))
            for x in ((30, 42, 56, 68), (22,), (58, 72), (80,))[tile.variant]
            for y in range(52, rng.randrange(72, 98), 4)
        )
        return rasterised("".join(leaves))
    if palette.setting == "peaks":
        icicles = (
            polygon([(x, 58), (x + 7, 58), (x + 3, rng.uniform(70, 90))], "#d5ebf7")
            for x in range(14 + 17 * tile.variant, 86, 9 + 7 * (tile.variant % 2))
        )
        return rasterised("".join(icicles))
    if tile.variant == 3:
        return rasterised(_shelf(rng) if palette.setting == "tavern" else _window())
    if tile.variant == 1:
        banner = shape("M36 60H64V96L50 88L36 96Z", palette.path)
        badge = polygon([(50, 66), (57, 74), (50, 82), (43, 74)], "#d9b45e")
        return rasterised(banner + badge + box(32, 58, 36, 4, "#d9b45e", radius=2))
    torch = glow(50, 70, 44, 30, "#ffb84a", 0.85) + polygon(
        [(45, 74), (55, 74), (50, 93)], "#2b2026"
    )
    flame = shape("M0 0C-9 0-8-10 1-21C3-12 10-2 0 0Z", "#ff8a24")
    return rasterised(
        torch
        + transformed(flame + transformed(flame.replace("#ff8a24", "#fff0a8"), 0, 0, 0.55), 50, 75)
    )


def _compass_rose(colour: str) -> str:
    rings = "".join(
        stroke(f"M{-r} 0A{r} {r} 0 1 0 {r} 0A{r} {r} 0 1 0 {-r} 0", colour, width, 0.55)
        for r, width in ((140, 6), (127, 2), (52, 2))
    )
    ray = polygon([(0, 0), (-16, -16), (0, -116)], colour, 0.55)
    ray += polygon([(0, 0), (16, -16), (0, -116)], colour, 0.25)
    turns = range(0, 360, 45)
    return rings + "".join(transformed(ray, 0, 0, 0.62 if turn % 90 else 1, turn) for turn in turns)


def _old_paving(palette: Palette) -> str:
    rng, stone = Random(1), mix(palette.stone, palette.path, 0.5)
    drawing = oval(0, 0, 147, 147, palette.dirt, 0.2) + oval(0, 0, 141, 141, lit(stone, -0.25), 0.8)
    for inner, outer, count in ((34, 68, 10), (70, 108, 16), (111, 140, 26)):
        for place in range(count):
            half = math.pi / count
            corners = ((inner, -1), (outer, -1), (outer, 0), (outer, 1), (inner, 1))
            slab = [
                (r * math.cos(half * side), r * math.sin(half * side) - side * 1.2)
                for r, side in corners
            ]
            tint = lit(stone, rng.uniform(-0.08, 0.1) + 0.12 * (outer == 140))
            drawing += transformed(polygon(slab, tint), 0, 0, 1, 360 * place / count)
    return (
        drawing
        + oval(0, 0, 32, 32, lit(stone, 0.15))
        + transformed(_compass_rose("#4a4038"), 0, 0, 0.2)
    )


def emblem(tile: Tile, palette: Palette) -> Surface:
    """A ninth of a ring that is three squares across."""
    ring = _compass_rose("#d9bd78") if palette.indoors else _old_paving(palette)
    row, column = divmod(tile.variant, 3)
    return rasterised(transformed(ring, 150 - column * 100, 150 - row * 100))
