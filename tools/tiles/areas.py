"""Terrain that spreads over squares and has an edge: paths, rough ground, water, chasms, light."""

from random import Random

from pygame import Surface

from game.model.edges import Point
from game.ui.art.drawing import (
    SHADOW,
    blob,
    box,
    clipped,
    fill,
    glow,
    lit,
    mix,
    outline,
    oval,
    polygon,
    rasterised,
    shifted,
    stacked,
    transformed,
)
from game.ui.art.tiles import E, N, S, Tile, W
from tools.tiles.palettes import Palette

ABYSS = "#151429"


def _edge(tile: Tile, inset: float, built: bool, wobble: float = 5) -> list[Point]:
    rounding = 3 if built else max(4, 38 - inset)
    return outline(tile.mask, inset, rounding, 0 if built else wobble, tile.variant)


def _speckled(tile: Tile, colour: str) -> str:
    rng = Random(tile.mask * 3 + tile.variant)
    return "".join(
        oval(
            rng.uniform(8, 92),
            rng.uniform(4, 96),
            rng.uniform(1.5, 7),
            rng.uniform(1, 2.5),
            lit(colour, rng.choice((-0.3, 0.3))),
            0.3,
        )
        for _ in range(14)
    )


def _trodden(tile: Tile, colour: str) -> Surface:
    fringe = "".join(polygon(_edge(tile, inset, False), colour, 0.33) for inset in (2, 6))
    return stacked(
        rasterised(fringe), clipped(fill(colour) + _speckled(tile, colour), _edge(tile, 11, False))
    )


def path(tile: Tile, palette: Palette) -> Surface:
    """A road out of doors, a carpet within."""
    if not palette.indoors:
        return _trodden(tile, palette.path)
    cloth, thread = palette.path, "#c9a45a"
    bands = (
        (7, lit(cloth, -0.35)),
        (11, thread),
        (14, lit(cloth, -0.2)),
        (21, thread),
        (22.5, cloth),
    )
    weave = "".join(
        transformed(box(-size, -size, 2 * size, 2 * size, colour), 50, 50, 1, 45)
        for size, colour in (
            (13, mix(cloth, thread, 0.25)),
            (11, cloth),
            (4, mix(cloth, thread, 0.3)),
        )
    )
    return rasterised("".join(polygon(_edge(tile, i, True), colour) for i, colour in bands) + weave)


def difficult(tile: Tile, palette: Palette) -> Surface:
    patch = _trodden(tile, palette.dirt)
    patch.set_alpha(190 if palette.indoors else 235)
    return stacked(rasterised(""), patch)


def water(tile: Tile, palette: Palette) -> Surface:
    built = palette.setting == "hall"
    shore = _edge(tile, 10, built)
    bank = (
        polygon(_edge(tile, 0.5, built), lit(palette.bank, -0.4), 0.45)
        + polygon(_edge(tile, 2.5, built), palette.bank)
        + polygon(_edge(tile, 8, built), lit(palette.bank, -0.3))
    )
    depths = "".join(
        polygon(_edge(tile, 12 + step * 4.5, built), mix(palette.shallows, palette.deeps, step / 6))
        for step in range(7)
    )
    lee = polygon([*shifted(shore, 3, 7), *shifted(shore, 3, 7)[:1], *_frame()], SHADOW, 0.28)
    foam = fill(lit(palette.shallows, 0.6))
    return stacked(rasterised(bank), clipped(foam + depths + lee, shore))


def _frame() -> list[Point]:
    """Wound against an outline, so that the two together fill what lies outside it."""
    return [(-200, -200), (-200, 300), (300, 300), (300, -200), (-200, -200)]


def chasm(tile: Tile, palette: Palette) -> Surface:
    rng = Random(tile.mask + tile.variant)
    brink = outline(tile.mask, 7, 16, 5, tile.variant)
    lip = polygon(outline(tile.mask, 0.5, 22, 5, tile.variant), lit(palette.ground, -0.3), 0.5)
    lip += polygon(outline(tile.mask, 3, 20, 5, tile.variant), lit(palette.cliff, 0.4))
    face = fill(lit(palette.cliff, -0.3))
    for y in range(108, -20, -16):
        for x in range(4, 100, 15):
            crag = blob(rng, x + rng.uniform(-3, 3), y + rng.uniform(-6, 6), 9, 15, 5)
            tint = lit(palette.cliff, rng.uniform(-0.25, 0.14))
            face += polygon(shifted(crag, 1.5, 2.5), SHADOW, 0.35) + polygon(crag, tint)
    terraces = 6
    for step in range(terraces):
        inset = 13 + step * 5.5
        # The far cliff faces us and looks tall; the near one is hidden by its own brink.
        ledge = [
            (x, y + 8 + step * 8 if y < 50 else 100 - (100 - y) * 6 / inset)
            for x, y in outline(tile.mask, inset, 6, 5, tile.variant + step)
        ]
        darkness = 1 if step == terraces - 1 else 0.24 + step * 0.07
        face += polygon(ledge, ABYSS, darkness)
    return stacked(rasterised(lip), clipped(face, brink))


def firelight(tile: Tile, _palette: Palette) -> Surface:
    """What flames on a square (variant 1) and round it throw on the ground."""
    around = {N: (0, -1), E: (1, 0), S: (0, 1), W: (-1, 0)}
    sources = [step for side, step in around.items() if tile.mask & side] + [(0, 0)] * tile.variant
    return rasterised(
        "".join(glow(50 + x * 100, 50 + y * 100, 92, 92, "#ff9030", 0.6) for x, y in sources)
    )
