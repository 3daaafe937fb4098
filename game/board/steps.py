"""One step between neighbouring squares: whether it can be taken, and what it costs.

Walking, flying, hurling, reach, sight and the distance fields all ask `step`.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct

from game.board.lines import neighbours
from game.model.edges import EdgeKind
from game.model.grid import Grid, Square
from game.model.limits import TOP_LEVEL
from game.model.position import GROUND, HIGH, Height
from game.model.sections import BoardRules
from game.model.terrain import TERRAIN_KINDS, TerrainKind

SLOPE = 1
"""Neighbours that are more levels apart than this make a cliff."""


class Mover(Struct, frozen=True, eq=False):
    """Whatever crosses the board: a fighter at some height, a missile, a hand or a glance."""

    costs: Mapping[str, tuple[int, int]]
    """The metres of a straight and of a diagonal step into each terrain that it can enter."""
    corners: frozenset[str]
    """It cannot pass diagonally between two squares of these."""
    stopped_by: frozenset[EdgeKind] = frozenset()
    most_up: int = TOP_LEVEL
    most_down: int = TOP_LEVEL
    """The levels that one step can rise, and drop."""
    climb: int = 0
    """The metres more for a step up."""


def step(grid: Grid, start: Square, end: Square, mover: Mover) -> int | None:
    """The metres from a square of the map into its neighbour, or None if the way is shut."""
    (x0, y0), (x, y), rows = start, end, grid.rows
    if not (0 <= y < len(rows) and 0 <= x < len(rows[0])):
        return None
    costs = mover.costs.get(rows[y][x])
    if costs is None:
        return None
    if x == x0 or y == y0:
        metres = costs[0]
    elif rows[y0][x] in mover.corners and rows[y][x0] in mover.corners:
        return None
    else:
        metres = costs[1]
    if grid.edges and grid.edge_between(start, end) in mover.stopped_by:
        return None
    if grid.levels and (rise := grid.rise(start, end)):
        if not -mover.most_down <= rise <= mover.most_up:
            return None
        return metres + mover.climb if rise > 0 else metres
    return metres


def beyond_closed_doors(grid: Grid, square: Square) -> list[Square]:
    return [near for near in neighbours(square) if grid.edge_between(square, near) == "door"]


def can_stop_on(kind: TerrainKind, height: Height) -> bool:
    return not (kind.obstacle or (kind.bottomless and height == GROUND))


def characters_where(holds: Callable[[TerrainKind], bool]) -> frozenset[str]:
    """The terrain that has some property, as a grid's rows write it."""
    return frozenset(str(terrain) for terrain, kind in TERRAIN_KINDS.items() if holds(kind))


_SOLID = characters_where(lambda kind: kind.stops_missiles)
_SHUT: frozenset[EdgeKind] = frozenset({"wall", "door"})


@lru_cache(maxsize=64)
def fighter_at(height: Height, rules: BoardRules) -> Mover:
    """A fighter that goes by its own legs or wings."""
    costs = {}
    for terrain, kind in TERRAIN_KINDS.items():
        if kind.walkable if height == GROUND else height == HIGH or not kind.stops_missiles:
            factor = rules.rough if kind.rough and height == GROUND else 1
            costs[str(terrain)] = rules.square * factor, rules.diagonal * factor
    if height == GROUND:
        return Mover(costs, _SOLID, _SHUT | {"fence"}, SLOPE, SLOPE, rules.level)
    return Mover(costs, frozenset()) if height == HIGH else Mover(costs, _SOLID, _SHUT)


def _free_of_cost(enters: Callable[[TerrainKind], bool]) -> dict[str, tuple[int, int]]:
    return dict.fromkeys(characters_where(enters), (0, 0))


_ANYWHERE = _free_of_cost(lambda kind: True)
_UNWALLED = _free_of_cost(lambda kind: not kind.stops_missiles)

SIGHT = Mover(
    _free_of_cost(lambda kind: not kind.blocks_sight),
    characters_where(lambda kind: kind.blocks_sight),
    _SHUT,
)
"""Hills block it too, but that depends on the whole line."""
MISSILE = Mover(_UNWALLED, _SOLID, _SHUT, most_up=SLOPE)
"""A weapon that is knocked out of a hand."""
LEAPER = Mover(_UNWALLED, _SOLID, _SHUT)
"""A fighter in the middle of a jump or a leap."""
HURLED = Mover(_UNWALLED, _SOLID, frozenset({"wall"}))
"""A fighter who is shoved or pulled, and bursts any door. On the ground, more can stop it."""
HAND = Mover(_ANYWHERE, _SOLID, _SHUT, SLOPE, SLOPE)
"""A blow, or a hand that picks something up."""
OVERHEAD = Mover(_ANYWHERE, frozenset())
"""Any of those, when it is high."""
