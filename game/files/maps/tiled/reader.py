"""From a map's file to its terrain, its markers and its picture."""

from functools import cache
from pathlib import Path

from game.files.io.error_location import located
from game.files.maps.map_setting import check_setting
from game.files.maps.tiled.attributes import folded
from game.files.maps.tiled.documents import Documents
from game.files.maps.tiled.markers import read_markers
from game.files.maps.tiled.normalise import normalise
from game.files.maps.tiled.parse import parse
from game.files.maps.tiled.picture import build_picture, squares_drawn
from game.files.maps.tiled.terrain import terrain_grid
from game.files.maps.tiled.values import TiledMap
from game.model.message import BadInput, message
from game.resources import MAPS


def read_map(path: Path) -> TiledMap:
    try:
        return _read_shipped(path) if path.parent == MAPS else _read(path)
    except BadInput as error:
        if error.file == path:
            raise
        code = "tiled.at.place_in_file" if error.place else "tiled.at.file"
        place = message(code, file=str(error.file), place=error.place or "")
        raise BadInput(error.cause, path, place) from None


@cache
def _read_shipped(path: Path) -> TiledMap:
    """These never change under a running game, while the user's own may."""
    return _read(path)


def _read(path: Path) -> TiledMap:
    documents = Documents()
    with located(path):
        parsed = parse(normalise(path, documents), documents.budget)
        grid = terrain_grid(parsed, documents.budget)
        drawn = build_picture(parsed)
        documents.budget.spend("drawn", squares_drawn(drawn))
    starts, items, warnings = read_markers(parsed, grid)
    if not parsed.flat.warnings and not all(sprite.frames for sprite in drawn.sprites()):
        warnings.append(message("tiled.warn.no_tile"))
    custom = parsed.flat.properties
    setting = folded(custom.get("setting", "")) or None
    if unknown := check_setting(setting):
        warnings.append(unknown)
    return TiledMap(
        name=custom.get("name") or path.stem,
        setting=setting,
        grid=grid,
        starts=tuple(starts),
        items=tuple(items),
        warnings=(*parsed.flat.warnings, *warnings),
        picture=drawn,
        sources=documents.sources,
    )
