"""The pieces that show a change of level, each drawn within one square 100 across.

Faces and slopes lie on the lower square, so that a fighter below stands in front of them. A piece
is drawn with the higher ground above it, and then turned. With no setting it is see-through.
"""

from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.model.edges import Point
from game.ui.art.cache import cached
from game.ui.art.drawing import SHADOW, block, box, line, lit, polygon, rasterised, shape
from game.ui.art.relief.materials import CHALK, MATERIALS, Materials

NORTH, EAST, SOUTH, WEST = range(4)
CLIFF, HIGHEST_CLIFF = 2, 4
_SLOPE_DEPTH = 42
_STEPS = 3
_WASHES = range(8, _SLOPE_DEPTH + 9, 8)
_LIGHT = {NORTH: -0.14, EAST: 0, SOUTH: -0.1, WEST: -0.36}
"""On a face, by the side on which the higher ground lies."""


class Piece(NamedTuple):
    part: Literal["shadow", "side", "corner", "rim", "quay"]
    side: int
    """Where the other level lies. A corner is the one at this side's anticlockwise end."""
    rise: int
    joins: tuple[bool, bool] = (False, False)
    """Whether a slope meets another at each end; whether a shadow goes on past each."""
    variant: int = 0


@cached(megabytes=16)
def piece_picture(setting: str | None, piece: Piece, size: int) -> Surface:
    return pygame.transform.smoothscale(_full_size(setting, piece), (size, size))


@cached(megabytes=12)
def _full_size(setting: str | None, piece: Piece) -> Surface:
    drawing = _drawing(MATERIALS[setting], piece) if setting else _contour(piece)
    return rasterised(
        f'<g transform="rotate({90 * piece.side} 50 50)">{drawing}</g>'
    ).premul_alpha()


def _drawing(materials: Materials, piece: Piece) -> str:
    natural = materials.build == "rock"
    match piece.part:
        case "shadow":
            return _shadow(piece)
        case "rim":
            return _rock_rim(materials, piece) if natural else _coping(materials)
        case "corner" if piece.rise >= CLIFF:
            return _cliff_corner(materials, piece)
        case "corner":
            return _bank_corner(materials, piece) if natural else _steps_corner(materials, piece)
        case "quay":
            return _cliff(materials, piece)
        case "side" if piece.rise >= CLIFF:
            return _cliff(materials, piece)
        case _:
            return _bank(materials, piece) if natural else _steps(materials, piece)


def _face_depth(side: int, rise: int) -> int:
    """The board is seen a little from the south, as its walls are."""
    return {NORTH: min(10 + 14 * rise, 62), SOUTH: 3 + 3 * rise}.get(side % 4, 4 + 6 * rise)


def _shadow(piece: Piece) -> str:
    """Cast south or east, and so slanting away from the north-west unless the cliff goes on."""
    reach = _face_depth(piece.side, piece.rise) + (16 if piece.side == NORTH else 9 * piece.rise)
    layers = ""
    for depth in (reach - 12, reach - 5, reach - 2, reach + 1):
        if piece.variant:  # only the tip of one, from the square to the north-west
            across = _face_depth(WEST, piece.rise) + 9 * piece.rise + depth - reach
            points: list[Point] = [(-9, -9), (across, -9), (across, depth), (-9, depth)]
        else:
            start, end = (0 if goes_on else depth * 0.7 for goes_on in piece.joins)
            points = [(0, -9), (100, -9), (100, 0), (100 - end, depth), (start, depth), (0, 0)]
        layers += polygon(points, SHADOW, 0.12)
    return layers


def _cliff(materials: Materials, piece: Piece) -> str:
    rng = Random(piece.side * 31 + piece.rise * 7 + piece.variant)
    depth, colour = _face_depth(piece.side, piece.rise), lit(materials.cliff, _LIGHT[piece.side])
    if materials.build == "rock":
        return _crags(rng, colour, depth)
    face = box(-9, -9, 118, depth + 11, lit(colour, -0.75))
    if materials.build == "masonry":
        rows = max(1, round(depth / 11))
        for row in range(rows):
            for place in range(-1, 4):
                x = (place + row % 2 / 2) * 100 / 3
                tint = lit(colour, rng.uniform(-0.12, 0.1) if 0 <= x < 70 else 0)
                face += block(x + 0.6, row * depth / rows + 0.5, 32.1, depth / rows - 1, tint, 0.12)
    else:
        for x in range(0, 100, 20):
            face += block(x + 0.6, -4, 18.8, depth + 4, lit(colour, rng.uniform(-0.1, 0.1)), 0.12)
        face += box(-9, depth * 0.8, 118, depth * 0.2, lit(colour, -0.3))
    return face + box(-9, -9, 118, 9 + depth * 0.16, SHADOW, 0.45)


