"""From a map's file to its terrain, its markers and its picture."""

from functools import cache
from pathlib import Path

from game.files.io.error_location import located
from game.files.maps.map_setting import check_setting
from game.files.maps.tiled.attributes import folded
from game.files.maps.tiled.collision_marks import marked_walls, void_squares
from game.files.maps.tiled.documents import Documents
from game.files.maps.tiled.markers import read_markers
from game.files.maps.tiled.normalise import normalise
from game.files.maps.tiled.parse import parse
from game.files.maps.tiled.picture import build_picture, squares_drawn
from game.files.maps.tiled.terrain import level_warnings, read_grid
from game.files.maps.values import GameMap
from game.model.message import BadInput, message
from game.model.terrain import Terrain
from game.resources import MAPS


def read_tiled(path: Path) -> GameMap:
    try:
        return _read_shipped(path) if path.parent == MAPS else _read(path)
    except BadInput as error:
        if error.file == path:
            raise
        code = "tiled.at.place_in_file" if error.place else "tiled.at.file"
        place = message(code, file=str(error.file), place=error.place or "")
        raise BadInput(error.cause, path, place) from None


@cache
def _read_shipped(path: Path) -> GameMap:
    """These never change under a running game, while the user's own may."""
    return _read(path)


def _read(path: Path) -> GameMap:
    documents = Documents()
    with located(path):
        parsed = parse(normalise(path, documents), documents.budget)
        grid = read_grid(parsed, documents.budget)
        marked, marks = marked_walls(parsed, grid, documents.budget)
        drawn = build_picture(parsed)
        documents.budget.spend("drawn", squares_drawn(drawn))
    starts, items, warnings = read_markers(parsed, grid)
    marked -= {start.at for start in starts}
    warnings += level_warnings(parsed)
    if not parsed.flat.warnings and not all(sprite.frames for sprite in drawn.sprites()):
        warnings.append(message("tiled.warn.no_tile"))
    custom = parsed.flat.properties
    setting = folded(custom.get("setting", "")) or None
    if unknown := check_setting(setting):
        warnings.append(unknown)
    return GameMap(
        name=custom.get("name") or path.stem,
        format="tiled",
        setting=setting,
        grid=grid.painted(marked, Terrain.WALL),
        starts=tuple(starts),
        items=tuple(items),
        warnings=(*parsed.flat.warnings, *warnings),
        picture=drawn,
        sources=documents.sources,
        marked_walls=marked,
        collision_marks=marks,
        void=void_squares(parsed, grid),
    )
