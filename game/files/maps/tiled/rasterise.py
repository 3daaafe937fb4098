"""The squares whose centres lie inside a shape, as runs along rows.

A centre that lies exactly on an edge belongs to the shape below it or to its right.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from game.files.maps.tiled.budget import Budget
from game.files.maps.tiled.parse import PlacedObject
from game.files.maps.values import MapPoint

RowSpan = tuple[int, int, int]
"""A row, its first square, and the one after its last."""

_DIGITS = 7  # what a rotation by a right angle leaves in the further digits is noise
_CAPSULE_STEPS = 64


def rasterise(
    shape: PlacedObject, tile_size: tuple[int, int], squares: tuple[int, int], budget: Budget
) -> Iterator[RowSpan]:
    kind = shape.map_object.shape
    if kind in ("point", "text", "polyline"):
        return
    outline = _capsule(shape) if kind == "capsule" else shape.outline
    # From here on the unit is a square, and centres are at whole numbers.
    corners = [
        (round(x / tile_size[0] - 0.5, _DIGITS), round(y / tile_size[1] - 0.5, _DIGITS))
        for x, y in outline
    ]
    cross = _ellipse_crossings if kind == "ellipse" else _polygon_crossings
    for y, crossings in cross(corners, squares[1], budget).items():
        xs = sorted(min(max(math.ceil(round(x, _DIGITS)), 0), squares[0]) for x in crossings)
        yield from ((y, first, end) for first, end in zip(xs[::2], xs[1::2], strict=True))


def _rows(top: float, bottom: float, height: int, budget: Budget) -> range:
    rows = range(max(math.ceil(top), 0), min(math.ceil(bottom), height))
    budget.spend("outline", len(rows))
    return rows


def _polygon_crossings(
    corners: list[MapPoint], height: int, budget: Budget
) -> dict[int, list[float]]:
    crossings = defaultdict(list)
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        for y in _rows(min(y0, y1), max(y0, y1), height, budget):
            crossings[y].append(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
    return crossings


def _axes(box: Sequence[MapPoint]) -> tuple[MapPoint, MapPoint, MapPoint]:
    """The centre of a box, and the way from there to the middle of two of its sides."""
    (x0, y0), (x1, y1), (x2, y2), _ = box
    return (
        ((x0 + x2) / 2, (y0 + y2) / 2),
        ((x1 - x0) / 2, (y1 - y0) / 2),
        ((x2 - x1) / 2, (y2 - y1) / 2),
    )


def _ellipse_crossings(box: list[MapPoint], height: int, budget: Budget) -> dict[int, list[float]]:
    (cx, cy), (ux, uy), (vx, vy) = _axes(box)
    reach = math.hypot(uy, vy)
    crossings = {}
    for y in _rows(cy - reach, cy + reach, height, budget):
        along = (y - cy) / reach
        middle = cx + along * (ux * uy + vx * vy) / reach
        half = abs(ux * vy - uy * vx) / reach * math.sqrt(max(1 - along**2, 0))
        crossings[y] = [middle - half, middle + half]
    return crossings


def _capsule(shape: PlacedObject) -> list[MapPoint]:
    """A box whose short sides are half circles."""
    (cx, cy), (ux, uy), (vx, vy) = _axes(shape.outline)
    width, height = map(abs, shape.map_object.size)
    if not (radius := min(width, height)):
        return []
    outline = []
    for step in range(_CAPSULE_STEPS):
        angle = math.tau * (step + 0.5) / _CAPSULE_STEPS
        u, v = (
            math.copysign(1 - radius / side, turn) + turn * radius / side
            for side, turn in ((width, math.cos(angle)), (height, math.sin(angle)))
        )
        outline.append((cx + u * ux + v * vx, cy + u * uy + v * vy))
    return outline
