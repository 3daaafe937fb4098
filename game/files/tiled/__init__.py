"""Tiled maps as the game's own plain data."""

from game.files.tiled.reader import MAP_SUFFIXES, read_map
from game.files.tiled.values import LooseItem, Picture, Start, TiledMap

__all__ = ["MAP_SUFFIXES", "LooseItem", "Picture", "Start", "TiledMap", "read_map"]
