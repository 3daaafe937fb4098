"""Straight lines and distances between squares."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd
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
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = steps_between(start, end)
    found = [_line(start, dx, dy, steps, steps - 1)]
    # A line falls on a half when its steps have more factors of two than its lesser side.
    if steps and steps // gcd(dx, dy) % 2 == 0:
        found.append(_line(start, dx, dy, steps, steps))
    return found


def _line(start: Square, dx: int, dy: int, steps: int, bias: int) -> Iterator[Square]:
    """With a bias of one less than `steps`, halves round down."""
    (x, y), whole = start, 2 * steps
    for part in range(2, whole + 1, 2):
        yield x + (dx * part + bias) // whole, y + (dy * part + bias) // whole


def plain_length(start: Square, end: Square, rules: BoardRules) -> int:
    """The metres of the line, whatever the terrain."""
    dx, dy = abs(end[0] - start[0]), abs(end[1] - start[1])
    if dx < dy:
        return dx * rules.diagonal + (dy - dx) * rules.square
    return dy * rules.diagonal + (dx - dy) * rules.square


def plain_lengths(starts: Iterable[Square], end: Square, rules: BoardRules) -> list[int]:
    """As `plain_length` from each, but quicker."""
    (x0, y0), straight, slant = end, rules.square, rules.diagonal - rules.square
    return [
        dx * straight + dy * slant
        if (dx := abs(x - x0)) > (dy := abs(y - y0))
        else dy * straight + dx * slant
        for x, y in starts
    ]


def steps_between(start: Square, end: Square) -> int:
    dx, dy = abs(end[0] - start[0]), abs(end[1] - start[1])
    return dx if dx > dy else dy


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
