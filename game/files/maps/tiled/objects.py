"""Objects, with all that they inherit from templates and tiles."""

from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.io.error_location import located, quoted
from game.files.maps.tiled.attributes import (
    boolean,
    class_of,
    fraction,
    integer,
    number,
    properties,
    to_number,
)
from game.files.maps.tiled.documents import Documents
from game.files.maps.tiled.terrain_names import terrain_from
from game.files.maps.tiled.tilesets import WITHOUT_FLAGS, TileIds, Tilesets, TilesetTile
from game.files.maps.values import Flips, MapPoint
from game.model.message import BadInput, Message, message
from game.model.terrain import Terrain

_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
_INHERITED = ("name", "width", "height", "rotation", "visible", "opacity", "gid")
_GAME_PROPERTIES = ("terrain", "level", "open", "side", "fighter", "item")


class MapObject(Struct, frozen=True, kw_only=True):
    place: Message
    name: str
    kind: str
    properties: dict[str, str]
    terrain: Terrain | None
    shape: str
    position: MapPoint
    rotation: float
    corners: tuple[MapPoint, ...]
    """From `position`, before rotation. A box's go clockwise from its top left."""
    size: MapPoint
    tile: TilesetTile | None
    flips: Flips
    opacity: float


class _Template(Struct, frozen=True):
    attributes: dict[str, str] = {}
    kind: str = ""
    properties: dict[str, str] = {}
    shape: Element | None = None
    tile_ids: TileIds = TileIds({})


class Objects:
    """Reads the objects of the map in `file`."""

    def __init__(
        self, file: Path, tile_ids: TileIds, documents: Documents, tilesets: Tilesets
    ) -> None:
        self._file = file
        self._tile_ids = tile_ids
        self._documents = documents
        self._tilesets = tilesets
        self._templates: dict[Path, _Template] = {}

    def read(self, node: Element, layer: str) -> MapObject:
        label = quoted(node.get("id") or node.get("name", "?"))
        place = message("tiled.at.object", layer=layer, id=label)
        with located(self._file, place):
            return self._merged(node, self._template(node.get("template")), place)

    def collision_shapes(self, tile: TilesetTile) -> list[MapObject]:
        """In the pixels of its image. They are another game's, so a damaged one is passed over."""
        self._documents.budget.spend("objects", len(tile.collision_shapes))
        shapes = []
        for node in tile.collision_shapes:
            with suppress(BadInput):
                shapes.append(self._merged(node, _Template(), message("tiled.at.map")))
        return shapes

    def _merged(self, own: Element, template: _Template, place: Message) -> MapObject:
        node = Element(own.tag, template.attributes | own.attrib)
        global_id = integer(node, "gid", 0, most=2**32 - 1)
        tile_ids = self._tile_ids if own.get("gid") else template.tile_ids
        tile = tile_ids.tile(global_id) if global_id & WITHOUT_FLAGS else None
        shape = _shape(own)
        shape = template.shape if shape is None else shape
        kind = class_of(own) or template.kind
        custom = template.properties | properties(own)
        size = (number(node, "width"), number(node, "height"))
        if tile:
            size = (size[0] or tile.size[0], size[1] or tile.size[1])
        return MapObject(
            place=place,
            name=node.get("name", "").strip(),
            kind=kind or (tile.kind if tile else ""),
            properties=_game_properties(tile.properties if tile else {}) | _game_properties(custom),
            terrain=terrain_from(custom, kind) or (tile.terrain if tile else None),
            shape="rectangle" if tile or shape is None else shape.tag,
            position=(number(node, "x"), number(node, "y")),
            rotation=number(node, "rotation"),
            corners=_box(size, tile.layout.anchor) if tile else self._corners(shape, size),
            size=size,
            tile=tile,
            flips=Flips(*(bool(global_id >> bit & 1) for bit in (31, 30, 29))),
            opacity=fraction(node, "opacity") * boolean(node, "visible", True),
        )

    def _corners(self, shape: Element | None, size: MapPoint) -> tuple[MapPoint, ...]:
        if shape is None or shape.tag not in ("point", "polygon", "polyline"):
            return _box(size, (0, 0))
        text = shape.get("points", "")
        self._documents.budget.spend("corners", max(text.count(","), len(text) // 50))
        pairs = (pair.partition(",") for pair in text.split())
        corners = tuple((to_number(x, "points"), to_number(y, "points")) for x, _, y in pairs)
        return corners or ((0, 0),)

    def _template(self, reference: str | None) -> _Template:
        if not reference:
            return _Template()
        path = self._documents.linked(reference, self._file, "template")
        if path not in self._templates:
            with located(path):
                self._templates[path] = self._read_template(path)
        return self._templates[path]

    def _read_template(self, path: Path) -> _Template:
        root = self._documents.read(path, "template")
        node = root.find("object")
        if node is None:
            raise BadInput(message("tiled.lacks", element=root.tag, key="object"))
        if further := node.get("template"):
            raise BadInput(message("tiled.nested_template", source=quoted(further)))
        template = _Template(
            {key: node.attrib[key] for key in _INHERITED if key in node.attrib},
            class_of(node),
            _game_properties(properties(node)),
            _shape(node),
            self._tilesets.of(root, path),
        )
        # Read once by itself, so that an error in it names its own file.
        self._merged(Element("object"), template, message("tiled.at.object", layer="", id=""))
        return template


def _game_properties(custom: dict[str, str]) -> dict[str, str]:
    return {key: custom[key] for key in _GAME_PROPERTIES if key in custom}


def _shape(node: Element) -> Element | None:
    return next((child for child in node if child.tag in _SHAPES), None)


def _box(size: MapPoint, anchor: MapPoint) -> tuple[MapPoint, ...]:
    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    return tuple(((x - anchor[0]) * size[0], (y - anchor[1]) * size[1]) for x, y in corners)
