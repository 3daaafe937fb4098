"""A scene that was exported from Foundry VTT, with its picture beside it."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

from msgspec import Meta, Struct

from game.files.io.case_insensitive import CaseInsensitiveFinder
from game.files.io.error_location import at_key, located, quoted
from game.files.io.reading import is_file
from game.files.maps.battlemaps.json_document import read_document
from game.files.maps.battlemaps.painting import open_grid, painting_of, picture_of
from game.files.maps.map_edges import edge_along, with_map_edges
from game.files.maps.values import GameMap
from game.model.edges import Edge
from game.model.message import BadInput, message

_Pixels = Annotated[float, Meta(ge=-(10**9), le=10**9)]
_Length = Annotated[float, Meta(ge=1, le=10**9)]
_SQUARE_GRID, _OPEN_DOOR = 1, 1


class _SceneGrid(Struct):
    size: _Length = 100
    type: int = _SQUARE_GRID


class _Background(Struct, rename="camel"):
    src: str | None = None
    offset_x: _Pixels | None = None
    offset_y: _Pixels | None = None


class _Wall(Struct, gc=False):
    c: tuple[_Pixels, _Pixels, _Pixels, _Pixels]
    door: int | None = None
    ds: int | None = None
    move: int | None = None
    sight: int | None = None
    sense: int | None = None
    """The older name of `sight`."""


class _Scene(Struct, rename="camel"):
    """The defaults are Foundry's. Before its version 10, the grid was a number."""

    width: _Length
    height: _Length
    grid: _SceneGrid | _Length
    name: str | None = None
    padding: Annotated[float, Meta(ge=0, le=100)] = 0.25
    background: _Background | None = None
    walls: list[_Wall] | None = None
    grid_type: int = _SQUARE_GRID
    img: str | None = None
    shift_x: _Pixels | None = None
    shift_y: _Pixels | None = None


def read_foundry(path: Path) -> GameMap:
    scene = read_document(path, _Scene)
    square = _square(scene)
    size = scene.width / square, scene.height / square
    grid = with_map_edges(open_grid(size), _edges(scene, square))
    background = scene.background or _Background(scene.img, scene.shift_x, scene.shift_y)
    file = _beside(path, background.src or "")
    painting, warning = None, message("battlemap.warn.no_picture")
    if file and is_file(file):
        with located(file):
            painting = painting_of(file, file.name)
        warning = message("tiled.warn.bad_image", source=file.name)
    elif file:
        warning = message("battlemap.warn.not_beside", name=file.name[-200:])
    corner = -(background.offset_x or 0) / square, -(background.offset_y or 0) / square
    return GameMap(
        name=quoted((scene.name or "").encode(errors="replace").decode().strip()) or path.stem,
        format="foundry",
        grid=grid,
        warnings=() if painting else (warning,),
        picture=picture_of(painting, grid, size, corner),
        sources=(path.resolve(), *([file] if file else [])),
    )


def _square(scene: _Scene) -> float:
    if isinstance(scene.grid, _SceneGrid):
        key, grid = "grid.type", scene.grid
    else:
        key, grid = "gridType", _SceneGrid(scene.grid, scene.grid_type)
    if grid.type != _SQUARE_GRID:
        with at_key(key):
            code = "battlemap.hexagonal" if grid.type else "battlemap.gridless"
            raise BadInput(message(code, type=quoted(grid.type)))
    return grid.size


def _edges(scene: _Scene, square: float) -> Iterator[Edge]:
    left, top = (
        math.ceil(round(scene.padding * side / square, 9)) for side in (scene.width, scene.height)
    )
    for wall in scene.walls or ():
        line = [(x / square - left, y / square - top) for x, y in (wall.c[:2], wall.c[2:])]
        if wall.door:
            yield edge_along("door", line, wall.ds == _OPEN_DOOR)
        elif wall.move != 0:
            sight = wall.sense if wall.sight is None else wall.sight
            yield edge_along("fence" if sight == 0 else "wall", line)


def _beside(scene: Path, source: str) -> Path | None:
    """The path is one in Foundry's own folder, written as a URL, so only its last part is used."""
    finder, folder = CaseInsensitiveFinder(), scene.resolve().parent
    spellings = (unquote(source.partition("?")[0]), source)
    names = (re.split(r"[/\\]", each)[-1].encode(errors="replace").decode() for each in spellings)
    files = [finder.find(folder / name.replace("\0", "?")) for name in names if name.strip(". ")]
    return min(files, key=lambda file: not is_file(file), default=None)
