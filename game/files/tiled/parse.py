"""The normalised map through pytmx, which numbers the tiles in use and places the objects."""

import os
from base64 import b64encode
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from msgspec import Struct

from game.files.tiled.attributes import located
from game.files.tiled.budget import TOTALS, Budget
from game.files.tiled.cells import cut
from game.files.tiled.normalise import FlatLayer, FlatMap
from game.files.tiled.objects import MapObject
from game.files.tiled.tilesets import Tile
from game.files.tiled.values import Flips, Point
from game.model.message import BadInput, message


class PlacedObject(Struct, frozen=True):
    what: MapObject
    outline: tuple[Point, ...]
    """Its corners after rotation and offsets, in pixels from the top left of the board."""

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.outline, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


class ParsedLayer(Struct, frozen=True):
    flat: FlatLayer
    cells: tuple[tuple[int, ...], ...]
    objects: list[PlacedObject]


class ParsedMap(Struct, frozen=True):
    flat: FlatMap
    tiles: list[tuple[Tile, Flips]]
    """A cell of 1 holds the first of these, and so on; a cell of 0 holds nothing."""
    layers: list[ParsedLayer]


def parse(flat: FlatMap, budget: Budget) -> ParsedMap:
    # pytmx loads pygame, which is slow to import and would print a banner.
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
                node = _tile_layer(layer, flat)
                cells = tuple(map(tuple, pytmx.TiledTileLayer(tiled, node).data))
                parsed.tiles.extend(_new_tiles(tiled, len(parsed.tiles), flat))
        shapes = pytmx.TiledObjectGroup(tiled, _object_layer(layer, flat), None)
        objects = [
            PlacedObject(what, tuple(shape.apply_transformations()))
            for what, shape in zip(layer.objects, shapes, strict=True)
        ]
        parsed.layers.append(ParsedLayer(layer, cells, objects))
    return parsed


def _tile_layer(layer: FlatLayer, flat: FlatMap) -> Element:
    cells = cut(layer.chunks, flat.box)
    node = Element("layer", width=str(flat.box.width), height=str(flat.box.height))
    SubElement(node, "data", encoding="base64").text = b64encode(cells).decode()
    return node


def _new_tiles(tiled: Any, known: int, flat: FlatMap) -> list[tuple[Tile, Flips]]:
    if tiled.maxgid > TOTALS["tiles"]:
        raise BadInput(message("tiled.limit.tiles", limit=TOTALS["tiles"]))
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
