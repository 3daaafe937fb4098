"""Squares, and the grid of terrain that they make."""

from collections.abc import Hashable, Iterable, Iterator

from msgspec import Struct

from game.model.terrain import OFF_MAP, TERRAIN_KINDS, Terrain, TerrainKind

Square = tuple[int, int]
"""`(x, y)` from the top left."""


_BY_CHARACTER = {terrain.value: terrain for terrain in Terrain}
# Plain strings are quicker keys than the members of an enum.
_KINDS = {str(terrain): kind for terrain, kind in TERRAIN_KINDS.items()}


class Grid(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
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

    def kind_at(self, square: Square) -> TerrainKind:
        """Off the map is a kind too."""
        x, y = square
        rows = self.rows
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            return _KINDS[rows[y][x]]
        return OFF_MAP

    def surroundings(self, square: Square) -> Hashable:
        """Squares with equal surroundings have the same steps into them."""
        x, y = square
        left = x - 1 if x else 0
        rows = self.rows[y - 1 if y else 0 : y + 2]
        return not x, not y, *[row[left : x + 2] for row in rows]

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def painted(self, squares: Iterable[Square], terrain: Terrain) -> "Grid":
        touched: dict[int, list[str]] = {}
        for x, y in squares:
            if y not in touched:
                touched[y] = list(self.rows[y])
            touched[y][x] = terrain
        rows = enumerate(self.rows)
        return Grid(tuple("".join(touched[y]) if y in touched else row for y, row in rows))
