"""A map, whatever its format."""

from pathlib import Path

from game.files.maps.values import GameMap

MAP_SUFFIXES = (".tmx", ".tmj", ".json")


def read_map(path: Path) -> GameMap:
    """Raises `BadInput`, naming the map and then any tileset or template that is at fault."""
    from game.files.maps.tiled.reader import read_tiled  # here, for start-up

    return read_tiled(path)
