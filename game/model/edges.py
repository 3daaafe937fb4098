"""Thin walls, fences and doors: lines on the map, and the steps and squares that they touch."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, hypot, sqrt
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.model import limits
from game.model.message import Message, message
from game.model.terrain import Terrain

EdgeKind = Literal["wall", "fence", "door"]
Coordinate = Annotated[float, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Point = tuple[Coordinate, Coordinate]
"""In squares, from the map's top left corner."""

_Square = tuple[int, int]
Step = tuple[_Square, _Square]
"""From a square into its neighbour."""

# The hair's breadth keeps a line at exactly that distance inside, whatever the rounding.
_CUTS_WITHIN, _FILLS_WITHIN = 0.05 + 1e-9, 0.1 + 1e-9
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))


class Edge(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: EdgeKind
    line: Annotated[tuple[Point, ...], Meta(min_length=2)]
    open: bool = False

    def closed(self) -> "Edge":
        return Edge(self.kind, self.line) if self.open else self


class Cut(Struct, frozen=True, gc=False):
    """What counts on one step. `doors` are places in the list of edges."""

    kind: EdgeKind
    doors: tuple[int, ...] = ()


_CUT_BY: dict[EdgeKind, Cut] = {"wall": Cut("wall"), "fence": Cut("fence")}


def check_edges(edges: Iterable[Edge], width: int, height: int) -> Message | None:
    """Why there is too much of them to work with."""
    edges = list(edges)
    if sum(len(edge.line) - 1 for edge in edges) > limits.EDGE_SEGMENTS:
        return message("edges.too_many", most=limits.EDGE_SEGMENTS)
    near = (each for edge in edges for each in _segments_near(edge, width, height))
    length = sum(min(hypot(x1 - x0, y1 - y0), width + height) for (x0, y0), (x1, y1) in near)
    return (
        message("edges.too_long", most=limits.EDGE_LENGTH) if length > limits.EDGE_LENGTH else None
    )


@lru_cache(maxsize=4)
def cuts_of(edges: tuple[Edge, ...], width: int, height: int) -> dict[Step, Cut]:
    """Every step of the map that a line cuts, in both directions."""
    cuts: dict[Step, Cut] = {}
    for number, edge in enumerate(edges):
        for start, end in set(_steps_cut(edge, width, height)):
            straight = start[0] == end[0] or start[1] == end[1]
            ranks = ("door", "wall", "fence") if straight else ("wall", "door", "fence")
            known = cuts.get((start, end))
            if known is None or ranks.index(edge.kind) <= ranks.index(known.kind):
                cut = _CUT_BY.get(edge.kind) or Cut(
                    "door", (*(known.doors if known else ()), number)
                )
                cuts[start, end] = cuts[end, start] = cut
    return cuts


def filled_squares(edges: Iterable[Edge], width: int, height: int) -> dict[_Square, Terrain]:
    """Those with a wall or a fence through their centre, which then fills them."""
    crossed: dict[EdgeKind, set[_Square]] = {"wall": set(), "fence": set(), "door": set()}
    for edge in edges:
        for segment in _segments_near(edge, width, height):
            for y, low, high in _chords(segment, (1, 0), _FILLS_WITHIN, width + height):
                if 0 <= y < height:
                    across = range(max(ceil(low), 0), min(floor(high) + 1, width))
                    crossed[edge.kind].update((x, y) for x in across)
    barriers = dict.fromkeys(crossed["fence"] - crossed["door"], Terrain.BARRIER)
    return barriers | dict.fromkeys(crossed["wall"] - crossed["door"], Terrain.WALL)


def _segments_near(edge: Edge, width: int, height: int) -> Iterator[tuple[Point, Point]]:
    """A cropped battlemap keeps walls that lie far off its picture."""
    for (x0, y0), (x1, y1) in pairwise(edge.line):
        if max(x0, x1) > 0 and min(x0, x1) < width and max(y0, y1) > 0 and min(y0, y1) < height:
            yield (x0, y0), (x1, y1)


def _steps_cut(edge: Edge, width: int, height: int) -> Iterator[Step]:
    for segment in _segments_near(edge, width, height):
        for dx, dy in _DIRECTIONS:
            stride = dx * dx + dy * dy
            for lane, low, high in _chords(segment, (dx, dy), _CUTS_WITHIN, width + height):
                first = ceil(low - stride)
                for along in range(first + (first - lane) % stride, floor(high) + 1, stride):
                    x, y = (along * dx - lane * dy) // stride, (along * dy + lane * dx) // stride
                    if min(x, x + dx, y) >= 0 and max(x, x + dx) < width and y + dy < height:
                        yield (x, y), (x + dx, y + dy)


def _chords(
    segment: tuple[Point, Point], direction: _Square, radius: float, bound: int
) -> Iterator[tuple[int, float, float]]:
    """Where each lane of centres that runs in a direction passes within a radius of a segment.

    The plane is turned, and for a diagonal enlarged, so that centres have whole coordinates: `u`
    along the lanes and `v` across them. Each result is a lane's `v`, and its first and last `u`.
    """
    dx, dy = direction
    (u0, v0), (u1, v1) = (
        ((x - 0.5) * dx + (y - 0.5) * dy, (y - 0.5) * dx - (x - 0.5) * dy) for x, y in segment
    )
    radius *= hypot(dx, dy)
    lanes = range(
        max(ceil(min(v0, v1) - radius), -bound), min(floor(max(v0, v1) + radius), bound) + 1
    )
    for lane in lanes:
        # What is near a segment is bounded by a circle round each end, and two parallel sides.
        crossings: list[float] = []
        for u, v in ((u0, v0), (u1, v1)):
            if abs(lane - v) <= radius:
                half = sqrt(radius**2 - (lane - v) ** 2)
                crossings += u - half, u + half
        if v0 != v1:
            scale = radius / hypot(u1 - u0, v1 - v0)
            for side in (scale, -scale):
                share = (lane - v0 - side * (u1 - u0)) / (v1 - v0)
                if 0 <= share <= 1:
                    crossings.append(u0 - side * (v1 - v0) + share * (u1 - u0))
        if crossings:
            yield lane, max(min(crossings), -bound), min(max(crossings), bound)
