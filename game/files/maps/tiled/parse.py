"""The normalised map through pytmx, which numbers the tiles in use and places the objects."""

import os
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from msgspec import Struct

from game.files.io.error_location import located
from game.files.maps.tiled.budget import TOTALS, Budget
from game.files.maps.tiled.cells import crop
from game.files.maps.tiled.normalise import FlatLayer, FlatMap
from game.files.maps.tiled.objects import MapObject
from game.files.maps.tiled.tilesets import TilesetTile
from game.files.maps.values import Flips, MapPoint
from game.model.message import BadInput, message


class PlacedObject(Struct, frozen=True):
    map_object: MapObject
    outline: tuple[MapPoint, ...]
    """Its corners after rotation and offsets, in pixels from the top left of the board."""

    @property
    def centre(self) -> MapPoint:
        xs, ys = zip(*self.outline, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


class ParsedLayer(Struct, frozen=True):
    flat: FlatLayer
    cells: tuple[tuple[int, ...], ...]
    objects: list[PlacedObject]


class ParsedMap(Struct, frozen=True):
    flat: FlatMap
    tiles: list[tuple[TilesetTile, Flips]]
    """A cell of 1 holds the first of these, and so on; a cell of 0 holds nothing."""
    layers: list[ParsedLayer]


def parse(flat: FlatMap, budget: Budget) -> ParsedMap:
    # Imported here, for start-up: pytmx loads pygame, which would also print a banner.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    area = flat.box.width * flat.box.height
    budget.spend("squares", area * sum(bool(layer.chunks) for layer in flat.layers))
    tiled = pytmx.TiledMap(invert_y=False)
    parsed = ParsedMap(flat, [], [])
    # Layer by layer: given a whole map, pytmx sorts the layers by their kind.
    for layer in flat.layers:
        cells: tuple[tuple[int, ...], ...] = ()
        if layer.chunks:
            with located(place=layer.place):
                cells = _cells(tiled, layer, flat)
                parsed.tiles.extend(_new_tiles(tiled, len(parsed.tiles), flat))
        shapes = pytmx.TiledObjectGroup(tiled, _object_layer(layer, flat), None)
        objects = [
            PlacedObject(map_object, tuple(shape.apply_transformations()))
            for map_object, shape in zip(layer.objects, shapes, strict=True)
        ]
        parsed.layers.append(ParsedLayer(layer, cells, objects))
    return parsed


def _cells(tiled: Any, layer: FlatLayer, flat: FlatMap) -> tuple[tuple[int, ...], ...]:
    from pytmx import TiledTileLayer  # here, for start-up

    global_ids = crop(layer.chunks, flat.box)
    # pytmx takes a microsecond for each cell, so it is shown each tile only once.
    distinct = sorted(set(global_ids))
    if len(distinct) + tiled.maxgid > (limit := TOTALS["tiles"]):
        raise BadInput(message("tiled.limit.tiles", limit=limit))
    (indexes,) = TiledTileLayer(tiled, _one_row(distinct)).data
    index_of = dict(zip(distinct, indexes, strict=True)).__getitem__
    return _rows(tuple(map(index_of, global_ids)), flat.box.width)


def _one_row(global_ids: list[int]) -> Element:
    node = Element("layer", width=str(len(global_ids)), height="1")
    SubElement(node, "data", encoding="csv").text = ",".join(map(str, global_ids))
    return node


def _rows(cells: tuple[int, ...], width: int) -> tuple[tuple[int, ...], ...]:
    return tuple(cells[start : start + width] for start in range(0, len(cells), width))


def _new_tiles(tiled: Any, known: int, flat: FlatMap) -> list[tuple[TilesetTile, Flips]]:
    tiles = []
    for index in range(known + 1, tiled.maxgid):
        global_id = tiled.tiledgidmap[index]
        flags = dict(tiled.gidmap[global_id])[index]
        tiles.append((flat.tile_ids.tile(global_id), Flips(*map(bool, flags))))
    return tiles


def _object_layer(layer: FlatLayer, flat: FlatMap) -> Element:
    """Every object becomes a polygon: pytmx misplaces tile objects."""
    node = Element("objectgroup")
    left, top = flat.from_corner(layer.inherited.offset)
    for each in layer.objects:
        x, y = str(left + each.position[0]), str(top + each.position[1])
        shape = SubElement(node, "object", x=x, y=y, rotation=str(each.rotation))
        SubElement(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in each.corners))
    return node
