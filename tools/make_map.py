'''Turns a short TOML sketch into a Tiled map: `python -m tools.make_map SKETCH.toml OUT.tmx`.

    name = "The Ford"
    setting = "meadow"            # meadow, hall, tavern or peaks
    grid = """
    ##..*~~...%
    ,,,,,HH,,,,
    .=..:~~..^.
    """
    starts = [{side = "red", at = [0, 1], fighter = "knight"}, {side = "blue", at = [10, 1]}]
    items = [{item = "barrel", at = [2, 0]}]
    levels = """
    00000000133
    00000000133
    00000000000
    """
    edge = [{kind = "door", line = [[9, 0], [9, 1]]}]

The grid is a text grid (`.` open, `:` difficult, `~` water, `*` brush, `=` barrier, `#` wall,
`_` chasm, `^` fire). Banks, shade, ripples, torches, moss and litter come by themselves. Other
characters are decorations, all on open ground but the last two:

    ,   a road (meadow, peaks) or a carpet (hall, tavern)
    H   bridge planks, over the water or chasm beside them; they find their own direction
    %   flowers, or strewn rushes indoors
    O   the centre of a ring three squares across, for a duel or a place to hold
    R   a roof of clay tiles, and S one of slates
    C   a chimney, which is a wall, on the roof to its left
    B   a bed, which is a barrier

`levels` and `edge` are optional, and are written as in a scenario. So is `floors`, with a character
for each square: `.` for the map's setting, the initial of another, or `,` for a road under whatever
stands there.

From Python: `write_map(Sketch(name, setting, grid, starts, items), path)`.
'''

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from string import digits
from xml.etree.ElementTree import Element

import click
import msgspec
from msgspec import Struct

from game.files.io.writing import path_from
from game.files.maps.map_setting import LEVEL_TILESET, TOWN_TILESET
from game.model.edges import Edge
from game.model.grid import Grid, Square
from game.model.terrain import Terrain
from game.resources import MAPS
from game.ui.art import tiles
from game.ui.art.tiles import TILE_PX, Tile
from tools.make_tilesets import TOWN_TILES, TOWN_VARIANTS, add, add_properties, write_xml

PATH, BRIDGE, BLOOM, RING = ",H%O"
CHIMNEY, BED = "CB"
_FIXTURES = {CHIMNEY: ("chimney", Terrain.WALL), BED: ("bed", Terrain.BARRIER)}
_FLOORS = {setting[0]: setting for setting in tiles.SETTINGS}
_ROOFS = {"R": "clay", "S": "slate"}
_MARKS = PATH + BRIDGE + BLOOM + RING + CHIMNEY + BED + "".join(_ROOFS)
_GAPS = Terrain.WATER + Terrain.CHASM
LAYERS = (
    "ground",
    "paths",
    "inlay",
    "terrain",
    "details",
    "bridges",
    "shade",
    "light",
    "motion",
    "levels",
)


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    side: str
    at: Square
    fighter: str | None = None


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    item: str
    at: Square


class Sketch(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    setting: str
    grid: str
    starts: tuple[Start, ...] = ()
    items: tuple[Item, ...] = ()
    levels: str = ""
    edge: tuple[Edge, ...] = ()
    floors: str = ""

    def __post_init__(self) -> None:
        if self.setting not in tiles.SETTINGS:
            raise ValueError(f"the setting must be one of {', '.join(tiles.SETTINGS)}")
        if not self.rows:
            raise ValueError("the grid is empty")
        for y, row in enumerate(self.rows):
            if len(row) != len(self.rows[0]):
                raise ValueError(f"row {y} has {len(row)} squares, not {len(self.rows[0])}")
            if unknown := set(row) - {*Terrain, *_MARKS}:
                raise ValueError(f"row {y} has the unknown character {min(unknown)}")
        if not self._covers(self.levels, digits):
            raise ValueError("the levels must be one digit for each square")
        if not self._covers(self.floors, floors := f".{PATH}{''.join(_FLOORS)}"):
            raise ValueError(f"the floors must be one of {floors} for each square")
        for x, y in [start.at for start in self.starts] + [item.at for item in self.items]:
            if self.terrain.at((x, y)) in (None, Terrain.WALL):
                raise ValueError(f"[{x}, {y}] is on a wall or off the map")

    def _covers(self, text: str, allowed: str) -> bool:
        rows = text.split()
        fits = list(map(len, rows)) == list(map(len, self.rows))
        return not rows or (fits and set("".join(rows)) <= set(allowed))

    @property
    def floor_rows(self) -> tuple[str, ...]:
        return tuple(self.floors.split()) or tuple("." * len(row) for row in self.rows)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self.grid.split())

    @property
    def terrain(self) -> Grid:
        fixtures = {mark: terrain.value for mark, (_, terrain) in _FIXTURES.items()}
        undecorated = str.maketrans(dict.fromkeys(_MARKS, Terrain.OPEN.value) | fixtures)
        return Grid(tuple(row.translate(undecorated) for row in self.rows))


