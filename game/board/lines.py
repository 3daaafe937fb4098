"""Straight lines and distances between squares."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from math import gcd
from operator import floordiv
from typing import Literal

from game.model.grid import Square
from game.model.sections import BoardRules

Line = tuple[Square, ...]
"""The squares after the first, up to and including the last."""

Compass = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
COMPASS: dict[Compass, Square] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}


def lines(start: Square, end: Square) -> list[Line]:
    """One line, or two where it falls on a half: first the one that rounds down."""
    return [tuple(line) for line in lazy_lines(start, end)]


def lazy_lines(start: Square, end: Square) -> list[Iterator[Square]]:
    """As `lines`, for a walk that may be cut short."""
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    steps = max(abs(dx), abs(dy))
    # A line falls on a half when its steps have more factors of two than its lesser side.
    halves = steps and steps // gcd(dx, dy) % 2 == 0
    biases = (steps - 1, steps) if halves else (steps - 1,)
    return [zip(_along(x, dx, steps, b), _along(y, dy, steps, b), strict=True) for b in biases]


def _along(origin: int, length: int, steps: int, bias: int) -> Iterable[int]:
    """One coordinate at each step. With a bias of one less than `steps`, halves round down."""
    if length == 0:
        return repeat(origin, steps)
    first = 2 * steps * origin + 2 * length + bias
    return map(floordiv, range(first, first + 2 * length * steps, 2 * length), repeat(2 * steps))


def plain_length(start: Square, end: Square, rules: BoardRules) -> int:
    """The metres of the line, whatever the terrain."""
    dx, dy = abs(end[0] - start[0]), abs(end[1] - start[1])
    if dx < dy:
        return dx * rules.diagonal + (dy - dx) * rules.square
    return dy * rules.diagonal + (dx - dy) * rules.square


def steps_between(start: Square, end: Square) -> int:
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def heading(start: Square, end: Square) -> Square:
    """Directly away from `start`, as the signs of dx and dy."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)


def straight_neighbours(square: Square) -> tuple[Square, ...]:
    """Clockwise from the top."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def neighbours_straight_first(square: Square) -> list[Square]:
    x, y = square
    return sorted(neighbours(square), key=lambda to: to[0] != x and to[1] != y)


def neighbours(square: Square) -> list[Square]:
    x, y = square
    return [(x + dx, y + dy) for dx, dy in COMPASS.values()]


@lru_cache(maxsize=256)
def offsets_within(metres: int, rules: BoardRules) -> tuple[tuple[int, int, int], ...]:
    """Every `(dx, dy, plain length)` up to some metres, nearest first and then by y and x."""
    span = range(-(far := metres // min(rules.square, rules.diagonal)), far + 1)
    measured = sorted((plain_length((0, 0), (dx, dy), rules), dy, dx) for dy in span for dx in span)
    return tuple((dx, dy, length) for length, dy, dx in measured if 0 < length <= metres)
