"""The edits that draw an edge in place of whatever lies along its line, or leave a gap there."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from game.battle.edits import DrawEdge, Edit, EraseEdge
from game.model.edges import Edge, Point
from game.model.grid import Grid

_ALONG_WITHIN = 0.15
"""In squares. The walls of a battlemap are seldom exactly on its grid."""
_SHORTEST = 0.01

Polyline = tuple[Point, ...]


def drawing(grid: Grid, edge: Edge) -> list[Edit]:
    """Of a single segment. So a door that is drawn along a wall makes its own doorway."""
    draw = DrawEdge(kind=edge.kind, line=edge.line, open=edge.open)
    for each in grid.edges:
        if each.kind == edge.kind and each.line in (edge.line, edge.line[::-1]):
            return [DrawEdge(kind=edge.kind, line=each.line, open=edge.open)]
    return [*clearing(grid, *edge.line), draw]


def clearing(grid: Grid, start: Point, end: Point) -> list[Edit]:
    """Every edge that runs along this stretch is erased, and its other parts drawn again."""
    parts = {each.line: list(_without(each.line, start, end)) for each in grid.edges}
    cut = {line: left for line, left in parts.items() if left != [line]}
    redrawn = (
        DrawEdge(kind=each.kind, line=part, open=each.open)
        for each in grid.edges
        for part in cut.get(each.line, ())
    )
    kept = set(grid.edges)
    new = (each for each in dict.fromkeys(redrawn) if each.edge not in kept)
    return [*(EraseEdge(line=line) for line in cut), *new]


def _without(line: Polyline, start: Point, end: Point) -> Iterator[Polyline]:
    part = [line[0]]
    for one, other in pairwise(line):
        if shared := _shared_part(one, other, start, end):
            part += [shared[0]] if dist(one, shared[0]) > _SHORTEST else []
            if len(part) > 1:
                yield tuple(part)
            part = [shared[1]] if dist(shared[1], other) > _SHORTEST else []
        part.append(other)
    if len(part) > 1:
        yield tuple(part)


def _shared_part(one: Point, other: Point, start: Point, end: Point) -> tuple[Point, Point] | None:
    """Where a segment joins the stretch and leaves it, if it runs along it and not across."""
    length = dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    (u0, v0), (u1, v1) = (
        ((x - start[0]) * dx + (y - start[1]) * dy, (y - start[1]) * dx - (x - start[0]) * dy)
        for x, y in (one, other)
    )
    if abs(u1 - u0) <= 2 * abs(v1 - v0):
        return None
    first, last = (min(max((min(max(u, 0), length) - u0) / (u1 - u0), 0), 1) for u in (u0, u1))
    strays = any(abs(v0 + share * (v1 - v0)) > _ALONG_WITHIN for share in (first, last))
    if strays or (last - first) * abs(u1 - u0) <= _SHORTEST:
        return None
    return _between(one, other, first), _between(one, other, last)


def _between(one: Point, other: Point, share: float) -> Point:
    x, y = (round(a + share * (b - a), 4) for a, b in zip(one, other, strict=True))
    return x, y
