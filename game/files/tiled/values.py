"""What a map means and what it looks like, as frozen values. Lengths are in the map's pixels."""

from pathlib import Path

from msgspec import Struct

from game.model.grid import Grid, Square
from game.model.message import Message

Colour = tuple[int, int, int, int]
Point = tuple[float, float]

WHITE: Colour = (255, 255, 255, 255)


class Image(Struct, frozen=True):
    source: Path | bytes
    """A file, or the contents of one that was embedded."""
    format: str
    size: tuple[int, int]
    colour_key: Colour | None = None


class Frame(Struct, frozen=True):
    image: Image
    area: tuple[int, int, int, int]
    duration_ms: int = 0


class Flips(Struct, frozen=True):
    """The diagonal flip comes first."""

    across: bool = False
    down: bool = False
    diagonal: bool = False


class Sprite(Struct, frozen=True, cache_hash=True):
    """An image that is flipped, stretched to `size`, and turned clockwise about its centre."""

    frames: tuple[Frame, ...]
    """Several if it is animated; none if its image is missing."""
    centre: Point
    size: Point
    flips: Flips = Flips()
    rotation: float = 0


class Layer(Struct, frozen=True, kw_only=True):
    """A visible layer: a grid of tiles, or free sprites."""

    offset: Point
    tint: Colour
    """Multiplies each pixel. Its alpha includes the layer's opacity."""
    cells: tuple[tuple[int, ...], ...] = ()
    """Rows of indexes into `Picture.tiles`; 0 is no tile."""
    sprites: tuple[Sprite, ...] = ()
    repeat: tuple[bool, bool] = (False, False)
    """Whether the sprite of an image layer repeats across and down."""


class Picture(Struct, frozen=True, kw_only=True):
    squares: tuple[int, int]
    tile_size: tuple[int, int]
    tiles: tuple[Sprite, ...]
    """Each is placed from the top left of its cell."""
    layers: tuple[Layer, ...]
    """From the bottom up."""
    leftwards: bool = False
    upwards: bool = False
    background: Colour | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.squares[0] * self.tile_size[0], self.squares[1] * self.tile_size[1]


class Start(Struct, frozen=True):
    side: str
    at: Square
    fighter: str | None = None


class LooseItem(Struct, frozen=True):
    item: str
    at: Square


class TiledMap(Struct, frozen=True, kw_only=True):
    name: str
    setting: str | None
    """The theme in which the game paints terrain that has no picture."""
    grid: Grid
    starts: tuple[Start, ...]
    items: tuple[LooseItem, ...]
    warnings: tuple[Message, ...]
    picture: Picture
    sources: tuple[Path, ...]
    """Every file that was read, and every image that was looked for."""
