"""What a map looks like: where each tile, tile object and image is drawn."""

import math
from collections import Counter
from itertools import chain, groupby

from game.files.maps.tiled.parse import ParsedLayer, ParsedMap, PlacedObject
from game.files.maps.tiled.tilesets import TilesetTile
from game.files.maps.values import (
    Colour,
    Flips,
    MapLayer,
    MapPicture,
    MapPoint,
    Sprite,
)

LEVEL_MARK = "level_mark"
"""The class of the tiles that show a level in Tiled. The board has its own way to."""
_NO_TILE = Sprite((), (0, 0), (0, 0))


def build_picture(parsed: ParsedMap) -> MapPicture:
    flat = parsed.flat
    return MapPicture(
        squares=(flat.box.width, flat.box.height),
        tile_size=flat.tile_size,
        tiles=(_NO_TILE, *(_cell_sprite(*used, flat.tile_size) for used in parsed.tiles)),
        layers=tuple(
            drawn
            for layer in parsed.layers
            for drawn in _layers(layer, parsed)
            if drawn.tint[3] and (drawn.tiles_used or drawn.sprites)
        ),
        leftwards=flat.render_order.startswith("left"),
        upwards=flat.render_order.endswith("up"),
        background=flat.background if flat.background and flat.background[3] else None,
        lacks_backdrop=any(layer.lacks_image and layer.inherited.tint[3] for layer in flat.layers),
    )


def squares_drawn(drawn: MapPicture) -> int:
    """The work of drawing it all: a sprite counts once for each square that it spreads over."""

    def spread(sprite: Sprite) -> int:
        size = (max(sprite.size),) * 2 if sprite.rotation else sprite.size
        sides = zip(size, drawn.tile_size, drawn.squares, strict=True)
        return math.prod(min(math.ceil(side / cell), most) for side, cell, most in sides)

    total = sum(len(sprite.frames) for sprite in drawn.sprites())
    for layer in drawn.layers:
        uses = Counter(chain.from_iterable(layer.cells))
        total += sum(uses[index] * spread(drawn.tiles[index]) for index in layer.tiles_used)
        total += math.prod(drawn.squares) if any(layer.repeat) else sum(map(spread, layer.sprites))
    return total


def _layers(layer: ParsedLayer, parsed: ParsedMap) -> list[MapLayer]:
    """One layer, but for objects: each run of them with one opacity makes its own."""
    flat = layer.flat
    offset, mode = flat.inherited.offset, flat.inherited.mode

    def tint(opacity: float = 1) -> Colour:
        red, green, blue, alpha = (part * 255 for part in flat.inherited.tint)
        return round(red), round(green), round(blue), round(alpha * opacity)

    if layer.cells:
        indexes = sorted(set().union(*layer.cells) - {0})
        used = tuple(index for index in indexes if parsed.tiles[index - 1][0].kind != LEVEL_MARK)
        return [MapLayer(offset=offset, tint=tint(), mode=mode, cells=layer.cells, tiles_used=used)]
    if flat.image:
        width, height = flat.image.size
        sprite = Sprite((flat.image.whole,), (width / 2, height / 2), (width, height))
        corner = parsed.flat.from_corner(offset)
        return [
            MapLayer(offset=corner, tint=tint(), mode=mode, sprites=(sprite,), repeat=flat.repeat)
        ]
    shown = [
        (each, each.map_object.tile)
        for each in layer.objects
        if each.map_object.tile
        and each.map_object.opacity
        and each.map_object.tile.kind != LEVEL_MARK
    ]
    if flat.top_down:
        shown.sort(key=lambda pair: pair[0].map_object.position[1])
    return [
        MapLayer(
            offset=(0, 0),
            tint=tint(opacity),
            mode=mode,
            sprites=tuple(_object_sprite(*pair) for pair in run),
        )
        for opacity, run in groupby(shown, lambda pair: pair[0].map_object.opacity)
    ]


def _fitted(tile: TilesetTile, flips: Flips, box: MapPoint) -> tuple[MapPoint, MapPoint]:
    """The size at which a tile is drawn in a box, and how far it is from the box's centre."""
    width, height = max(tile.size[0], 1), max(tile.size[1], 1)
    across, down = box[0] / width, box[1] / height
    if tile.layout.keeps_aspect:
        across = down = min(across, down)
    size = abs(width * across), abs(height * down)
    x, y = tile.layout.offset[0] * across, tile.layout.offset[1] * down
    if not flips.diagonal:
        return size, (x, y)
    # A tile laid on its side keeps its bottom left corner.
    slide = (box[1] - box[0]) / 2
    return size[::-1], (x + slide, y + slide)


def _cell_sprite(tile: TilesetTile, flips: Flips, cell: tuple[int, int]) -> Sprite:
    box = cell if tile.layout.fills_cell else tile.size
    size, (x, y) = _fitted(tile, flips, box)
    return Sprite(tile.frames, (box[0] / 2 + x, cell[1] - box[1] / 2 + y), size, flips)


def _object_sprite(shape: PlacedObject, tile: TilesetTile) -> Sprite:
    map_object = shape.map_object
    size, (x, y) = _fitted(tile, map_object.flips, map_object.size)
    cos, sin = (
        math.cos(math.radians(map_object.rotation)),
        math.sin(math.radians(map_object.rotation)),
    )
    centre = shape.centre[0] + x * cos - y * sin, shape.centre[1] + x * sin + y * cos
    # A negative size mirrors.
    across, down = (
        map_object.flips.across ^ (map_object.size[0] < 0),
        map_object.flips.down ^ (map_object.size[1] < 0),
    )
    flips = Flips(across, down, map_object.flips.diagonal)
    return Sprite(tile.frames, centre, size, flips, map_object.rotation % 360)
