"""Tilesets, and the tile that a global tile id stands for."""

from bisect import bisect_right
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from game.files.io.error_location import located, quoted
from game.files.maps.tiled.attributes import choice, class_of, integer, number, properties
from game.files.maps.tiled.documents import Documents
from game.files.maps.tiled.images import Images
from game.files.maps.tiled.terrain_names import terrain_from
from game.files.maps.values import MapPoint, SpriteFrame
from game.model.limits import IMAGE_SIDE
from game.model.message import BadInput, Message, message
from game.model.terrain import Terrain

WITHOUT_FLAGS = (1 << 28) - 1

# Where an object's position lies in its tile, as fractions of the width and height.
_ANCHORS = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class TileLayout(Struct, frozen=True):
    """How the tiles of a tileset are put in place."""

    offset: MapPoint
    anchor: MapPoint
    fills_cell: bool
    keeps_aspect: bool


class TilesetTile(Struct, frozen=True):
    layout: TileLayout
    size: MapPoint
    frames: tuple[SpriteFrame, ...]
    kind: str = ""
    properties: dict[str, str] = {}
    terrain: Terrain | None = None
    place: Message | None = None
    collision_shapes: tuple[Element, ...] = ()
    """Left unread, since few maps need them."""


class Tileset:
    def __init__(self, node: Element, file: Path, images: Images) -> None:
        self._name = quoted(node.get("name", ""))
        with located(file, message("tiled.at.tileset", name=self._name)):
            self._layout = _layout(node)
            self._sheet = images.of(node, file)
            least = 0 if node.find("image") is None else 1
            self._width = integer(node, "tilewidth", None if least else 0, least, IMAGE_SIDE)
            self._height = integer(node, "tileheight", None if least else 0, least, IMAGE_SIDE)
            self._margin, self._spacing = integer(node, "margin", 0), integer(node, "spacing", 0)
            described = {integer(tile, "id"): tile for tile in node.iterfind("tile")}
        self._own_images: dict[int, SpriteFrame] = {}
        self._tiles: dict[int, TilesetTile] = {}
        # Animations may use any tile's image, so all the images come first.
        for step in (lambda i, tile: self._add_image(i, tile, file, images), self._describe):
            for index, tile in described.items():
                with located(file, self._place(index)):
                    step(index, tile)

    def tile(self, index: int) -> TilesetTile:
        if index in self._tiles:
            return self._tiles[index]
        still = self._static_frame(index)
        if still is None:
            return TilesetTile(self._layout, (self._width, self._height), ())
        return TilesetTile(self._layout, still.area[2:], (still,))

    def _place(self, index: int) -> Message:
        return message("tiled.at.tile", tileset=self._name, id=index)

    def _add_image(self, index: int, node: Element, file: Path, images: Images) -> None:
        if image := images.of(node, file):
            x, y = integer(node, "x", 0), integer(node, "y", 0)
            width = min(integer(node, "width", 0) or image.size[0], image.size[0] - x)
            height = min(integer(node, "height", 0) or image.size[1], image.size[1] - y)
            if width > 0 and height > 0:
                self._own_images[index] = SpriteFrame(image, (x, y, width, height))

    def _describe(self, index: int, node: Element) -> None:
        plain = self.tile(index)
        frames = tuple(
            replace(still, duration_ms=integer(frame, "duration", 0))
            for frame in node.iterfind("animation/frame")
            if (still := self._static_frame(integer(frame, "tileid")))
        )
        size = plain.size
        if not plain.frames and (image := node.find("image")) is not None:
            size = (number(image, "width", size[0]), number(image, "height", size[1]))
        custom, kind = properties(node), class_of(node)
        self._tiles[index] = TilesetTile(
            self._layout,
            size,
            frames or plain.frames,
            kind,
            custom,
            terrain_from(custom, kind),
            self._place(index),
            tuple(node.iterfind("objectgroup/object")),
        )

    def _static_frame(self, index: int) -> SpriteFrame | None:
        """The sheet is cut by its real size: the size in the tileset may be stale."""
        if index in self._own_images or self._sheet is None:
            return self._own_images.get(index)
        across, down = self._width + self._spacing, self._height + self._spacing
        columns = (self._sheet.size[0] - self._margin + self._spacing) // across
        rows = (self._sheet.size[1] - self._margin + self._spacing) // down
        if columns <= 0 or index >= columns * rows:
            return None
        row, column = divmod(index, columns)
        x, y = self._margin + column * across, self._margin + row * down
        return SpriteFrame(self._sheet, (x, y, self._width, self._height))


def _layout(node: Element) -> TileLayout:
    offset = node.find("tileoffset")
    return TileLayout(
        (0, 0) if offset is None else (number(offset, "x"), number(offset, "y")),
        _ANCHORS[choice(node, "objectalignment", list(_ANCHORS))],
        choice(node, "tilerendersize", ("tile", "grid")) == "grid",
        choice(node, "fillmode", ("stretch", "preserve-aspect-fit")) != "stretch",
    )


class TileIds:
    """The global tile ids of one map or template."""

    def __init__(self, by_first_id: dict[int, Tileset]) -> None:
        self._tilesets = by_first_id
        self._first_ids = sorted(by_first_id)

    def tile(self, global_id: int) -> TilesetTile:
        global_id &= WITHOUT_FLAGS
        position = bisect_right(self._first_ids, global_id)
        if not position:
            raise BadInput(message("tiled.no_such_tile", id=global_id))
        first = self._first_ids[position - 1]
        return self._tilesets[first].tile(global_id - first)


class Tilesets:
    """Reads each tileset file once, however often it is named."""

    def __init__(self, documents: Documents, images: Images) -> None:
        self._documents = documents
        self._images = images
        self._external: dict[Path, Tileset] = {}

    def of(self, owner: Element, file: Path) -> TileIds:
        listed = owner.iterfind("tileset")
        return TileIds({integer(n, "firstgid", least=1): self._tileset(n, file) for n in listed})

    def _tileset(self, node: Element, file: Path) -> Tileset:
        if not (source := node.get("source")):
            return self._built(node, file)
        if source.startswith((":/", "qrc:")):  # built into Tiled: the tiles of automapping rules
            return self._built(Element("tileset"), file)
        path = self._documents.linked(source, file, "tileset")
        if path not in self._external:
            root = self._documents.read(path, "tileset")
            if further := root.get("source"):
                raise BadInput(message("tiled.nested_tileset", source=quoted(further)), path)
            self._external[path] = self._built(root, path)
        return self._external[path]

    def _built(self, node: Element, file: Path) -> Tileset:
        self._documents.budget.spend("tiles", 1 + len(node))
        return Tileset(node, file, self._images)
