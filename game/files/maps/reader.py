"""A map, whatever its format."""

from functools import lru_cache
from pathlib import Path

from game.files.io.error_location import located
from game.files.io.reading import file_stamp
from game.files.maps.battlemaps.bare_picture import read_picture
from game.files.maps.formats import map_format, what_else
from game.files.maps.values import Alignment, GameMap
from game.model.message import BadInput


def read_map(path: Path, alignment: Alignment | None = None) -> GameMap:
    """Only a bare picture takes an `alignment`.

    Raises `BadInput`, naming the map and then any tileset or template that is at fault.
    """
    # The larger readers are imported here, for start-up.
    with located(path):
        match map_format(path):
            case "tiled":
                from game.files.maps.tiled.reader import read_tiled

                return read_tiled(path)
            case "picture":
                return read_picture(path, alignment)
            case "foundry":
                from game.files.maps.battlemaps.foundry import read_foundry

                return read_foundry(path)
            case "universal_vtt":
                return _universal_vtt(path, file_stamp(path))
            case None:
                raise BadInput(what_else(path))


@lru_cache(maxsize=1)
def _universal_vtt(path: Path, _stamp: object) -> GameMap:
    """Each screen reads its map again, and these run to tens of megabytes."""
    from game.files.maps.battlemaps.universal_vtt import read_universal_vtt  # for start-up

    return read_universal_vtt(path)
