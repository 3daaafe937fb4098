"""A map in one plain form: finite, with no groups, templates or packed data."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.io.error_location import located, quoted
from game.files.maps.tiled.attributes import (
    boolean,
    choice,
    class_of,
    colour,
    folded,
    fraction,
    integer,
    number,
    properties,
)
from game.files.maps.tiled.budget import GROUP_DEPTH, TILE_SIDE, check_map_size
from game.files.maps.tiled.cells import CellRect, LayerChunk, bounding_box, read_chunks
from game.files.maps.tiled.documents import Documents
from game.files.maps.tiled.images import Images
from game.files.maps.tiled.objects import MapObject, Objects
from game.files.maps.tiled.terrain_names import edge_from, terrain_from
from game.files.maps.tiled.tilesets import TileIds, Tilesets
from game.files.maps.values import WHITE, Colour, MapImage, MapPoint
from game.model.edges import EdgeKind
from game.model.message import BadInput, Message, message
from game.model.terrain import Terrain

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")


class LayerLabel(Struct, frozen=True):
    """What one layer or group says of itself."""

    name: str
    properties: dict[str, str]


class LayerAttributes(Struct, frozen=True):
    """What a layer has of its own and from its groups."""

    terrain: Terrain | None = None
    offset: MapPoint = (0, 0)
    tint: tuple[float, ...] = (1, 1, 1, 1)
    """Red, green, blue and alpha. A hidden layer has no alpha."""
    mode: str = "normal"
    edge: EdgeKind | None = None
    labels: tuple[LayerLabel, ...] = ()
    """Its own, and then those of its groups, outwards."""


class FlatLayer(Struct, frozen=True):
    place: Message
    inherited: LayerAttributes
    chunks: list[LayerChunk] = []
    objects: list[MapObject] = []
    top_down: bool = True
    image: MapImage | None = None
    lacks_image: bool = False
    repeat: tuple[bool, bool] = (False, False)


class FlatMap(Struct, frozen=True, kw_only=True):
    box: CellRect
    tile_size: tuple[int, int]
    render_order: str
    background: Colour | None
    properties: dict[str, str]
    tile_ids: TileIds
    objects: Objects
    layers: list[FlatLayer]
    warnings: list[Message]

    def from_corner(self, point: MapPoint) -> MapPoint:
        """A point in Tiled's pixels, from the top left of square [0, 0] instead."""
        return (
            point[0] - self.box.left * self.tile_size[0],
            point[1] - self.box.top * self.tile_size[1],
        )


def normalise(file: Path, documents: Documents) -> FlatMap:
    root = documents.read(file, "map")
    with located(file, message("tiled.at.map")):
        orientation = folded(root.get("orientation", "orthogonal"))
        if orientation != "orthogonal":
            raise BadInput(message("tiled.orientation", orientation=quoted(orientation)))
        width, height = (
            integer(root, key, None, 1, TILE_SIDE) for key in ("tilewidth", "tileheight")
        )
        infinite = boolean(root, "infinite")
        box = None if infinite else _declared_box(root)
        images = Images(documents)
        tilesets = Tilesets(documents, images)
        tile_ids = tilesets.of(root, file)
        objects = Objects(file, tile_ids, documents, tilesets)
        layers = list(_Flattener(file, infinite, documents, images, objects).layers(root))
        chunks = (chunk for layer in layers for chunk in layer.chunks)
        return FlatMap(
            box=box or bounding_box(chunks) or _declared_box(root),
            tile_size=(width, height),
            render_order=choice(root, "renderorder", _RENDER_ORDERS),
            background=colour(root, "backgroundcolor"),
            properties=properties(root),
            tile_ids=tile_ids,
            objects=objects,
            layers=layers,
            warnings=images.warnings,
        )


def _declared_box(root: Element) -> CellRect:
    width, height = (integer(root, key, least=1, most=2**63) for key in ("width", "height"))
    check_map_size(width, height)
    return CellRect(0, 0, width, height)


class _Flattener(Struct):
    file: Path
    infinite: bool
    documents: Documents
    images: Images
    objects: Objects

    def layers(self, group: Element, outer: LayerAttributes | None = None) -> Iterator[FlatLayer]:
        for node in group:
            if node.tag in _LAYER_TAGS:
                name = quoted(node.get("name", ""))
                place = message("tiled.at.layer", name=name)
                with located(self.file, place):
                    self.documents.budget.spend("layers")
                    inherited = _inherit(node, outer or LayerAttributes())
                    if node.tag == "group":
                        yield from self.layers(node, inherited)
                    else:
                        yield self._layer(node, name, place, inherited)

    def _layer(
        self, node: Element, name: str, place: Message, inherited: LayerAttributes
    ) -> FlatLayer:
        if node.tag == "layer":
            chunks = read_chunks(node, self.infinite, self.documents.budget)
            return FlatLayer(place, inherited, chunks=chunks)
        if node.tag == "objectgroup":
            listed = node.findall("object")
            self.documents.budget.spend("objects", len(listed))
            objects = [self.objects.read(each, name) for each in listed]
            top_down = choice(node, "draworder", ("topdown", "index")) == "topdown"
            return FlatLayer(place, inherited, objects=objects, top_down=top_down)
        repeat = (boolean(node, "repeatx"), boolean(node, "repeaty"))
        image = self.images.of(node, self.file)
        missing = not image and any(each.get("source") for each in node.iterfind("image"))
        return FlatLayer(place, inherited, image=image, lacks_image=missing, repeat=repeat)


def _inherit(node: Element, outer: LayerAttributes) -> LayerAttributes:
    if len(outer.labels) > GROUP_DEPTH:
        raise BadInput(message("tiled.limit.depth", limit=GROUP_DEPTH))
    x, y = number(node, "offsetx"), number(node, "offsety")
    if node.tag == "imagelayer" and "offsetx" not in node.attrib:  # before Tiled 0.15
        x, y = number(node, "x"), number(node, "y", y)
    tint = [part / 255 for part in colour(node, "tintcolor") or WHITE]
    tint[3] *= fraction(node, "opacity") * boolean(node, "visible", True)
    custom, name = properties(node), node.get("name", "")
    return LayerAttributes(
        terrain_from(custom, class_of(node), name) or outer.terrain,
        (outer.offset[0] + x, outer.offset[1] + y),
        tuple(own * group for own, group in zip(tint, outer.tint, strict=True)),
        folded(node.get("mode", "")) or outer.mode,
        edge_from(custom, class_of(node), name, otherwise=outer.edge),
        (LayerLabel(name, custom), *outer.labels),
    )
