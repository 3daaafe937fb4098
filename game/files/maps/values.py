"""A map once it has been read, as frozen values. Lengths are in the map's pixels."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.model.grid import Grid, Square
from game.model.limits import IMAGE_SIDE
from game.model.message import Message

Colour = tuple[int, int, int, int]
MapPoint = tuple[float, float]
MapFormat = Literal["tiled", "picture", "universal_vtt", "foundry"]

SMALLEST_SQUARE = 4
SquarePixels = Annotated[float, Meta(ge=SMALLEST_SQUARE, le=IMAGE_SIDE)]
_Shift = Annotated[float, Meta(ge=-IMAGE_SIDE, le=IMAGE_SIDE)]
OffsetPixels = tuple[_Shift, _Shift]

WHITE: Colour = (255, 255, 255, 255)


class MapImage(Struct, frozen=True):
    source: Path | bytes
    """A file, or the contents of one that was embedded."""
    format: str
    size: tuple[int, int]
    colour_key: Colour | None = None

    @property
    def whole(self) -> "SpriteFrame":
        return SpriteFrame(self, (0, 0, *self.size))


class SpriteFrame(Struct, frozen=True):
    image: MapImage
    area: tuple[int, int, int, int]
    duration_ms: int = 0


class Flips(Struct, frozen=True):
    """The diagonal flip comes first."""

    across: bool = False
    down: bool = False
    diagonal: bool = False


NO_FLIPS = Flips()


class Sprite(Struct, frozen=True, cache_hash=True):
    """An image that is flipped, stretched to `size`, and turned clockwise about its centre."""

    frames: tuple[SpriteFrame, ...]
    """Several if it is animated; none if its image is missing."""
    centre: MapPoint
    size: MapPoint
    flips: Flips = NO_FLIPS
    rotation: float = 0

    @property
    def animated(self) -> bool:
        return len(self.frames) > 1 and any(frame.duration_ms for frame in self.frames)


class MapLayer(Struct, frozen=True, kw_only=True):
    """A visible layer: a grid of tiles, or free sprites."""

    offset: MapPoint
    tint: Colour
    """Multiplies each pixel. Its alpha includes the layer's opacity."""
    mode: str = "normal"
    """How it blends with what lies below, by Tiled's name."""
    cells: tuple[tuple[int, ...], ...] = ()
    """Rows of indexes into `MapPicture.tiles`; 0 is no tile."""
    tiles_used: tuple[int, ...] = ()
    sprites: tuple[Sprite, ...] = ()
    repeat: tuple[bool, bool] = (False, False)
    """Whether the sprite of an image layer repeats across and down."""


class MapPicture(Struct, frozen=True, kw_only=True):
    squares: tuple[int, int]
    tile_size: tuple[int, int]
    tiles: tuple[Sprite, ...]
    """Each is placed from the top left of its cell."""
    layers: tuple[MapLayer, ...]
    """From the bottom up."""
    leftwards: bool = False
    upwards: bool = False
    background: Colour | None = None
    lacks_backdrop: bool = False
    """Whether the image of a visible image layer is missing."""
    smooth: bool = False
    """Whether it is a painting, which is never scaled pixel by pixel."""

    def sprites(self) -> Iterator[Sprite]:
        """All that is drawn, each tile once for each layer that uses it."""
        for layer in self.layers:
            yield from (self.tiles[index] for index in layer.tiles_used)
            yield from layer.sprites


class Alignment(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the grid lies on a bare picture."""

    square: SquarePixels
    offset: OffsetPixels = (0, 0)
    """The top left corner of square [0, 0]."""


class Start(Struct, frozen=True):
    side: str
    at: Square
    fighter: str | None = None


class LooseItem(Struct, frozen=True):
    item: str
    at: Square


class GameMap(Struct, frozen=True, kw_only=True):
    """What every format of map is read into."""

    name: str
    format: MapFormat
    alignment: Alignment | None = None
    """That of a bare picture, if it was given one."""
    setting: str | None = None
    """The theme in which the game paints terrain that has no picture."""
    grid: Grid
    starts: tuple[Start, ...] = ()
    items: tuple[LooseItem, ...] = ()
    warnings: tuple[Message, ...]
    picture: MapPicture
    sources: tuple[Path, ...]
    """Every file that was read, and every image that was looked for."""
    marked_walls: frozenset[Square] = frozenset()
    """The walls that come from collision marks, which give way under whatever is put there."""
    collision_marks: tuple[Message, ...] = ()
    """Each mark that made some."""
    void: frozenset[Square] = frozenset()
    """The squares with no tile, where nobody is placed who has a choice."""
