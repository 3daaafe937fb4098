"""What all battlemaps share: one image, and a grid of open ground laid over it."""

import math
from pathlib import Path

from msgspec import Struct

from game.files.io.reading import check_size
from game.files.maps.image_size import measure, orientation
from game.files.maps.values import (
    WHITE,
    Flips,
    MapImage,
    MapLayer,
    MapPicture,
    MapPoint,
    Sprite,
)
from game.model import limits
from game.model.grid import Grid
from game.model.message import BadInput, message
from game.model.terrain import Terrain

_LARGEST_CELL = 4096


class Painting(Struct, frozen=True):
    image: MapImage
    flips: Flips
    """What sets a photograph upright."""

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.image.size
        return (height, width) if self.flips.diagonal else (width, height)


def painting_of(source: Path | bytes, name: str) -> Painting | None:
    """None if it is no image that can be read. Raises `BadInput` past the limits."""
    if isinstance(source, Path):
        check_size(source, limits.UNPACKED_BYTES)
    if (found := measure(source)) is None:
        return None
    kind, (width, height) = found
    if max(width, height) > (limit := limits.IMAGE_SIDE):
        raise BadInput(
            message("tiled.limit.image", source=name, width=width, height=height, limit=limit)
        )
    return Painting(MapImage(source, kind, (width, height)), orientation(source))


def whole_squares(length: float) -> int:
    """A part of a square counts if its centre is there."""
    return math.floor(round(length, 7) + 0.5)


def open_grid(size: MapPoint) -> Grid:
    """`size` is in squares, and need not be whole."""
    width, height = map(whole_squares, size)
    if min(width, height) < 1:
        raise BadInput(message("battlemap.no_squares"))
    if max(width, height) > (limit := limits.MAP_SIDE):
        raise BadInput(message("tiled.limit.side", width=width, height=height, limit=limit))
    return Grid((Terrain.OPEN * width,) * height)


def picture_of(
    painting: Painting | None, grid: Grid, size: MapPoint, corner: MapPoint = (0, 0)
) -> MapPicture:
    """The painting is stretched over `size` from its top left `corner`, both in squares."""
    squares = grid.width, grid.height
    if painting is None:
        return MapPicture(squares=squares, tile_size=(64, 64), tiles=(), layers=())
    across, down = (
        min(max(round(pixels / length), 1), _LARGEST_CELL)
        for pixels, length in zip(painting.size, size, strict=True)
    )
    width, height = size[0] * across, size[1] * down
    sprite = Sprite(
        (painting.image.whole,), (width / 2, height / 2), (width, height), painting.flips
    )
    layer = MapLayer(offset=(corner[0] * across, corner[1] * down), tint=WHITE, sprites=(sprite,))
    return MapPicture(
        squares=squares, tile_size=(across, down), tiles=(), layers=(layer,), smooth=True
    )
