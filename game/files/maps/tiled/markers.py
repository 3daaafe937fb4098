"""The objects that mark where fighters start and where items lie."""

import math

from game.files.maps.tiled.parse import ParsedMap, PlacedObject
from game.files.maps.values import LooseItem, Start
from game.files.schema.keywords import as_id
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.terrain import Terrain

MARKER_CLASSES = {"start": "side", "spawn": "side", "item": "item"}
"""The classes of object that set no terrain, and the property that each needs."""


def read_markers(
    parsed: ParsedMap, grid: Grid
) -> tuple[list[Start], list[LooseItem], list[Message]]:
    """Starts and items by y, then x; and a warning for each that is left out."""
    starts, items, warnings = [], [], []
    for shape in (shape for layer in parsed.layers for shape in layer.objects):
        map_object = shape.map_object
        if not (key := MARKER_CLASSES.get(map_object.kind)):
            continue
        name = map_object.properties.get(key) or map_object.name
        at = x, y = _square(shape, parsed.flat.tile_size)
        facts = {"place": map_object.place, "name": name, "x": x, "y": y}
        if not name:
            warnings.append(message(f"tiled.warn.no_{key}", **facts))
        elif at not in grid:
            warnings.append(message(f"tiled.warn.{key}_off_map", **facts))
        elif key == "item":
            items.append(LooseItem(name, at))
        elif grid.at(at) is Terrain.WALL:
            warnings.append(message("tiled.warn.side_on_wall", **facts))
        else:
            starts.append(Start(as_id(name), at, map_object.properties.get("fighter") or None))
    starts.sort(key=lambda start: start.at[::-1])
    items.sort(key=lambda item: item.at[::-1])
    return starts, items, warnings


def _square(shape: PlacedObject, tile_size: tuple[int, int]) -> Square:
    x, y = shape.centre
    return math.floor(round(x / tile_size[0], 7)), math.floor(round(y / tile_size[1], 7))
