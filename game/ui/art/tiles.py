"""What each tileset holds, and which of its tiles a square gets. All settings share one layout."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from game.model.grid import Grid, Square
from game.model.terrain import Terrain

SETTINGS = ("meadow", "hall", "tavern", "peaks")
TILE_PX = 96
COLUMNS = 24
GROUND_PERIOD = 6
"""The ground is one seamless picture this many squares across."""
FRAME_MS = 130
FRAMES = 6

# The bits of an autotile mask: which neighbours continue a terrain,
# clockwise as in Tiled's Wang ids.
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
_PLACE_AROUND = {N: 1, NE: 2, E: 5, SE: 8, S: 7, SW: 6, W: 3, NW: 0}
_CORNERS = {NE: N | E, SE: S | E, SW: S | W, NW: N | W}
SIDES = N | E | S | W


class Tile(NamedTuple):
    family: str
    mask: int = 0
    variant: int = 0
    frame: int = 0


def _without_loose_corners(mask: int) -> int:
    loose = sum(corner for corner, sides in _CORNERS.items() if mask & sides != sides)
    return mask & ~loose


def _variants_of_edge(mask: int) -> int:
    """Straight edges come in long runs, where one tile repeated would show."""
    straight = {
        255 & ~(NW | N | NE),
        255 & ~(NE | E | SE),
        255 & ~(SE | S | SW),
        255 & ~(SW | W | NW),
    }
    return 3 if mask in straight | {N | S, E | W} else 1


AREAS = ("path", "difficult", "water", "chasm", "wall")
"""Families with a tile for each of the 47 ways in which an area can end."""
RUNS = ("barrier", "bridge_across", "bridge_down")
"""Families that join along their four sides only."""
ANIMATED = ("fire", "ripple")
_SCATTERED = {
    "ground": GROUND_PERIOD**2,
    "litter": 8,
    "bloom": 4,
    "brush": 6,
    "rubble": 6,
    "coping": 6,
    "depths": 4,
    "flotsam": 3,
    "sconce": 4,
    "emblem": 9,
    "fire": 3,
    "ripple": 3,
}
TERRAIN_OF = {
    **dict.fromkeys(("ground", "path", "bridge_across", "bridge_down"), Terrain.OPEN),
    **dict.fromkeys(("difficult", "rubble"), Terrain.DIFFICULT),
    "water": Terrain.WATER,
    "chasm": Terrain.CHASM,
    "wall": Terrain.WALL,
    "brush": Terrain.BRUSH,
    "barrier": Terrain.BARRIER,
    "fire": Terrain.FIRE,
}
"""What a family's tiles mean. The others mean nothing, so that a ripple left behind in Tiled
does not keep a drained square wet."""

TILES = (
    *(
        Tile(family, 0, variant, frame)
        for family, count in _SCATTERED.items()
        for variant in range(count)
        for frame in range(FRAMES if family in ANIMATED else 1)
    ),
    *(Tile("shade", mask) for mask in range(1, 256) if not mask & ~(N | W | NW)),
    *(Tile(family, mask) for family in RUNS for mask in range(256) if not mask & ~SIDES),
    *(
        Tile(family, mask, variant)
        for family in AREAS
        for mask in range(256)
        if mask == _without_loose_corners(mask)
        for variant in range(_variants_of_edge(mask))
    ),
    *(Tile("firelight", mask, lit) for mask in range(256) if not mask & ~SIDES for lit in (0, 1)),
)
"""Maps store places in this list, so new tiles go at its end."""
TILE_ID = {tile: index for index, tile in enumerate(TILES)}


def square_hash(square: Square, salt: int = 0) -> int:
    """A hash of the coordinates, for choices that look random but never change."""
    mixed = (square[0] * 374761393 + square[1] * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 13) * 1274126177) & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) >> 3


def visible_squares(
    grid: Grid, surface: Surface, origin_px: tuple[int, int], square_px: int
) -> Rect:
    """Those that the surface's clip shows, with square (0, 0) at `origin_px`."""
    clip = surface.get_clip().move(-origin_px[0], -origin_px[1])
    left, top = clip.left // square_px, clip.top // square_px
    right, bottom = -(-clip.right // square_px), -(-clip.bottom // square_px)
    return Rect(left, top, right - left, bottom - top).clip(0, 0, grid.width, grid.height)


def padded_block(rows: tuple[str, ...], corner: Square, span: int) -> tuple[str, ...]:
    """A block of squares and one more all round. Past the map, all but barriers continue."""

    def beyond(text: str) -> str:
        return text.replace(Terrain.BARRIER, Terrain.OPEN)

    x, y = corner
    right, bottom = min(x + span, len(rows[0])), min(y + span, len(rows))
    above = rows[y - 1] if y else beyond(rows[0])
    below = rows[bottom] if bottom < len(rows) else beyond(rows[-1])
    return tuple(
        (row[x - 1] if x else beyond(row[0]))
        + row[x:right]
        + (row[right : right + 1] or beyond(row[-1]))
        for row in (above, *rows[y:bottom], below)
    )


def neighbourhood(rows: tuple[str, ...], square: Square) -> str:
    """The nine characters round a square, row by row."""
    return "".join(padded_block(rows, square, 1))


@lru_cache(maxsize=4096)
def neighbour_mask(around: str, characters: str) -> int:
    return sum(bit for bit, place in _PLACE_AROUND.items() if around[place] in characters)


@lru_cache(maxsize=4096)
def _area_tiles(family: str, mask: int) -> tuple[Tile, ...]:
    mask = _without_loose_corners(mask)
    return tuple(Tile(family, mask, variant) for variant in range(_variants_of_edge(mask)))


def area_tile(family: str, mask: int, square: Square) -> Tile:
    choices = _area_tiles(family, mask)
    return choices[square_hash(square, 1) % len(choices)]


def scattered_tile(family: str, square: Square) -> Tile:
    return Tile(family, 0, square_hash(square, 2) % _SCATTERED[family])


def tiles_for(around: str, square: Square) -> dict[str, Tile]:
    """A square's tile on each layer that has one, from the bottom up."""
    x, y = square
    terrain = Terrain(around[4])
    mask = neighbour_mask(around, terrain)
    chance = square_hash(square) % 100
    layers = {"ground": Tile("ground", 0, y % GROUND_PERIOD * GROUND_PERIOD + x % GROUND_PERIOD)}
    if terrain.word in AREAS:
        layers["terrain"] = area_tile(terrain.word, mask, square)
    match terrain:
        case Terrain.OPEN if chance < 20:
            layers["details"] = scattered_tile("litter", square)
        case Terrain.DIFFICULT:
            layers["details"] = scattered_tile("rubble", square)
        case Terrain.BRUSH:
            layers["terrain"] = scattered_tile("brush", square)
        case Terrain.BARRIER:
            layers["terrain"] = Tile("barrier", mask & SIDES)
        case Terrain.WATER if chance < 16 and mask != 255:
            layers["details"] = scattered_tile("flotsam", square)
        case Terrain.CHASM if mask | S | SE | SW == 255 and chance < 70:
            layers["details"] = scattered_tile("depths", square)
        case Terrain.WALL if not mask & S and mask & E and mask & W and (x + y) % 2 == 0:
            layers["details"] = scattered_tile("sconce", square)
        case Terrain.WALL if chance < 35 and mask & SIDES:
            layers["details"] = scattered_tile("coping", square)
    shading = neighbour_mask(around, Terrain.WALL) & (N | W | NW)
    if shading and terrain is not Terrain.WALL:
        layers["shade"] = Tile("shade", shading)
    if Terrain.FIRE in around[1::2] + terrain:
        flames = neighbour_mask(around, Terrain.FIRE) & SIDES
        layers["light"] = Tile("firelight", flames, int(terrain is Terrain.FIRE))
    if terrain is Terrain.FIRE:
        layers["motion"] = scattered_tile("fire", square)
    elif terrain is Terrain.WATER:
        layers["motion"] = scattered_tile("ripple", square)
    return layers
