"""Tiled maps as the game's own plain data."""

from pathlib import Path

from game.files.maps.tiled.values import LooseItem, MapPicture, Start, TiledMap

__all__ = ["MAP_SUFFIXES", "LooseItem", "MapPicture", "Start", "TiledMap", "read_map"]

MAP_SUFFIXES = (".tmx", ".tmj", ".json")


def read_map(path: Path) -> TiledMap:
    """Raises `BadInput`, naming the map and then any tileset or template that is at fault."""
    from game.files.maps.tiled.reader import read_map as read  # here, for start-up

    return read(path)