def _crags(rng: Random, colour: str, depth: int) -> str:
    cuts = [0, *(x + rng.uniform(-6, 6) for x in (20, 40, 60, 80)), 100]
    feet = [depth, *(depth * rng.uniform(0.8, 1.12) for _ in cuts[2:]), depth]
    foot = list(zip(cuts, feet, strict=True))
    face = polygon([(0, -9), *((x, y + 3.5) for x, y in foot), (100, -9)], lit(colour, -0.75))
    for (left, low), (right, other) in pairwise(foot):
        ridge, tint = rng.uniform(left + 5, right - 5), lit(colour, rng.uniform(-0.1, 0.08))
        face += polygon([(left, -9), (right - 1, -9), (right - 1, other), (left, low)], tint)
        face += polygon(
            [(left, 0), (ridge, 0), (ridge - 3, low * 0.7), (left, low)], lit(tint, 0.2)
        )
        face += polygon([(ridge + 4, 0), (right, 0), (right, other)], lit(tint, -0.28))
        seam = depth * rng.uniform(0.35, 0.7)
        face += line([(left + 2, seam), (right - 3, seam + rng.uniform(-2, 2))], SHADOW, 1.3, 0.3)
    return face + box(-9, -9, 118, 9 + depth * 0.13, SHADOW, 0.4)


def _cliff_corner(materials: Materials, piece: Piece) -> str:
    across, down = _face_depth(piece.side - 1, piece.rise), _face_depth(piece.side, piece.rise)
    colour = lit(materials.cliff, (_LIGHT[piece.side] + _LIGHT[(piece.side - 1) % 4]) / 2 - 0.08)
    bulge = 0.75 if materials.build == "rock" else 1

    def outline(more: float) -> list[Point]:
        x, y = across + more, down + more
        return [(-9, -9), (x, -9), (x, 0), (x * bulge, y * bulge), (0, y), (-9, y)]

    mitre = line([(0, 0), (across * bulge, down * bulge)], SHADOW, 1.4, 0.45)
    return polygon(outline(2.2), lit(colour, -0.75)) + polygon(outline(0), colour) + mitre


def _coping(materials: Materials) -> str:
    length = 25 if materials.build == "masonry" else 100
    stones = (block(x + 0.4, 0.6, length - 0.8, 7.5, materials.rim) for x in range(0, 100, length))
    return box(-9, -9, 118, 18.5, SHADOW, 0.55) + "".join(stones)


def _rock_rim(materials: Materials, piece: Piece) -> str:
    rng = Random(piece.side * 5 + piece.variant)
    inner = [(0, 6), *((x, rng.uniform(3.5, 10)) for x in range(12, 95, 11)), (100, 6)]
    under = polygon([(0, -9), *((x, y + 1.5) for x, y in inner), (100, -9)], SHADOW, 0.2)
    return under + polygon([(0, -9), *inner, (100, -9)], materials.rim)


def _band(piece: Piece, near: float, far: float) -> list[Point]:
    """A strip along the side, mitred where it meets another."""
    start, end = piece.joins
    return [
        (near * start, near),
        (100 - near * end, near),
        (100 - far * end, far),
        (far * start, far),
    ]


def _sunlit(side: int) -> bool:
    """Whether ground that falls away from this side faces the light."""
    return side % 4 in (EAST, SOUTH)


def _bank_wash(materials: Materials, side: int) -> tuple[str, float]:
    return (materials.rim, 0.045) if _sunlit(side) else (materials.slope, 0.075)


