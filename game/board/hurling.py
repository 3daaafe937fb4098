"""Where things end up that are hurled, or that fall."""

from collections.abc import Iterator, Set
from typing import Literal

from msgspec import Struct

from game.board.lines import Line, lazy_lines, plain_length
from game.board.steps import HURLED, MISSILE, OVERHEAD, SLOPE, can_stop_on, step
from game.model.edges import Step
from game.model.grid import Grid, Square
from game.model.position import GROUND, HIGH, Height
from game.model.sections import BoardRules

Obstacle = Literal["border", "wall", "fence", "barrier", "cliff", "fighter", "brink"]
"""A `brink` is that of a chasm, or of a cliff with no room below."""


class Slide(Struct, frozen=True):
    """The squares that a hurled fighter crosses, and how that ends."""

    squares: Line
    stopped_before: Square | None = None
    """The square that cut it short, which may be off the map."""
    stopped_by: Obstacle | None = None
    swallowed: bool = False
    """Whether it ends in a chasm."""
    fall: int = 0
    """The levels of the cliff that it ends below."""
    burst: tuple[Step, ...] = ()
    """The steps on which it broke through a closed door."""


Steps = Iterator[Step]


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
    """A fighter goes on until something stops it, or it has gone over a cliff or into a chasm."""
    crossed: Line = ()
    burst: tuple[Step, ...] = ()
    for previous, square in steps:
        obstacle = _on_the_step(grid, previous, square, height)
        if not obstacle:
            if height != HIGH and grid.edge_between(previous, square) == "door":
                grid = grid.with_doors(grid.doors_between(previous, square), True)
                burst = (*burst, (previous, square))
            kind = grid.kind_at(square)
            over_chasm = kind.bottomless and height == GROUND
            drop = -grid.rise(previous, square) if height == GROUND and not over_chasm else 0
            if square in taken or kind.obstacle:
                solid: Obstacle = "wall" if kind.stops_missiles else "barrier"
                obstacle = "brink" if drop > SLOPE else solid if kind.obstacle else "fighter"
            elif over_chasm and not rules.swallows(crashed):
                obstacle = "brink"
            elif over_chasm:
                return Slide((*crossed, square), swallowed=True, burst=burst)
            elif drop > SLOPE:
                return Slide((*crossed, square), fall=drop, burst=burst)
        if obstacle:
            return Slide(crossed, square, obstacle, burst=burst)
        crossed = (*crossed, square)
    return Slide(crossed, burst=burst)


def _on_the_step(grid: Grid, start: Square, end: Square, height: Height) -> Obstacle | None:
    """What stops a hurled fighter before it comes to whatever is in the next square."""
    if end not in grid:
        return "border"
    if step(grid, start, end, OVERHEAD if height == HIGH else HURLED) is None:
        return "wall"
    if height == GROUND and grid.edge_between(start, end) == "fence":
        return "fence"
    rises = height == GROUND and grid.rise(start, end) > SLOPE
    return "cliff" if rises and not grid.kind_at(end).bottomless else None


def item_landing(
    grid: Grid, rules: BoardRules, start: Square, direction: Square, metres: int
) -> Square:
    """An item flies until a wall, door or rising cliff, and never comes to rest on a barrier."""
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
