"""Edges cut into short strokes, and sorted by the blocks of squares in which they show."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, dist
from typing import Literal

from msgspec import Struct
from pygame import FRect, Vector2

from game.model.edges import Edge, Point
from game.model.grid import Square

Part = Literal["wall", "fence", "post", "door", "threshold", "leaf", "jamb"]
Stroke = tuple[Part, Point, Point]

_MARGIN = 0.32
"""How far from its line, in squares, a stroke or its shadow may show."""
_LONGEST_LEAF = 0.46
_LEAF_TURN = 68
_SHORTEST_WITH_POSTS = 0.3


class Strokes(Struct, frozen=True, cache_hash=True):
    """What shows in one block."""

    fixed: tuple[Stroke, ...] = ()
    of_doors: tuple[tuple[int, Stroke], ...] = ()
    """Each with its door's place among the edges, for the door both open and closed."""

    def shown(self, edges: tuple[Edge, ...]) -> tuple[Stroke, ...]:
        """Those of the doors as they now stand."""
        return tuple(
            stroke
            for door, stroke in self.of_doors
            if stroke[0] == "jamb" or (stroke[0] == "door") != edges[door].open
        )


class StrokeIndex:
    """It is the same whichever doors are open, so opening one sorts nothing again."""

    def __init__(self, edges: tuple[Edge, ...], width: int, height: int) -> None:
        bounds = FRect(-1, -1, width + 3, height + 3)
        self._strokes = [
            (number if edge.kind == "door" else None, stroke)
            for number, edge in enumerate(edges)
            for stroke in _strokes_of(edge, bounds)
        ]
        self.blocks = lru_cache(maxsize=8)(self._sort)

    def _sort(self, span: int) -> dict[Square, Strokes]:
        """By the top left square of each block, `span` squares across."""
        fixed: defaultdict[Square, list[Stroke]] = defaultdict(list)
        of_doors: defaultdict[Square, list[tuple[int, Stroke]]] = defaultdict(list)

        def reached(one: float, other: float) -> range:
            low, high = (one, other) if one < other else (other, one)
            return range(int((low - _MARGIN) // span) * span, int(high + _MARGIN) + 1, span)

        for door, stroke in self._strokes:
            _, (x0, y0), (x1, y1) = stroke
            for block in product(reached(x0, x1), reached(y0, y1)):
                if door is None:
                    fixed[block].append(stroke)
                else:
                    of_doors[block].append((door, stroke))
        return {
            block: Strokes(tuple(fixed[block]), tuple(of_doors[block]))
            for block in {*fixed, *of_doors}
        }


@lru_cache(maxsize=2)
def stroke_index(closed_edges: tuple[Edge, ...], width: int, height: int) -> StrokeIndex:
    return StrokeIndex(closed_edges, width, height)


def _strokes_of(edge: Edge, bounds: FRect) -> Iterator[Stroke]:
    lengths = list(_lengths(edge, bounds))
    for start, end in lengths:
        yield edge.kind, start, end
        if edge.kind == "door":
            yield "threshold", start, end
        elif edge.kind == "fence" and dist(start, end) >= _SHORTEST_WITH_POSTS:
            yield from (("post", start, start), ("post", end, end))
    if edge.kind == "door" and lengths:
        leaf = min(_LONGEST_LEAF, sum(dist(*each) for each in lengths) / 2)
        for (hinge, towards), turn in ((lengths[0], _LEAF_TURN), (lengths[-1][::-1], -_LEAF_TURN)):
            tip = hinge + (Vector2(towards) - hinge).normalize().rotate(turn) * leaf
            yield from (("leaf", hinge, (tip.x, tip.y)), ("jamb", hinge, hinge))


def _lengths(edge: Edge, bounds: FRect) -> Iterator[tuple[Point, Point]]:
    """The line where it is near the map, in lengths of a square or less."""
    for start, end in pairwise(edge.line):
        if not (bounds.collidepoint(start) and bounds.collidepoint(end)):
            if not (inside := bounds.clipline(start, end)):
                continue
            start, end = inside  # noqa: PLW2901
        count = ceil(dist(start, end) - 1e-3)
        if count == 1:
            yield start, end
        elif count:
            (x, y), dx, dy = start, (end[0] - start[0]) / count, (end[1] - start[1]) / count
            yield from pairwise((x + dx * step, y + dy * step) for step in range(count + 1))
