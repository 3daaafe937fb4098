"""Boards, from each format that can describe one."""

from game.files.maps.reader import MAP_SUFFIXES, read_map
from game.files.maps.values import GameMap, LooseItem, MapPicture, Start

__all__ = ["MAP_SUFFIXES", "GameMap", "LooseItem", "MapPicture", "Start", "read_map"]