def _bank(materials: Materials, piece: Piece) -> str:
    """Soft, with the strokes of a map's hachures running downhill."""
    rng = Random(piece.side * 3 + piece.variant)
    wash = _bank_wash(materials, piece.side)
    drawing = "".join(polygon(_band(piece, 0, depth), *wash) for depth in _WASHES)
    for count, x in enumerate((8, 25, 42, 58, 75, 92)):
        room = min(x if piece.joins[0] else 100, 100 - x if piece.joins[1] else 100)
        length = min(room, _SLOPE_DEPTH * rng.uniform(0.85, 1.1) * (0.65 if count % 2 else 1))
        drawing += polygon([(x - 3.6, 0), (x + 3.6, 0), (x, length)], materials.slope, 0.55)
    return drawing + polygon(_band(piece, 0, 3), materials.rim, 0.7)


def _quarter(radius: float, colour: str, opacity: float) -> str:
    return shape(f"M0 0H{radius}A{radius} {radius} 0 0 1 0 {radius}Z", colour, opacity)


def _bank_corner(materials: Materials, piece: Piece) -> str:
    washes = [_bank_wash(materials, side) for side in (piece.side, piece.side - 1)]
    rings = (_quarter(far, colour, opacity / 2) for colour, opacity in washes for far in _WASHES)
    tips = ((32, 13), (13, 32))
    strokes = (polygon([(4, 0), (0, 4), tip], materials.slope, 0.55) for tip in tips)
    return "".join((*rings, *strokes))


def _treads(materials: Materials, side: int) -> list[tuple[float, float, str, float]]:
    """Strips of light and shade, from near to far. The floor shows through: it is walked on."""
    shade, tread = (3 if _sunlit(side) else 5), _SLOPE_DEPTH / _STEPS
    strips = []
    for step in range(_STEPS):
        near, far = step * tread, (step + 1) * tread
        strips += [(near, far, materials.slope, 0.7 - 0.16 * step)]
        strips += [(far - 2.5, far, materials.rim, 0.55)]
    return strips + [
        (step * tread, step * tread + shade, SHADOW, 0.45) for step in range(_STEPS + 1)
    ]


def _steps(materials: Materials, piece: Piece) -> str:
    strips = _treads(materials, piece.side)
    return "".join(
        polygon(_band(piece, near, far), colour, opacity) for near, far, colour, opacity in strips
    )


def _steps_corner(materials: Materials, piece: Piece) -> str:
    pairs = zip(_treads(materials, piece.side - 1), _treads(materials, piece.side), strict=True)
    return "".join(
        polygon([(x0, 0), (x1, 0), (x1, y1), (0, y1), (0, y0), (x0, y0)], colour, opacity)
        for (x0, x1, colour, opacity), (y0, y1, _, _) in pairs
    )


def _contour(piece: Piece) -> str:
    """A cliff is a dark band with pale teeth, and a slope the edges of three steps."""
    if piece.part == "shadow":
        return _shadow(piece)
    if piece.part == "rim":
        return ""
    if piece.rise < CLIFF:
        return "".join(_contour_step(piece, step) for step in range(_STEPS))
    depth = 10 + 5 * piece.rise
    if piece.part == "corner":
        return _quarter(depth, SHADOW, 0.5)
    teeth: list[Point] = [(0, 0), (0, 6)]
    for x in (12.5, 37.5, 62.5, 87.5):
        teeth += [(x - 7, 6), (x, depth - 2), (x + 7, 6)]
    teeth += [(100, 6), (100, 0)]
    face = box(0, 0, 100, depth, SHADOW, 0.5)
    return face + line(teeth, SHADOW, 5, 0.6) + polygon(teeth, CHALK, 0.9)


def _contour_step(piece: Piece, step: int) -> str:
    def strip(near: float, far: float) -> list[Point]:
        if piece.part == "corner":
            return [(near, 0), (far, 0), (far, far), (0, far), (0, near), (near, near)]
        return _band(piece, near, far)

    edge, strength = step * _SLOPE_DEPTH / _STEPS, 1 - 0.2 * step
    light = polygon(strip(edge, edge + 4.5), CHALK, 0.9 * strength)
    return light + polygon(strip(edge + 4.5, edge + 10.5), SHADOW, 0.65 * strength)
