"""What a map means: terrain, starts and loose items."""

import math

from game.files.io.error_location import located
from game.files.maps.tiled.budget import Budget
from game.files.maps.tiled.cover import covered
from game.files.maps.tiled.parse import ParsedMap, PlacedObject
from game.files.maps.tiled.terrain_names import terrain_said
from game.files.maps.tiled.values import LooseItem, Start
from game.files.schema.keywords import as_id
from game.model.grid import Grid, Square, Terrain
from game.model.message import Message, message

_OPEN = ord(Terrain.OPEN)
_MARKERS = {"start": "side", "spawn": "side", "item": "item"}
"""The classes of object that set no terrain, and the property that each needs."""


def terrain_grid(parsed: ParsedMap, budget: Budget) -> Grid:
    box = parsed.flat.box
    # Terrain characters. 0 is a square with no tile, about which nothing has been said.
    rows = [bytearray(box.width) for _ in range(box.height)]
    for layer in parsed.layers:
        default = layer.flat.inherited.terrain
        if layer.cells:
            says = [0, *(ord(tile.terrain or default or "\0") for tile, _ in parsed.tiles)]
            for row, cells in zip(rows, layer.cells, strict=True):
                row[:] = [
                    (says[cell] or old or _OPEN) if cell else old
                    for cell, old in zip(cells, row, strict=True)
                ]
        for shape in layer.objects:
            terrain = shape.what.terrain or default
            if terrain and shape.what.kind not in _MARKERS:
                with located(place=shape.what.place):
                    size = (box.width, box.height)
                    for y, first, end in covered(shape, parsed.flat.tile_size, size, budget):
                        rows[y][first:end] = terrain.encode() * (end - first)
    with located(place=message("tiled.at.map")):
        empty = terrain_said(parsed.flat.properties, key="empty") or Terrain.OPEN
    return Grid(tuple(row.decode().replace("\0", empty) for row in rows))


def markers(parsed: ParsedMap, grid: Grid) -> tuple[list[Start], list[LooseItem], list[Message]]:
    """Starts and items by y, then x; and a warning for each that is left out."""
    starts, items, warnings = [], [], []
    for shape in (shape for layer in parsed.layers for shape in layer.objects):
        what = shape.what
        if not (key := _MARKERS.get(what.kind)):
            continue
        name = what.properties.get(key) or what.name
        at = x, y = _square(shape, parsed.flat.tile_size)
        facts = {"place": what.place, "name": name, "x": x, "y": y}
        if not name:
            warnings.append(message(f"tiled.warn.no_{key}", **facts))
        elif at not in grid:
            warnings.append(message(f"tiled.warn.{key}_off_map", **facts))
        elif key == "item":
            items.append(LooseItem(name, at))
        elif grid.at(at) is Terrain.WALL:
            warnings.append(message("tiled.warn.side_on_wall", **facts))
        else:
            starts.append(Start(as_id(name), at, what.properties.get("fighter") or None))
    starts.sort(key=lambda start: start.at[::-1])
    items.sort(key=lambda item: item.at[::-1])
    return starts, items, warnings


def _square(shape: PlacedObject, tile_size: tuple[int, int]) -> Square:
    x, y = shape.centre
    return math.floor(round(x / tile_size[0], 7)), math.floor(round(y / tile_size[1], 7))
