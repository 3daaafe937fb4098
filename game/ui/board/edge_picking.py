"""Which wall, fence, door or cliff the pointer is on."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.board.lines import neighbours_straight_first, straight_neighbours
from game.board.steps import SLOPE
from game.model.edges import Point, Step
from game.model.grid import Grid, Square

_NEAR = 0.18
"""In squares."""


def distance_to_line(point: Point, line: Sequence[Point]) -> float:
    def to_segment(start: Point, end: Point) -> float:
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        along = ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy or 1)
        share = min(1, max(0, along))
        return math.dist(point, (x + share * dx, y + share * dy))

    return min(to_segment(start, end) for start, end in pairwise(line))


def barred_sides(grid: Grid, square: Square) -> list[Step]:
    """The straight steps out of a square that cross an edge or a cliff."""
    sides = (to for to in straight_neighbours(square) if to in grid)
    return [
        (square, to)
        for to in sides
        if (square, to) in grid.cuts or abs(grid.rise(square, to)) > SLOPE
    ]


def step_at(grid: Grid, square: Square, point: Point) -> Step | None:
    """Out of the square, across what lies at a point in it. A door need not follow its sides."""
    x, y = square
    in_the_middle = math.dist(point, (x + 0.5, y + 0.5)) < 0.5 - _NEAR
    for to in neighbours_straight_first(square):
        # An open door across a square must not keep a click from standing there.
        is_passed_by = in_the_middle and grid.edge_between(square, to) is None
        doors = () if is_passed_by else grid.doors_between(square, to)
        if any(distance_to_line(point, grid.edges[door].line) <= _NEAR for door in doors):
            return square, to
    for step in barred_sides(grid, square):
        dx, dy = step[1][0] - x, step[1][1] - y
        outwards = (point[0] - x - 0.5) * dx + (point[1] - y - 0.5) * dy
        if outwards >= 0.5 - _NEAR and not grid.doors_between(*step):
            return step
    return None
