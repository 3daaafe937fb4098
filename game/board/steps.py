"""One step between neighbouring squares: whether it can be taken, and what it costs.

Walking, flying, hurling, reach, sight and the distance fields all ask `step`.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct

from game.model.grid import Grid, Square
from game.model.position import GROUND, HIGH, Height
from game.model.sections import BoardRules
from game.model.terrain import TERRAIN_KINDS, TerrainKind


class Mover(Struct, frozen=True, eq=False):
    """Whatever crosses the board: a fighter at some height, a missile, a hand or a glance."""

    costs: Mapping[str, tuple[int, int]]
    """The metres of a straight and of a diagonal step into each terrain that it can enter."""
    corners: frozenset[str]
    """It cannot pass diagonally between two squares of these."""


def step(grid: Grid, start: Square, end: Square, mover: Mover) -> int | None:
    """The metres from a square of the map into its neighbour, or None if the way is shut."""
    (x0, y0), (x, y), rows = start, end, grid.rows
    if not (0 <= y < len(rows) and 0 <= x < len(rows[0])):
        return None
    costs = mover.costs.get(rows[y][x])
    if costs is None:
        return None
    if x == x0 or y == y0:
        return costs[0]
    return None if rows[y0][x] in mover.corners and rows[y][x0] in mover.corners else costs[1]


def can_stop_on(kind: TerrainKind, height: Height) -> bool:
    return not (kind.obstacle or (kind.bottomless and height == GROUND))


def characters_where(holds: Callable[[TerrainKind], bool]) -> frozenset[str]:
    """The terrain that has some property, as a grid's rows write it."""
    return frozenset(str(terrain) for terrain, kind in TERRAIN_KINDS.items() if holds(kind))


_SOLID = characters_where(lambda kind: kind.stops_missiles)


@lru_cache(maxsize=64)
def fighter_at(height: Height, rules: BoardRules) -> Mover:
    """A fighter that goes by its own legs or wings."""
    costs = {}
    for terrain, kind in TERRAIN_KINDS.items():
        if kind.walkable if height == GROUND else height == HIGH or not kind.stops_missiles:
            factor = rules.rough if kind.rough and height == GROUND else 1
            costs[str(terrain)] = rules.square * factor, rules.diagonal * factor
    return Mover(costs, frozenset() if height == HIGH else _SOLID)


def _free_of_cost(enters: Callable[[TerrainKind], bool], corners: frozenset[str]) -> Mover:
    return Mover(dict.fromkeys(characters_where(enters), (0, 0)), corners)


SIGHT = _free_of_cost(
    lambda kind: not kind.blocks_sight, characters_where(lambda kind: kind.blocks_sight)
)
MISSILE = _free_of_cost(lambda kind: not kind.stops_missiles, _SOLID)
"""Also a fighter who is hurled."""
HAND = _free_of_cost(lambda kind: True, _SOLID)
"""A blow, or a hand that picks something up."""
OVERHEAD = _free_of_cost(lambda kind: True, frozenset())
"""Any of those, when it is high."""
