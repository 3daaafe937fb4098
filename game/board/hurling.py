"""Where things end up that are hurled, or that fall."""

from collections.abc import Iterator, Set

from msgspec import Struct

from game.board.lines import Line, lazy_lines, plain_length
from game.board.steps import MISSILE, OVERHEAD, can_stop_on, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, HIGH, Height
from game.model.sections import BoardRules


class Slide(Struct, frozen=True):
    """The squares that a shoved fighter crosses, and whether it fell."""

    squares: Line
    stopped_before: Square | None = None
    """The square that cut it short, which may be off the map."""
    falls: bool = False


Steps = Iterator[tuple[Square, Square]]
"""Each from a square into its neighbour."""


def steps_ahead(start: Square, direction: Square, metres: int, rules: BoardRules) -> Steps:
    """The whole steps in one direction that fit into some metres."""
    (x, y), (dx, dy) = start, direction
    for _ in range(metres // plain_length((0, 0), direction, rules)):
        yield (x, y), (x + dx, y + dy)
        x, y = x + dx, y + dy


def steps_toward(start: Square, end: Square, metres: int, rules: BoardRules) -> Steps:
    """The whole steps of the line that fit into some metres."""
    previous = start
    for square in lazy_lines(start, end)[0]:
        metres -= plain_length(previous, square, rules)
        if metres < 0:
            return
        yield previous, square
        previous = square


def slide(
    grid: Grid, rules: BoardRules, height: Height, steps: Steps, taken: Set[Square], crashed: bool
) -> Slide:
    """A fighter stops before another, the map's edge, or a square that it could not stop on."""
    crossed: list[Square] = []
    mover = OVERHEAD if height == HIGH else MISSILE
    for previous, square in steps:
        if square in taken or step(grid, previous, square, mover) is None:
            return Slide(tuple(crossed), stopped_before=square)
        kind = grid.kind_at(square)
        if not can_stop_on(kind, height):
            if kind.bottomless and rules.swallows(crashed):
                return Slide((*crossed, square), falls=True)
            return Slide(tuple(crossed), stopped_before=square)
        crossed.append(square)
    return Slide(tuple(crossed))


def item_landing(
    grid: Grid, rules: BoardRules, start: Square, direction: Square, metres: int
) -> Square:
    """An item flies over anything but a wall, and never comes to rest on a barrier."""
    landing = start
    for previous, square in steps_ahead(start, direction, metres, rules):
        if step(grid, previous, square, MISSILE) is None:
            break
        if not grid.kind_at(square).obstacle:
            landing = square
    return landing


def nearest_footing(
    grid: Grid, rules: BoardRules, start: Square, taken: Set[Square]
) -> Square | None:
    """The nearest free square to stand on: by plain length, then y, then x."""
    x0, y0 = start
    best: tuple[int, int, int] | None = None
    for ring in range(max(grid.width, grid.height)):
        if best and ring * min(rules.square, rules.diagonal) > best[0]:
            break
        for y in range(y0 - ring, y0 + ring + 1):
            on_edge = abs(y - y0) == ring
            for x in range(x0 - ring, x0 + ring + 1, 1 if on_edge else 2 * ring):
                if (x, y) not in taken and can_stop_on(grid.kind_at((x, y)), GROUND):
                    found = plain_length(start, (x, y), rules), y, x
                    best = min(best or found, found)
    return (best[2], best[1]) if best else None
