"""Squares, terrain and the grid that they make."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from msgspec import Struct

Square = tuple[int, int]
"""`(x, y)` from the top left."""


class Terrain(StrEnum):
    """Each value is the terrain's character in a text grid."""

    OPEN = "."
    DIFFICULT = ":"
    WATER = "~"
    BRUSH = "*"
    BARRIER = "="
    WALL = "#"
    CHASM = "_"
    FIRE = "^"

    @property
    def word(self) -> str:
        return self.name.lower()


_BY_CHARACTER = {terrain.value: terrain for terrain in Terrain}


class Grid(Struct, frozen=True, cache_hash=True):
    """Rows of terrain characters, all of one length."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])

    def at(self, square: Square) -> Terrain | None:
        """The terrain there, or None off the map."""
        x, y = square
        rows = self.rows
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            return _BY_CHARACTER[rows[y][x]]
        return None

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def painted(self, squares: Iterable[Square], terrain: Terrain) -> "Grid":
        rows = [list(row) for row in self.rows]
        for x, y in squares:
            rows[y][x] = terrain
        return Grid(tuple("".join(row) for row in rows))
