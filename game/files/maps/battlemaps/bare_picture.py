"""A picture as a map. Its grid is given, or else written in its name."""

import re
from contextlib import suppress
from pathlib import Path

from game.files.io.error_location import located
from game.files.maps.battlemaps.painting import Painting, open_grid, painting_of, picture_of
from game.files.maps.formats import map_format
from game.files.maps.values import SMALLEST_SQUARE, Alignment, GameMap, MapPoint
from game.model import limits
from game.model.message import BadInput, Message, message

_SQUARES = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d| ?px)", re.IGNORECASE)
_PIXELS_PER_SQUARE = re.compile(r"(?<!\d)(\d{1,4})[ _-]?(?:ppi|dpi|ppg)(?![a-z])", re.IGNORECASE)
_ASKEW = 0.03
"""A square whose sides differ by a greater share is not square."""


def read_picture(path: Path, alignment: Alignment | None) -> GameMap:
    painting = read_painting(path)
    warnings: tuple[Message, ...] = ()
    if alignment:
        cell, offset = (alignment.square, alignment.square), alignment.offset
    elif named := cell_from_name(path, painting.size):
        cell, offset = named, (0, 0)
        if not _is_square(cell):
            width, height = map(round, cell)
            warnings = (message("battlemap.warn.askew", width=width, height=height),)
    else:
        width, height = painting.size
        raise BadInput(message("battlemap.no_size", width=width, height=height))
    size = painting.size[0] / cell[0], painting.size[1] / cell[1]
    corner = -offset[0] / cell[0], -offset[1] / cell[1]
    grid = open_grid((size[0] + corner[0], size[1] + corner[1]))
    return GameMap(
        name=path.stem,
        format="picture",
        alignment=alignment,
        grid=grid,
        warnings=warnings,
        picture=picture_of(painting, grid, size, corner),
        sources=(path.resolve(),),
    )


def read_painting(path: Path) -> Painting:
    with located(path):
        if painting := painting_of(path, path.name):
            return painting
        raise BadInput(message("battlemap.bad_picture"))


def cell_from_name(path: Path, pixels: tuple[int, int]) -> MapPoint | None:
    """The pixels of a square, across and down. Of several sizes, one that fits is preferred."""
    cells = [
        (pixels[0] / across, pixels[1] / down)
        for across, down in (map(int, found) for found in _SQUARES.findall(path.stem))
        if min(across, down) > 0 and max(across, down) <= limits.MAP_SIDE
    ]
    cells += [(int(found),) * 2 for found in _PIXELS_PER_SQUARE.findall(path.stem)]
    usable = [cell for cell in cells if min(cell) >= SMALLEST_SQUARE]
    return min(usable, key=lambda cell: not _is_square(cell), default=None)


def name_gives_size(path: Path) -> bool:
    """A damaged picture is taken at its word, so that a list can show its error."""
    if not (_SQUARES.search(path.stem) or _PIXELS_PER_SQUARE.search(path.stem)):
        return False
    with suppress(BadInput):
        return cell_from_name(path, read_painting(path).size) is not None
    return True


def is_picture(path: Path) -> bool:
    with located(path):
        return path.suffix.lower() != ".toml" and map_format(path) == "picture"


def alignment_for(picture: Path, square: float | None, offset: MapPoint | None) -> Alignment | None:
    """With only an offset, the size of a square is that which the picture's name gives."""
    if square is None and offset and (cell := cell_from_name(picture, read_painting(picture).size)):
        square = cell[0]
    x, y = offset or (0, 0)
    return None if square is None else Alignment(square, (x, y))


def needs_alignment(path: Path) -> bool:
    """Whether it is a picture whose name gives no size. Raises `BadInput` if it is damaged."""
    return is_picture(path) and not cell_from_name(path, read_painting(path).size)


def _is_square(cell: MapPoint) -> bool:
    return max(cell) <= min(cell) * (1 + _ASKEW)
