"""What is built to be climbed or crossed: fences, tables, balustrades and bridges."""

from random import Random

from pygame import Surface

from game.ui.art.drawing import (
    SHADOW,
    block,
    box,
    glow,
    line,
    lit,
    oval,
    polygon,
    rasterised,
    transformed,
)
from game.ui.art.tiles import E, N, S, Tile, W
from tools.tiles.palettes import Palette


def _table(mask: int, wood: str) -> str:
    left, right = (-9 if mask & W else 9), (109 if mask & E else 89)
    top, bottom = (-9 if mask & N else 14), (109 if mask & S else 72)
    width, height = right - left, bottom - top
    drawing = box(left + 5, top + 8, width + 2, height + 13, SHADOW, 0.38, 6)
    for x, joined in ((left + 4, mask & W), (right - 13, mask & E)):
        drawing += "" if joined else box(x, bottom, 9, 18, lit(wood, -0.58), radius=2)
    drawing += box(left - 1.5, top - 1.5, width + 3, height + 11, lit(wood, -0.75), radius=5)
    drawing += box(left, top, width, height + 8, lit(wood, -0.42), radius=4)
    drawing += block(left, top, width, height, wood, 0.25)
    for step in (33, 52):
        seam = (
            [(step + 7, top), (step + 7, bottom)]
            if mask & (N | S)
            else [(left, step), (right, step)]
        )
        drawing += line(seam, lit(wood, -0.35), 1.2, 0.7)
    plate = (
        oval(2, 2, 12, 10, SHADOW, 0.3)
        + oval(0, 0, 12, 10, "#e6e0d0")
        + oval(0, 0, 8, 6.5, "#c4bca8")
    )
    loaf = oval(0, -1, 7, 4.5, "#a85a28") + oval(-1, -2.5, 4.5, 2, "#d98f45")
    candle = glow(0, -6, 22, 22, "#ffe9a0", 0.7) + oval(0, 2, 6, 4, "#6b5a48")
    candle += box(-2, -8, 4, 10, "#f5ecd2") + oval(0, -11, 2.2, 4, "#ffb530")
    mug = (
        oval(2, 4, 6, 5, SHADOW, 0.3)
        + box(-5, -4, 10, 10, "#6d6f78", radius=3)
        + oval(0, -4, 5, 3.4, "#f7ecc8")
    )
    if mask & (W | N) and mask & (E | S):
        return drawing + transformed(candle, 50, 48)
    across = -1 if mask & (W | N) else 1
    return (
        drawing
        + transformed(plate + loaf, 50 - 12 * across, 47)
        + transformed(mug, 50 + 17 * across, 34)
    )


def _fence(mask: int, wood: str) -> str:
    dark = lit(wood, -0.7)
    left, right = (-9 if mask & W else 50), (109 if mask & E else 50)
    top, bottom = (-9 if mask & N else 50), (109 if mask & S else 50)
    if not mask & (N | S):
        left, right = min(left, 8), max(right, 92)
    elif not mask & (E | W):
        top, bottom = min(top, 26), max(bottom, 76)

    def stake(x: float, y: float) -> str:
        sides = [(-6.5, 16), (-6.5, -16), (0, -26), (6.5, -16), (6.5, 16)]
        body = line([*sides, sides[0]], dark, 3) + polygon(sides, lit(wood, -0.22))
        body += polygon([(-6.5, 16), (-6.5, -16), (0, -26), (1, 16)], lit(wood, 0.1))
        return transformed(
            body + polygon([(-6.5, -15), (0, -26), (6.5, -15)], lit(wood, 0.5)), x, y
        )

    drawing = box(left + 3, 62, right - left, 20, SHADOW, 0.3)
    drawing += (
        box(50, top + 4, 22, bottom - top + 12 * (top < bottom), SHADOW, 0.3)
        if top < bottom
        else ""
    )
    down = [y for y in range(-10, 131, 20) if top - 2 <= y <= bottom + 22 * (bottom > 100)]
    drawing += "".join(stake(50 + (4 if y % 40 == 10 else -4), y + 4) for y in down if top < bottom)
    if left < right:
        drawing += "".join(
            stake(x, 54) for x in (8.3, 25, 41.7, 58.3, 75, 91.7) if left <= x <= right
        )
        drawing += box(left - 2, 51, right - left + 4, 10, dark, radius=2)
        drawing += block(left - 1, 52, right - left + 2, 7.5, lit(wood, -0.05))
    return drawing


def _low_wall(mask: int, stone: str) -> str:
    bars = []
    if mask & (E | W) or not mask:
        left = -9 if mask & W else 33 if mask & (N | S) else 8
        right = 109 if mask & E else 67 if mask & (N | S) else 92
        bars.append((left, 32, right - left, 24))
    if mask & (N | S):
        top = -30 if mask & N else 32 if mask & (E | W) else 10
        bottom = 109 if mask & S else 56 if mask & (E | W) else 72
        bars.append((33, top, 34, bottom - top))
    drawing = "".join(box(x + 6, y + 8, w + 2, h + 19, SHADOW, 0.3, 5) for x, y, w, h in bars)
    for x, y, w, h in bars:
        drawing += box(x - 1.5, y - 1.5, w + 3, h + 21, lit(stone, -0.8), radius=4)
    for x, y, w, h in bars:
        drawing += box(x, y + h, w, 18, lit(stone, -0.6))
        posts = (post for post in range(1, 100, 11) if x <= post <= x + w - 8)
        drawing += "".join(block(post, y + h, 8, 17, lit(stone, -0.22)) for post in posts)
    return drawing + "".join(block(x, y, w, h, lit(stone, 0.2), 0.3) for x, y, w, h in bars)


def barrier(tile: Tile, palette: Palette) -> Surface:
    if palette.setting == "tavern":
        return rasterised(_table(tile.mask, palette.wood))
    if palette.setting == "hall":
        return rasterised(_low_wall(tile.mask, palette.stone))
    return rasterised(_fence(tile.mask, palette.wood))


def bridge(tile: Tile, palette: Palette) -> Surface:
    """Drawn running east to west, and mirrored about the diagonal to run north to south."""
    across = tile.family == "bridge_across"
    near, far = (tile.mask & N, tile.mask & S) if across else (tile.mask & W, tile.mask & E)
    rng, wood = Random(tile.mask), palette.wood
    top, bottom = (-9 if near else 7), (109 if far else 90)
    drawing = box(-9, top + 4, 118, bottom - top + 6, SHADOW, 0.45)
    drawing += box(-9, top + 3, 118, bottom - top - 4, lit(wood, -0.7))
    for plank in range(6):
        x, overhang = plank * 100 / 6, rng.uniform(-2, 2)
        tint = lit(wood, rng.uniform(-0.16, 0.1))
        drawing += block(x + 0.7, top + overhang, 15.3, bottom - top, tint, 0.14)
        grain = rng.uniform(15, 55)
        drawing += line([(x + 7, grain), (x + 8, grain + 28)], lit(wood, -0.4), 1, 0.35)
    for y, joined in ((12, near), (83, far)):
        if not joined:
            drawing += box(-9, y, 118, 8, SHADOW, 0.35) + block(
                -9, y - 4, 118, 7, lit(wood, -0.3), 0.3
            )
            drawing += box(42, y - 8, 16, 16, lit(wood, -0.75), radius=4)
            drawing += block(43.5, y - 6.5, 13, 13, lit(wood, 0.1), 0.3)
    return rasterised(drawing if across else f'<g transform="matrix(0 1 1 0 0 0)">{drawing}</g>')
