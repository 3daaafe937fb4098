"""Straight lines and distances between squares."""

from functools import lru_cache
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


@lru_cache(maxsize=8192)
def _offset_lines(dx: int, dy: int) -> tuple[Line, ...]:
    steps = max(abs(dx), abs(dy))

    def line(bias: int) -> Line:
        # With a bias of one less than `steps`, exact halves round down instead of up.
        return tuple(
            ((2 * i * dx + bias) // (2 * steps), (2 * i * dy + bias) // (2 * steps))
            for i in range(1, steps + 1)
        )

    down, up = line(steps - 1), line(steps)
    return (down,) if down == up else (down, up)


def lines(start: Square, end: Square) -> list[Line]:
    """One line, or two where it falls on a half: first the one that rounds down."""
    x, y = start
    offsets = _offset_lines(end[0] - x, end[1] - y)
    return [tuple([(x + dx, y + dy) for dx, dy in line]) for line in offsets]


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


def neighbours(square: Square) -> list[Square]:
    x, y = square
    return [(x + dx, y + dy) for dx, dy in COMPASS.values()]


@lru_cache(maxsize=256)
def offsets_within(metres: int, rules: BoardRules) -> tuple[tuple[int, int, int], ...]:
    """Every `(dx, dy, plain length)` up to some metres, nearest first and then by y and x."""
    span = range(-(far := metres // min(rules.square, rules.diagonal)), far + 1)
    measured = sorted((plain_length((0, 0), (dx, dy), rules), dy, dx) for dy in span for dx in span)
    return tuple((dx, dy, length) for length, dy, dx in measured if 0 < length <= metres)
