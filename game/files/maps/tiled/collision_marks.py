"""The walls of a map that was made for another game, from the marks that such games use."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from game.files.io.error_location import located, quoted
from game.files.maps.tiled.attributes import folded, is_true
from game.files.maps.tiled.budget import Budget
from game.files.maps.tiled.markers import MARKER_CLASSES
from game.files.maps.tiled.normalise import LayerAttributes
from game.files.maps.tiled.parse import ParsedLayer, ParsedMap, PlacedObject
from game.files.maps.tiled.rasterise import rasterise
from game.files.maps.tiled.tilesets import TilesetTile
from game.files.maps.values import Flips, MapPoint
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.terrain import Terrain

_PROPERTIES = ("collides", "collide", "collision", "ge_collide", "solid", "blocked", "blocking")
_WORD = r"(walls?|collisions?|blocking|blocked|solid|obstacles?)"
_SAYS_SOLID = re.compile(rf"\b{_WORD}\b")
_SAYS_OTHERWISE = re.compile(rf"\b((non?|not) ?{_WORD}|shadows?)\b")
_BLANK_CLASSES = ("void", "empty")

_Mark = tuple[str, str]
"""Its kind, and the name of its property or layer."""
_SHAPES: _Mark = ("shapes", "")


def marked_walls(
    parsed: ParsedMap, grid: Grid, budget: Budget
) -> tuple[frozenset[Square], tuple[Message, ...]]:
    """The open squares that become walls, and the marks that say so."""
    named_only = folded(parsed.flat.properties.get("walls", "")) == "named"
    if named_only or grid.edges or any(Terrain.WALL in row for row in grid.rows):
        return frozenset(), ()
    finder = _MarkFinder(parsed, budget)
    for layer in parsed.layers:
        with located(place=layer.flat.place):
            finder.add_cells(layer)
            finder.add_objects(layer)
    found = {
        mark: {square for square in squares if grid.at(square) is Terrain.OPEN}
        for mark, squares in finder.squares.items()
    }
    marks = tuple(
        message(f"tiled.mark.{kind}", name=quoted(name), count=len(squares))
        for (kind, name), squares in found.items()
        if squares
    )
    return frozenset().union(*found.values()), marks


def void_squares(parsed: ParsedMap, grid: Grid) -> frozenset[Square]:
    """Those with no tile. A map that is mostly a painting, or has no tiles at all, has none."""
    blank = {0, *(n for n, (tile, _) in enumerate(parsed.tiles, 1) if tile.kind in _BLANK_CLASSES)}
    void: Iterable[Square] = grid.squares()
    for cells in filter(None, (layer.cells for layer in parsed.layers)):
        void = [(x, y) for x, y in void if cells[y][x] in blank]
    found, area = frozenset(void), grid.width * grid.height
    painted = any(layer.flat.image or layer.flat.lacks_image for layer in parsed.layers)
    return frozenset() if len(found) == area or (painted and 2 * len(found) > area) else found


class _MarkFinder:
    def __init__(self, parsed: ParsedMap, budget: Budget) -> None:
        self.squares: dict[_Mark, set[Square]] = defaultdict(set)
        self._parsed, self._budget = parsed, budget
        self._size = parsed.flat.box.width, parsed.flat.box.height
        self._shapes: dict[int, list[PlacedObject]] = {}
        self._footprints: dict[int, list[Square]] = {}

    def add_cells(self, layer: ParsedLayer) -> None:
        by_layer = _layer_marks(layer.flat.inherited)
        effects: dict[int, tuple[_Mark, list[Square]]] = {}
        for index in set().union(*layer.cells) - {0}:
            tile, _ = self._parsed.tiles[index - 1]
            if mark := _mark_of(tile, *by_layer):
                effects[index] = mark, [(0, 0)]
            elif tile.collision_shapes:
                effects[index] = _SHAPES, self._footprint(index)
        for y, row in enumerate(layer.cells if effects else ()):
            found = [(x, *effects[cell]) for x, cell in enumerate(row) if cell in effects]
            self._budget.spend("drawn", sum(len(footprint[1:]) for _, _, footprint in found))
            for x, mark, footprint in found:
                self.squares[mark].update([(x + dx, y + dy) for dx, dy in footprint])

    def add_objects(self, layer: ParsedLayer) -> None:
        by_property, by_name = _layer_marks(layer.flat.inherited)
        for shape in layer.objects:
            tile = shape.map_object.tile
            if shape.map_object.kind in MARKER_CLASSES:
                continue
            if mark := _mark_of(tile, by_property, by_name) if tile else by_name:
                self.squares[mark].update(self._covered([shape], self._size))
            elif tile and tile.collision_shapes:
                shapes = self._fitted(tile, shape.map_object.flips, shape.outline)
                self.squares[_SHAPES].update(self._covered(shapes, self._size))

    def _footprint(self, index: int) -> list[Square]:
        """The squares that a cell's collision shapes cover, counted from that cell."""
        if index not in self._footprints:
            (tile, flips), cell = self._parsed.tiles[index - 1], self._parsed.flat.tile_size
            size = tile.size[::-1] if flips.diagonal else tile.size
            width, height = cell if tile.layout.fills_cell else size
            # A large tile rises from the bottom left of its cell.
            across, down = math.ceil(width / cell[0]), math.ceil(height / cell[1])
            bottom = down * cell[1]
            box = (0, bottom - height), (width, bottom - height), (width, bottom), (0, bottom)
            covered = self._covered(self._fitted(tile, flips, box), (across, down))
            self._footprints[index] = sorted({(x, y + 1 - down) for x, y in covered})
        return self._footprints[index]

    def _fitted(
        self, tile: TilesetTile, flips: Flips, box: tuple[MapPoint, ...]
    ) -> Iterator[PlacedObject]:
        """A tile's collision shapes, when its image fills a box."""
        if id(tile) not in self._shapes:
            self._shapes[id(tile)] = [
                PlacedObject(each, _turned(each.corners, each.rotation, each.position))
                for each in self._parsed.flat.objects.collision_shapes(tile)
            ]
        into_box = _into_box(tile.size, flips, box)
        for shape in self._shapes[id(tile)]:
            self._budget.spend("corners", len(shape.outline))
            yield PlacedObject(shape.map_object, tuple(map(into_box, shape.outline)))

    def _covered(self, shapes: Iterable[PlacedObject], size: tuple[int, int]) -> Iterator[Square]:
        for shape in shapes:
            for y, first, end in rasterise(shape, self._parsed.flat.tile_size, size, self._budget):
                self._budget.spend("drawn", end - first)
                yield from ((x, y) for x in range(first, end))


