"""A map's lines as the edges of its grid."""

from collections.abc import Iterable

from game.model.edges import Edge, EdgeKind, Point, check_edges
from game.model.grid import Grid
from game.model.limits import COORDINATE
from game.model.message import BadInput

_DIGITS = 10  # further ones are the noise of a division


def edge_along(kind: EdgeKind, line: Iterable[Point], is_open: bool = False) -> Edge:
    def kept(value: float) -> float:
        return round(float(min(max(value, -COORDINATE), COORDINATE)), _DIGITS)

    return Edge(kind, tuple((kept(x), kept(y)) for x, y in line), is_open and kind == "door")


def with_map_edges(grid: Grid, edges: Iterable[Edge]) -> Grid:
    """Less those that are no line, or that lie wholly off the map. Raises past the limits."""
    lines = [edge for edge in edges if len(edge.line) > 1]
    if refusal := check_edges(lines, grid.width, grid.height):
        raise BadInput(refusal)
    near = dict.fromkeys(edge for edge in lines if _touches(edge, grid))
    return grid.with_edges(near) if near else grid


def _touches(edge: Edge, grid: Grid) -> bool:
    xs, ys = zip(*edge.line, strict=True)
    return bool(max(xs) >= 0 and min(xs) <= grid.width and max(ys) >= 0 and min(ys) <= grid.height)
