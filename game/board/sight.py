"""Who can reach, see or take cover from whom."""

from functools import lru_cache

from game.board.lines import Line, lines, neighbours, plain_length, steps_between
from game.board.steps import HAND, OVERHEAD, SIGHT, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, HIGH, Height, Position
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules, FlightRules


def distance(one: Position, other: Position, rules: Ruleset) -> int:
    """The line's plain length, or the difference in height if that is greater."""
    length = plain_length(one.square, other.square, rules[BoardRules])
    return max(length, rules[FlightRules].between(one.height, other.height))


def in_close_reach(grid: Grid, one: Position, other: Position) -> bool:
    """The reach of Brawl and Melee, and of a hand that picks something up."""
    if steps_between(one.square, other.square) > 1:
        return False
    if HIGH in (one.height, other.height):
        return one.height == other.height
    return step(grid, one.square, other.square, HAND) is not None


def squares_in_reach(grid: Grid, square: Square, height: Height) -> list[Square]:
    """The neighbours from which a hand at that height reaches a square of the map."""
    hand = OVERHEAD if height == HIGH else HAND
    on_map = (near for near in neighbours(square) if near in grid)
    return [near for near in on_map if step(grid, near, square, hand) is not None]


def in_sight(grid: Grid, one: Position, other: Position) -> bool:
    return HIGH in (one.height, other.height) or bool(clear_lines(grid, one.square, other.square))


def has_cover(grid: Grid, shooter: Position, target: Position) -> bool:
    """A barrier just before a target on the ground, on every line with sight."""
    if target.height != GROUND or shooter.height == HIGH:
        return False
    clear = clear_lines(grid, shooter.square, target.square)
    return bool(clear) and all(
        len(line) > 1 and grid.kind_at(line[-2]).gives_cover for line in clear
    )


@lru_cache(maxsize=16384)
def clear_lines(grid: Grid, start: Square, end: Square) -> tuple[Line, ...]:
    return tuple(line for line in lines(start, end) if _is_clear(grid, start, line))


def _is_clear(grid: Grid, previous: Square, line: Line) -> bool:
    for square in line:
        if step(grid, previous, square, SIGHT) is None:
            return False
        previous = square
    return True