def _mark_of(tile: TilesetTile, by_property: _Mark | None, by_name: _Mark | None) -> _Mark | None:
    by_name = None if tile.kind in _BLANK_CLASSES else by_name
    return _property_mark(tile.properties) or by_property or by_name


def _property_mark(custom: Mapping[str, str]) -> _Mark | None:
    return next((("property", key) for key in _PROPERTIES if is_true(custom, key)), None)


def _layer_marks(layer: LayerAttributes) -> tuple[_Mark | None, _Mark | None]:
    """That of its properties and that of its name, or else of its groups'."""
    by_property = next(filter(None, (_property_mark(e.properties) for e in layer.labels)), None)
    for label in layer.labels:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label.name)
        words = re.sub(r"[\W\d_]+", " ", spaced).casefold()
        if _SAYS_OTHERWISE.search(words):
            break
        if _SAYS_SOLID.search(words):
            return by_property, ("layer", label.name)
    return by_property, None


def _turned(points: Iterable[MapPoint], degrees: float, about: MapPoint) -> tuple[MapPoint, ...]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((about[0] + x * cos - y * sin, about[1] + x * sin + y * cos) for x, y in points)


def _into_box(
    size: MapPoint, flips: Flips, box: tuple[MapPoint, ...]
) -> Callable[[MapPoint], MapPoint]:
    """From an image's pixels to the map's. The box's corners go clockwise from its top left."""
    (x0, y0), (x1, y1), _, (x3, y3) = box

    def moved(point: MapPoint) -> MapPoint:
        u, v = point[0] / max(size[0], 1), point[1] / max(size[1], 1)
        u, v = (v, u) if flips.diagonal else (u, v)
        u, v = (1 - u if flips.across else u), (1 - v if flips.down else v)
        return x0 + u * (x1 - x0) + v * (x3 - x0), y0 + u * (y1 - y0) + v * (y3 - y0)

    return moved
