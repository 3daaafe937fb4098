"""What lies at a fighter's back: a chasm, a fire or a ledge that it could be hurled at."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from game.board.hurling import slide, steps_ahead
from game.board.lines import COMPASS
from game.board.sight import standing_room
from game.model.grid import Grid, Square
from game.model.position import GROUND
from game.model.sections import BoardRules


class Hazard(Struct, frozen=True):
    """What a fighter meets when it is hurled in a direction.

    It can be shoved that way from any of the `sides`.
    """

    direction: Square
    sides: tuple[Square, ...]
    kind: Literal["chasm", "fire", "ledge"]
    levels: int = 0
    """Those that it falls from a ledge."""


@lru_cache(maxsize=4096)
def hazards_around(
    grid: Grid, rules: BoardRules, square: Square, metres: int, fan: bool
) -> tuple[Hazard, ...]:
    """With a `fan`, a Shove can be turned one point of the compass to either side."""
    found, points = [], list(COMPASS.values())
    for index, way in enumerate(points):
        pushes = (points[(index + turn) % len(points)] for turn in ((0, -1, 1) if fan else (0,)))
        behind = ((square[0] - dx, square[1] - dy) for dx, dy in pushes)
        sides = tuple(each for each in behind if each in standing_room(grid, GROUND, square))
        steps = steps_ahead(square, way, metres, rules)
        path = slide(grid, rules, GROUND, steps, set(), crashed=True)
        if path.swallowed or path.fall:
            found.append(Hazard(way, sides, "ledge" if path.fall else "chasm", path.fall))
        if rules.fire and any(grid.kind_at(each).burns for each in path.squares):
            found.append(Hazard(way, sides, "fire"))
    return tuple(found)
