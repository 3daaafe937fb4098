"""Who can reach, see or take cover from whom."""

from collections.abc import Iterable
from functools import lru_cache

from game.board.lines import (
    Line,
    heading,
    lazy_lines,
    lines,
    neighbours,
    plain_length,
    steps_between,
)
from game.board.steps import HAND, OVERHEAD, SIGHT, Mover, can_stop_on, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, HIGH, Height, Position
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules, FlightRules


def distance(one: Position, other: Position, rules: Ruleset) -> int:
    """The line's plain length, or the difference in height if that is greater."""
    length = plain_length(one.square, other.square, rules[BoardRules])
    if one.height == other.height:
        return length
    return max(length, rules[FlightRules].between(one.height, other.height))


def in_close_reach(grid: Grid, one: Position, other: Position) -> bool:
    """The reach of Brawl and Melee, and of a hand that picks something up."""
    if steps_between(one.square, other.square) > 1:
        return False
    if HIGH in (one.height, other.height):
        return one.height == other.height
    return step(grid, one.square, other.square, HAND) is not None


def are_neighbours(grid: Grid, one: Position, other: Position) -> bool:
    """Next to each other, with no thin wall or closed door between."""
    if steps_between(one.square, other.square) > 1:
        return False
    over_it = HIGH in (one.height, other.height)
    return over_it or grid.edge_between(one.square, other.square) not in HAND.stopped_by


def are_parted(grid: Grid, one: Position, other: Position) -> bool:
    """Whether a grapple or hold between them ends. On a plain board, a corner does not end it."""
    if grid.is_plain:
        return steps_between(one.square, other.square) > 1
    return not in_close_reach(grid, one, other)


def has_high_ground(grid: Grid, attacker: Position, target: Position) -> bool:
    grounded = attacker.height == target.height == GROUND
    return grounded and grid.rise(target.square, attacker.square) > 0


def squares_in_reach(grid: Grid, square: Square, height: Height) -> list[Square]:
    """The neighbours from which a hand at that height reaches a square of the map."""
    hand = OVERHEAD if height == HIGH else HAND
    on_map = (near for near in neighbours(square) if near in grid)
    return [near for near in on_map if step(grid, near, square, hand) is not None]


@lru_cache(maxsize=4096)
def standing_room(grid: Grid, height: Height, square: Square) -> tuple[Square, ...]:
    """Of those, the ones that a fighter can stop on."""
    in_reach = squares_in_reach(grid, square, height)
    return tuple(near for near in in_reach if can_stop_on(grid.kind_at(near), height))


def in_sight(grid: Grid, one: Position, other: Position) -> bool:
    return HIGH in (one.height, other.height) or _sees(grid, one.square, other.square)


@lru_cache(maxsize=16384)
def _sees(grid: Grid, start: Square, end: Square) -> bool:
    if grid.levels:
        return bool(clear_lines(grid, start, end))
    return any(passes(grid, start, line, SIGHT) for line in lazy_lines(start, end))


def has_cover(grid: Grid, shooter: Position, target: Position) -> bool:
    """A barrier or fence just before a target on the ground, on every line with sight."""
    if target.height != GROUND or shooter.height == HIGH:
        return False
    if not (
        grid.edges or _faces_cover(grid, target.square, heading(target.square, shooter.square))
    ):
        return False
    clear = clear_lines(grid, shooter.square, target.square)
    return bool(clear) and all(_ends_behind_cover(grid, shooter.square, line) for line in clear)


@lru_cache(maxsize=4096)
def _faces_cover(grid: Grid, square: Square, way: Square) -> bool:
    """Whether a line that comes from that way can end behind a barrier, which spares drawing it."""
    (x, y), (dx, dy) = square, way
    before = (x + dx, y + dy), (x + dx, y), (x, y + dy)
    return any(grid.kind_at(each).gives_cover for each in before)


def _ends_behind_cover(grid: Grid, start: Square, line: Line) -> bool:
    if len(line) > 1 and grid.kind_at(line[-2]).gives_cover:
        return True
    return bool(line) and grid.edge_between(*(start, *line)[-2:]) == "fence"


@lru_cache(maxsize=16384)
def clear_lines(grid: Grid, start: Square, end: Square) -> tuple[Line, ...]:
    """Those with sight."""
    unwalled = (line for line in lines(start, end) if passes(grid, start, line, SIGHT))
    return tuple(line for line in unwalled if not (grid.levels and _hill_hides(grid, start, line)))


def passes(grid: Grid, previous: Square, line: Iterable[Square], mover: Mover) -> bool:
    for square in line:
        if step(grid, previous, square, mover) is None:
            return False
        previous = square
    return True


def _hill_hides(grid: Grid, start: Square, line: Line) -> bool:
    """Eyes are one level above their square, and the glance rises evenly between them."""
    steps = len(line)
    return any(
        (grid.rise(start, square) - 1) * steps >= grid.rise(start, line[-1]) * taken
        for taken, square in enumerate(line[:-1], 1)
    )
