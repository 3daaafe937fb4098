"""The terrain and the level of each square, and the edges, from the tiles and shapes on a map."""

from collections.abc import Callable, Iterator, Mapping

from game.files.io.error_location import located, quoted
from game.files.maps.map_edges import edge_along, with_map_edges
from game.files.maps.tiled.attributes import is_true
from game.files.maps.tiled.budget import Budget
from game.files.maps.tiled.markers import MARKER_CLASSES
from game.files.maps.tiled.normalise import LayerAttributes
from game.files.maps.tiled.objects import MapObject
from game.files.maps.tiled.parse import ParsedMap
from game.files.maps.tiled.rasterise import rasterise
from game.files.maps.tiled.terrain_names import edge_from, terrain_from
from game.files.maps.tiled.tilesets import TilesetTile
from game.model.edges import Edge
from game.model.grid import Grid
from game.model.limits import TOP_LEVEL
from game.model.message import Message, message
from game.model.terrain import Terrain

_LEVELS = frozenset(map(str, range(TOP_LEVEL + 1)))

_Says = Callable[[TilesetTile | MapObject | None, LayerAttributes], str | None]
"""The character that a tile or a shape gives its squares, on that layer."""


def read_grid(parsed: ParsedMap, budget: Budget) -> Grid:
    with located(place=message("tiled.at.map")):
        empty = terrain_from(parsed.flat.properties, key="empty") or Terrain.OPEN
    grid = Grid(_rows(parsed, budget, _terrain, Terrain.OPEN, empty))
    if any("level" in custom for custom, _ in _all_properties(parsed)):
        grid = grid.with_levels(_rows(parsed, budget, _level, "0", "0"))
    return with_map_edges(grid, _edges(parsed))


def level_warnings(parsed: ParsedMap) -> list[Message]:
    """One for each value that is no level, where it is first found."""
    places: dict[str, Message | None] = {}
    for custom, place in _all_properties(parsed):
        if (value := custom.get("level")) and value not in _LEVELS:
            places.setdefault(value, place)
    return [
        message("tiled.warn.level", place=place, value=quoted(value), most=TOP_LEVEL)
        for value, place in places.items()
    ]


def _terrain(thing: TilesetTile | MapObject | None, layer: LayerAttributes) -> str | None:
    return (thing.terrain if thing else None) or layer.terrain


def _level(thing: TilesetTile | MapObject | None, layer: LayerAttributes) -> str | None:
    tile = thing.tile if isinstance(thing, MapObject) else None
    values = (each.properties.get("level") for each in (thing, tile, *layer.labels) if each)
    return next((value for value in values if value in _LEVELS), None)


def _all_properties(parsed: ParsedMap) -> Iterator[tuple[Mapping[str, str], Message | None]]:
    for tile, _ in parsed.tiles:
        yield tile.properties, tile.place
    for layer in parsed.layers:
        for label in layer.flat.inherited.labels:
            yield label.properties, message("tiled.at.layer", name=quoted(label.name))
        for each in layer.flat.objects:
            if each.kind not in MARKER_CLASSES:
                yield each.properties, each.place


def _rows(parsed: ParsedMap, budget: Budget, says: _Says, tiled: str, bare: str) -> tuple[str, ...]:
    """From the bottom layer up. Where nothing says anything, a square is `tiled` or `bare`."""
    size = parsed.flat.box.width, parsed.flat.box.height
    rows, under_a_tile = [bytearray(size[0]) for _ in range(size[1])], ord(tiled)
    own = [0, *(ord(says(tile, LayerAttributes()) or "\0") for tile, _ in parsed.tiles)]
    for layer in parsed.layers:
        inherited = layer.flat.inherited
        of_layer = ord(says(None, inherited) or "\0")
        for row, cells in zip(rows, layer.cells, strict=False):
            row[:] = [
                (own[cell] or of_layer or old or under_a_tile) if cell else old
                for cell, old in zip(cells, row, strict=True)
            ]
        for shape in layer.objects:
            said = says(shape.map_object, inherited)
            if said and shape.map_object.kind not in MARKER_CLASSES:
                with located(place=shape.map_object.place):
                    for y, first, end in rasterise(shape, parsed.flat.tile_size, size, budget):
                        rows[y][first:end] = said.encode() * (end - first)
    return tuple(row.decode().replace("\0", bare) for row in rows)


def _edges(parsed: ParsedMap) -> Iterator[Edge]:
    width, height = parsed.flat.tile_size
    for layer in parsed.layers:
        for shape in layer.objects:
            drawn = shape.map_object
            if drawn.shape != "polyline" or drawn.kind in MARKER_CLASSES:
                continue
            if kind := edge_from(drawn.properties, drawn.kind, otherwise=layer.flat.inherited.edge):
                line = ((x / width, y / height) for x, y in shape.outline)
                yield edge_along(kind, line, is_true(drawn.properties, "open"))