def _beyond_planks(rows: tuple[str, ...], square: Square, step: Square) -> str:
    """The first character past the bridge in one direction; none off the map."""
    x, y = square
    while 0 <= y < len(rows) and 0 <= x < len(rows[0]):
        if rows[y][x] != BRIDGE:
            return rows[y][x]
        x, y = x + step[0], y + step[1]
    return ""


def _span(rows: tuple[str, ...], square: Square) -> tuple[str, str]:
    """The family of a bridge's planks, and the terrain that runs under them."""

    def gaps(*steps: Square) -> list[str]:
        ends = (_beyond_planks(rows, square, step) for step in steps)
        return [end for end in ends if end and end in _GAPS]

    upright, level = gaps((0, -1), (0, 1)), gaps((-1, 0), (1, 0))
    if len(level) > len(upright):
        return "bridge_down", level[0]
    return "bridge_across", upright[0] if upright else Terrain.OPEN


def _placed_tiles(sketch: Sketch) -> Iterator[tuple[str, Square, Tile]]:
    rows, grid = sketch.rows, sketch.terrain
    spans = {(x, y): _span(rows, (x, y)) for x, y in grid.squares() if rows[y][x] == BRIDGE}
    fixtures = [(x, y) for x, y in grid.squares() if rows[y][x] in _FIXTURES]
    beneath = grid.painted(fixtures, Terrain.OPEN)
    for square, (_, terrain) in spans.items():
        beneath = beneath.painted([square], Terrain(terrain))
    for square in grid.squares():
        marks = tiles.neighbourhood(rows, square)
        mark = marks[4]
        decorated = mark in _MARKS or (mark == Terrain.OPEN and RING in marks)
        for layer, tile in tiles.tiles_for(
            tiles.neighbourhood(beneath.rows, square), square
        ).items():
            if not (decorated and layer in ("details", "motion")):
                yield layer, square, tile
        floors = tiles.neighbourhood(sketch.floor_rows, square)
        if floors[4] == PATH:
            mask = tiles.neighbour_mask(floors, PATH)
            yield "paths", square, tiles.area_tile("path", mask, square)
        elif mark == PATH or (mark == RING and PATH in marks):
            mask = tiles.neighbour_mask(marks, PATH + BRIDGE + RING)
            yield "paths", square, tiles.area_tile("path", mask, square)
        if mark == BRIDGE:
            yield (
                "bridges",
                square,
                Tile(spans[square][0], tiles.neighbour_mask(marks, BRIDGE) & tiles.SIDES),
            )
        elif mark in (*_ROOFS, *_FIXTURES):
            variant = tiles.square_hash(square) % TOWN_VARIANTS
            if roof := _ROOFS.get(marks[3] if mark == CHIMNEY else mark):
                yield "paths", square, Tile(roof, 0, variant)
            if mark in _FIXTURES:
                yield "terrain", square, Tile(_FIXTURES[mark][0], 0, variant)
        elif mark == BLOOM:
            yield "details", square, tiles.scattered_tile("bloom", square)
        elif mark == RING:
            for part, (down, across) in enumerate(product((-1, 0, 1), repeat=2)):
                yield "inlay", (square[0] + across, square[1] + down), Tile("emblem", 0, part)


