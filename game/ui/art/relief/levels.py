"""Levels on a block of squares: a tint for each, and the pieces where they change."""

from collections.abc import Iterator
from functools import lru_cache

import pygame
from pygame import Color, Surface

from game.model.grid import Grid, Square
from game.model.terrain import TERRAIN_KINDS, Terrain
from game.ui.art.drawing import SHADOW
from game.ui.art.relief.level_art import (
    CLIFF,
    EAST,
    HIGHEST_CLIFF,
    NORTH,
    SOUTH,
    WEST,
    Piece,
    piece_picture,
)
from game.ui.art.relief.materials import MATERIALS
from game.ui.art.tiles import square_hash

Tints = tuple[bytes, ...]
"""Premultiplied RGBA, for each level."""

_SMALLEST_DETAILED_PX = 8
_TINT_PER_LEVEL, _TINT_RANGE = 0.2, 0.6
_SHARE_OVER_A_PICTURE = 0.45
_SUNLIGHT = "#fff4d0"
_VARIANTS = 3
_ON_GROUND, _ON_WALL, _ON_CHASM, _ON_WATER = "0123456789", "abcdefghij", "klmnopqrst", "ABCDEFGHIJ"
_LETTERS = {str(Terrain.WATER): _ON_WATER} | {
    str(terrain): _ON_CHASM if kind.bottomless else _ON_WALL
    for terrain, kind in TERRAIN_KINDS.items()
    if kind.stops_missiles or kind.bottomless
}
"""Walls and chasms have faces of their own, and water has no steps. Their levels are letters."""
_DRAINED = str.maketrans(_ON_WATER, _ON_GROUND)
_SIDES = {NORTH: 1, EAST: 5, SOUTH: 7, WEST: 3}
_CORNERS = {NORTH: 0, EAST: 2, SOUTH: 8, WEST: 6}
"""Places in a neighbourhood of nine."""


@lru_cache(maxsize=4)
def _marked(rows: tuple[str, ...], levels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        "".join(
            _LETTERS[terrain][int(level)] if terrain in _LETTERS else level
            for terrain, level in zip(row, digits, strict=True)
        )
        if any(terrain in row for terrain in _LETTERS)
        else digits
        for row, digits in zip(rows, levels, strict=True)
    )


def marked_levels(grid: Grid) -> tuple[str, ...]:
    """Its rows of levels, with a letter for all but dry ground; none if it is flat."""
    return _marked(grid.rows, grid.levels) if grid.levels else ()


def tints_of(grid: Grid, setting: str | None) -> Tints:
    """Spread over the levels that the grid has. Somebody else's picture is only lightened."""
    digits = "".join(grid.levels)
    present = [level for level in range(10) if str(level) in digits]
    if not present:
        return ()
    span = present[-1] - present[0]
    step = min(_TINT_PER_LEVEL, _TINT_RANGE / max(span, 1))
    step *= 1 if setting else _SHARE_OVER_A_PICTURE
    made_of = MATERIALS[setting] if setting else None
    lightest, curve = (made_of.lightest, made_of.curve) if made_of else (1, 1)

    def tint(level: int) -> bytes:
        depth = max(0, present[-1] - level) / max(span, 1)
        share = (lightest - depth**curve) * step * span
        colour = Color(_SUNLIGHT if share > 0 else SHADOW)
        colour.a = min(255, round(255 * abs(share) * (0.8 if share > 0 else 1)))
        return bytes(colour.premul_alpha())

    return tuple(tint(level) for level in range(10))


def draw_levels(
    setting: str | None, tints: Tints, rows: tuple[str, ...], corner: Square, size: int
) -> Surface:
    """`rows` are a block of marked levels, with one more square all round."""
    width, height = len(rows[0]) - 2, len(rows) - 2
    picture = Surface((width * size, height * size), pygame.SRCALPHA)
    if tints:
        by_mark = dict(zip(_ON_GROUND + _ON_WALL + _ON_CHASM + _ON_WATER, tints * 4, strict=True))
        pixels = b"".join([by_mark[mark] for row in rows[1:-1] for mark in row[1:-1]])
        small = pygame.image.frombytes(pixels, (width, height), "RGBA").convert(picture)
        pygame.transform.scale(small, picture.size, picture)
    if size >= _SMALLEST_DETAILED_PX:
        pieces = (
            (piece_picture(setting, piece, size), (x * size, y * size))
            for y in range(height)
            for x in range(width)
            if (around := rows[y][x : x + 3] + rows[y + 1][x : x + 3] + rows[y + 2][x : x + 3])
            != around[4] * 9
            for piece in pieces_for(around, square_hash((corner[0] + x, corner[1] + y)) % _VARIANTS)
        )
        picture.fblits(pieces, pygame.BLEND_PREMULTIPLIED)
    return picture


@lru_cache(maxsize=4096)
def pieces_for(around: str, variant: int = 0) -> tuple[Piece, ...]:
    """From the bottom up, for the middle one of nine marked levels."""
    in_water, around = around[4] in _ON_WATER, around.translate(_DRAINED)
    if not around[4].isdigit():
        return ()
    rises = [min(_rise(int(around[4]), mark), HIGHEST_CLIFF) for mark in around]
    sides = {side: rises[place] for side, place in _SIDES.items()}
    corners = {side: rises[place] for side, place in _CORNERS.items()}
    slopes, cliffs, rims = [], [], []
    for side in (SOUTH, EAST, WEST, NORTH):
        rise, before, after = sides[side], sides[(side - 1) % 4], sides[(side + 1) % 4]
        if rise == 1 and in_water:
            slopes.append(Piece("quay", side, 1, variant=variant))
        elif rise == 1:
            slopes.append(Piece("side", side, 1, (before == 1, after == 1), variant))
        elif rise >= CLIFF:
            cliffs.append(Piece("side", side, rise, variant=variant))
        elif rise <= -CLIFF:
            rims.append(Piece("rim", side, CLIFF, variant=variant))
        if rise == before == 0 and corners[side] >= (CLIFF if in_water else 1):
            (slopes if corners[side] == 1 else cliffs).append(Piece("corner", side, corners[side]))
    return (*slopes, *rims, *_shadows(sides, corners[NORTH]), *cliffs)


def _rise(level: int, mark: str) -> int:
    """A cliff goes on under a wall that stands on it, but no steps lead up into one."""
    if mark.isdigit():
        return int(mark) - level
    rise = _ON_WALL.find(mark) - level
    return rise if rise >= CLIFF else 0


def _shadows(sides: dict[int, int], north_west: int) -> Iterator[Piece]:
    goes_on = north_west >= CLIFF
    if sides[NORTH] >= CLIFF:
        yield Piece("shadow", NORTH, sides[NORTH], (goes_on, True))
    if sides[WEST] >= CLIFF:
        yield Piece("shadow", WEST, sides[WEST], (True, goes_on))
    if goes_on and max(sides[NORTH], sides[WEST]) < CLIFF:
        yield Piece("shadow", NORTH, north_west, variant=1)
