"""Writes maps/tilesets: `python -m tools.make_tilesets`."""

from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import pygame
from pygame import Surface

from game.files.maps.map_setting import LEVEL_TILESET, TOWN_TILESET
from game.files.maps.tiled.picture import LEVEL_MARK
from game.model.limits import TOP_LEVEL
from game.resources import MAPS
from game.ui.art import tiles
from game.ui.art.tiles import COLUMNS, TILE_ID, TILE_PX, TILES, Tile
from tools.tiles import areas, crossings, decorations, objects, town, walls
from tools.tiles.ground import ground
from tools.tiles.levels import draw_level
from tools.tiles.palettes import PALETTES, Palette

_DRAW: dict[str, Callable[[Tile, Palette], Surface]] = {
    "ground": ground,
    "path": areas.path,
    "difficult": areas.difficult,
    "water": areas.water,
    "chasm": areas.chasm,
    "wall": walls.wall,
    "firelight": areas.firelight,
    "shade": walls.shade,
    "brush": objects.brush,
    "rubble": objects.rubble,
    "barrier": crossings.barrier,
    "bridge_across": crossings.bridge,
    "bridge_down": crossings.bridge,
    "fire": objects.fire,
    "ripple": objects.ripple,
    "litter": decorations.litter,
    "bloom": decorations.bloom,
    "coping": decorations.coping,
    "depths": decorations.depths,
    "flotsam": decorations.flotsam,
    "sconce": decorations.sconce,
    "emblem": decorations.emblem,
}
_DRAW_TOWN = {"clay": town.clay, "slate": town.slate, "chimney": town.chimney, "bed": town.bed}
_TOWN_TERRAIN = {"chimney": "wall", "bed": "barrier"}
TOWN_VARIANTS = 4
TOWN_TILES = tuple(
    Tile(family, 0, variant) for family in _DRAW_TOWN for variant in range(TOWN_VARIANTS)
)
_LEVELS = range(TOP_LEVEL + 1)
_SHEET_SIZE = COLUMNS * TILE_PX, -(-len(TILES) // COLUMNS) * TILE_PX


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(parent: Element, **values: str) -> None:
    properties = add(parent, "properties")
    for name, value in values.items():
        add(properties, "property", name=name, value=value)


def write_xml(root: Element, file: Path) -> None:
    indent(root, " ")
    with file.open("wb") as stream:
        ElementTree(root).write(stream, encoding="UTF-8", xml_declaration=True)
        stream.write(b"\n")


def sheet(palette: Palette) -> Surface:
    picture = Surface(_SHEET_SIZE, pygame.SRCALPHA)
    for index, tile in enumerate(TILES):
        row, column = divmod(index, COLUMNS)
        picture.blit(_DRAW[tile.family](tile, palette), (column * TILE_PX, row * TILE_PX))
    return picture


def write_png(picture: Surface, file: Path) -> None:
    """Rounding each channel to a multiple of four is not seen, and saves a quarter of the file."""
    rounded = bytes(min(255, (value + 2) // 4 * 4) for value in range(256))
    pixels = pygame.image.tobytes(picture, "RGBA").translate(rounded)
    pygame.image.save(pygame.image.frombytes(pixels, picture.size, "RGBA"), file)


def tileset(setting: str) -> Element:
    root = Element("tileset", version="1.10", name=setting)
    sizes = {
        "tilewidth": TILE_PX,
        "tileheight": TILE_PX,
        "tilecount": len(TILES),
        "columns": COLUMNS,
    }
    root.attrib.update({key: str(value) for key, value in sizes.items()})
    add(root, "image", source=f"{setting}.png", width=_SHEET_SIZE[0], height=_SHEET_SIZE[1])
    for index, tile in enumerate(TILES):
        terrain = tiles.TERRAIN_OF.get(tile.family)
        animated = tile.family in tiles.ANIMATED and tile.frame == 0
        if not (terrain or animated):
            continue
        entry = add(root, "tile", id=index, **{"type": terrain.word} if terrain else {})
        if animated:
            animation = add(entry, "animation")
            for frame in range(tiles.FRAMES):
                add(animation, "frame", tileid=index + frame, duration=tiles.FRAME_MS)
    brushes = add(root, "wangsets")
    for family in (*tiles.AREAS, "barrier"):
        _add_brush(brushes, family)
    return root


def _add_brush(brushes: Element, family: str) -> None:
    """A terrain set, with which Tiled chooses the edges as one paints."""
    kind = "mixed" if family in tiles.AREAS else "edge"
    icon = TILE_ID[Tile(family)]
    brush = add(brushes, "wangset", name=family, type=kind, tile=icon)
    add(brush, "wangcolor", name=family, color="#e8b84a", tile=icon, probability=1)
    for tile in TILES:
        if tile.family == family and tile.mask:
            corners = ",".join(str(tile.mask >> bit & 1) for bit in range(8))
            add(brush, "wangtile", tileid=TILE_ID[tile], wangid=corners)


def level_sheet() -> Surface:
    picture = Surface((len(_LEVELS) * TILE_PX, TILE_PX), pygame.SRCALPHA)
    for level in _LEVELS:
        draw_level(picture, level)
    return picture


def level_tileset() -> Element:
    """It serves every setting. A tile's id is its level."""
    root = _one_row(LEVEL_TILESET, len(_LEVELS))
    for level in _LEVELS:
        properties = add(add(root, "tile", id=level, type=LEVEL_MARK), "properties")
        add(properties, "property", name="level", type="int", value=level)
    return root


def town_sheet() -> Surface:
    picture = Surface((len(TOWN_TILES) * TILE_PX, TILE_PX), pygame.SRCALPHA)
    for index, tile in enumerate(TOWN_TILES):
        picture.blit(_DRAW_TOWN[tile.family](tile.variant), (index * TILE_PX, 0))
    return picture


def town_tileset() -> Element:
    root = _one_row(TOWN_TILESET, len(TOWN_TILES))
    for index, tile in enumerate(TOWN_TILES):
        add(root, "tile", id=index, type=_TOWN_TERRAIN.get(tile.family, "open"))
    return root


def _one_row(name: str, count: int) -> Element:
    sizes = {"tilewidth": TILE_PX, "tileheight": TILE_PX, "tilecount": count, "columns": count}
    root = add(Element("file"), "tileset", version="1.10", name=name, **sizes)
    add(root, "image", source=f"{name}.png", width=count * TILE_PX, height=TILE_PX)
    return root


def main() -> None:
    folder = MAPS / "tilesets"
    write_png(town_sheet(), folder / f"{TOWN_TILESET}.png")
    write_xml(town_tileset(), folder / f"{TOWN_TILESET}.tsx")
    write_png(level_sheet(), folder / f"{LEVEL_TILESET}.png")
    write_xml(level_tileset(), folder / f"{LEVEL_TILESET}.tsx")
    for palette in PALETTES:
        write_png(sheet(palette), folder / f"{palette.setting}.png")
        write_xml(tileset(palette.setting), folder / f"{palette.setting}.tsx")


if __name__ == "__main__":
    main()
