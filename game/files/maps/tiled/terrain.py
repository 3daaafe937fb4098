"""The terrain of each square, from the tiles and shapes that lie on it."""

from game.files.io.error_location import located
from game.files.maps.tiled.budget import Budget
from game.files.maps.tiled.markers import MARKER_CLASSES
from game.files.maps.tiled.parse import ParsedMap
from game.files.maps.tiled.rasterise import rasterise
from game.files.maps.tiled.terrain_names import terrain_from
from game.model.grid import Grid
from game.model.message import message
from game.model.terrain import Terrain

_OPEN = ord(Terrain.OPEN)


def terrain_grid(parsed: ParsedMap, budget: Budget) -> Grid:
    box = parsed.flat.box
    # Terrain characters. 0 is a square with no tile, and no terrain yet.
    rows = [bytearray(box.width) for _ in range(box.height)]
    for layer in parsed.layers:
        default = layer.flat.inherited.terrain
        if layer.cells:
            terrain_of_tile = [
                0,
                *(ord(tile.terrain or default or "\0") for tile, _ in parsed.tiles),
            ]
            for row, cells in zip(rows, layer.cells, strict=True):
                row[:] = [
                    (terrain_of_tile[cell] or old or _OPEN) if cell else old
                    for cell, old in zip(cells, row, strict=True)
                ]
        for shape in layer.objects:
            terrain = shape.map_object.terrain or default
            if terrain and shape.map_object.kind not in MARKER_CLASSES:
                with located(place=shape.map_object.place):
                    size = (box.width, box.height)
                    for y, first, end in rasterise(shape, parsed.flat.tile_size, size, budget):
                        rows[y][first:end] = terrain.encode() * (end - first)
    with located(place=message("tiled.at.map")):
        empty = terrain_from(parsed.flat.properties, key="empty") or Terrain.OPEN
    return Grid(tuple(row.decode().replace("\0", empty) for row in rows))
