"""Boards, from each format that can describe one."""

from game.files.maps.formats import MAP_SUFFIXES
from game.files.maps.reader import read_map
from game.files.maps.values import Alignment, GameMap, LooseItem, MapPicture, Start

__all__ = ["MAP_SUFFIXES", "Alignment", "GameMap", "LooseItem", "MapPicture", "Start", "read_map"]