def _tile_ids(sketch: Sketch) -> Iterator[tuple[str, Square, tuple[str, int, int]]]:
    """Each tile as its tileset, the number of tiles in that, and its own id there."""
    for layer, square, tile in _placed_tiles(sketch):
        if tile in TOWN_TILES:
            yield layer, square, (TOWN_TILESET, len(TOWN_TILES), TOWN_TILES.index(tile))
        else:
            setting = _FLOORS.get(sketch.floor_rows[square[1]][square[0]], sketch.setting)
            yield layer, square, (setting, len(tiles.TILES), tiles.TILE_ID[tile])
    for y, row in enumerate(sketch.levels.split()):
        for x, level in enumerate(map(int, row)):
            if level:
                yield "levels", (x, y), (LEVEL_TILESET, len(digits), level)


def write_map(sketch: Sketch, file: Path) -> None:
    """The map refers to the shipped tilesets by relative paths."""
    grid = sketch.terrain
    size = {"width": grid.width, "height": grid.height}
    root = add(
        Element("file"),
        "map",
        version="1.10",
        orientation="orthogonal",
        renderorder="right-down",
        **size,
        tilewidth=TILE_PX,
        tileheight=TILE_PX,
        infinite=0,
    )
    add_properties(root, name=sketch.name, setting=sketch.setting)
    firsts: dict[str, tuple[int, int]] = {}
    gids: dict[tuple[str, Square], int] = {}
    for layer, square, (tileset, count, tile_id) in _tile_ids(sketch):
        if tileset not in firsts:
            first = sum(each for _, each in firsts.values()) + 1
            firsts[tileset] = first, count
            _add_tileset(root, tileset, first, file)
        gids[layer, square] = firsts[tileset][0] + tile_id
    used = [layer for layer in LAYERS if any(layer == name for name, _ in gids)]
    for number, layer in enumerate(used, 1):
        lines = (
            ",".join(str(gids.get((layer, (x, y)), 0)) for x in range(grid.width))
            for y in range(grid.height)
        )
        data = add(add(root, "layer", id=number, name=layer, **size), "data", encoding="csv")
        data.text = "\n" + ",\n".join(lines) + "\n"
    group = add(root, "objectgroup", id=len(used) + 1, name="starts and items")
    for start in sketch.starts:
        fighter = {"fighter": start.fighter} if start.fighter else {}
        add_properties(
            _add_marker(group, "start", start.side, start.at), side=start.side, **fighter
        )
    for item in sketch.items:
        add_properties(_add_marker(group, "item", item.item, item.at), item=item.item)
    if sketch.edge:
        lines_layer = add(root, "objectgroup", id=len(used) + 2, name="edges")
        for number, edge in enumerate(sketch.edge, len(group) + 1):
            _add_edge(lines_layer, number, edge)
    layers, objects = len(used) + 1 + bool(sketch.edge), len(group) + len(sketch.edge)
    root.attrib.update(nextlayerid=str(layers + 1), nextobjectid=str(objects + 1))
    write_xml(root, file)


def _add_tileset(root: Element, name: str, first: int, file: Path) -> None:
    source = MAPS / "tilesets" / f"{name}.tsx"
    add(root, "tileset", firstgid=first, source=path_from(file.resolve().parent, source))


def _add_edge(layer: Element, number: int, edge: Edge) -> None:
    (left, top), *_ = points = [(x * TILE_PX, y * TILE_PX) for x, y in edge.line]
    drawn = add(layer, "object", id=number, type=edge.kind, x=f"{left:g}", y=f"{top:g}")
    if edge.open:
        add(add(drawn, "properties"), "property", name="open", type="bool", value="true")
    add(drawn, "polyline", points=" ".join(f"{x - left:g},{y - top:g}" for x, y in points))


def _add_marker(group: Element, kind: str, name: str, square: Square) -> Element:
    x, y = (coordinate * TILE_PX + TILE_PX // 2 for coordinate in square)
    marker = add(group, "object", id=len(group) + 1, name=name, type=kind, x=x, y=y)
    add(marker, "point")
    return marker


@click.command(help="Turn a TOML sketch into a Tiled map. See this module's docstring.")
@click.argument("sketch", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(sketch: Path, out: Path) -> None:
    try:
        write_map(msgspec.toml.decode(sketch.read_bytes(), type=Sketch), out)
    except (msgspec.DecodeError, OSError) as error:
        raise click.ClickException(f"{sketch}: {error}") from error


if __name__ == "__main__":
    main()
