"""Squares, and the grid that they make: its terrain, its levels and the edges between them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.model.edges import Cut, Edge, EdgeKind, Point, Step, cuts_of, filled_squares
from game.model.terrain import OFF_MAP, TERRAIN_KINDS, Terrain, TerrainKind

Square = tuple[int, int]
"""`(x, y)` from the top left."""


_BY_CHARACTER = {terrain.value: terrain for terrain in Terrain}
# Plain strings are quicker keys than the members of an enum.
_KINDS = {str(terrain): kind for terrain, kind in TERRAIN_KINDS.items()}


class Grid(
    Struct, frozen=True, cache_hash=True, dict=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Rows of terrain characters, all of one length."""

    rows: tuple[str, ...]
    levels: tuple[str, ...] = ()
    """Rows of digits, or none if every square is on level 0."""
    edges: tuple[Edge, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, astuple(self)

    @property
    def is_plain(self) -> bool:
        """Whether it is flat and has no edges."""
        return not (self.levels or self.edges)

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

    def level_at(self, square: Square) -> int:
        return int(self.levels[square[1]][square[0]]) if self.levels else 0

    def rise(self, start: Square, end: Square) -> int:
        """How many levels one square of the map lies above another."""
        levels = self.levels
        return ord(levels[end[1]][end[0]]) - ord(levels[start[1]][start[0]]) if levels else 0

    @cached_property
    def cuts(self) -> dict[Step, Cut]:
        """Each step that an edge cuts, in both directions, whether or not its doors are open."""
        return cuts_of(tuple([edge.closed() for edge in self.edges]), self.width, self.height)

    def edge_between(self, start: Square, end: Square) -> EdgeKind | None:
        """What stands on a step. An open door is nothing."""
        cut = self.cuts.get((start, end))
        if cut is None or (cut.doors and all(self.edges[door].open for door in cut.doors)):
            return None
        return cut.kind

    def doors_between(self, start: Square, end: Square) -> tuple[int, ...]:
        """Their places among the edges, be they open or closed."""
        cut = self.cuts.get((start, end))
        return cut.doors if cut else ()

    def surroundings(self, square: Square) -> Hashable:
        """Squares with equal surroundings have the same steps into them."""
        x, y = square
        across, down = slice(x - 1 if x else 0, x + 2), slice(y - 1 if y else 0, y + 2)
        around = not x, not y, *[row[across] for row in (*self.rows[down], *self.levels[down])]
        if not self.edges:
            return around
        near = ((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        return *around, *[self.edge_between(each, square) for each in near]

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def painted(self, squares: Iterable[Square], terrain: Terrain) -> "Grid":
        return replace(self, rows=_written(self.rows, dict.fromkeys(squares, terrain)))

    def with_levels(self, levels: Iterable[str]) -> "Grid":
        levels = tuple(levels)
        return replace(self, levels=levels if any(row.strip("0") for row in levels) else ())

    def levelled(self, squares: Iterable[Square], level: int) -> "Grid":
        return self.with_levels(_written(self.level_rows(), dict.fromkeys(squares, str(level))))

    def level_rows(self) -> tuple[str, ...]:
        """Its levels in full, even if it is flat."""
        return self.levels or ("0" * self.width,) * self.height

    def with_edges(self, added: Iterable[Edge]) -> "Grid":
        """A wall or fence through the centre of a square fills that square."""
        added = tuple(added)
        doors = (edge for edge in self.edges if edge.kind == "door")
        filled = filled_squares((*doors, *added), self.width, self.height)
        # A fence does not lower a wall that is there.
        filled = {at: terrain for at, terrain in filled.items() if self.at(at) != Terrain.WALL}
        return Grid(_written(self.rows, filled), self.levels, (*self.edges, *added))

    def without_edges_on(self, line: tuple[Point, ...]) -> "Grid":
        """The squares that only they filled are open again."""
        kept = tuple(edge for edge in self.edges if edge.line != line)
        gone = (edge for edge in self.edges if edge.line == line)
        filled = filled_squares(gone, self.width, self.height)
        still = filled_squares(kept, self.width, self.height) if filled else {}
        freed = (at for at, terrain in filled.items() if self.at(at) == terrain and at not in still)
        return replace(self.painted(freed, Terrain.OPEN), edges=kept)

    def resized(self, width: int, height: int) -> "Grid":
        """The top left corner stays. New squares are open, on level 0."""

        def fitted(rows: tuple[str, ...], filler: str) -> tuple[str, ...]:
            return tuple(
                row[:width].ljust(width, filler) for row in (*rows, *[""] * height)[:height]
            )

        grid = Grid(fitted(self.rows, Terrain.OPEN), edges=self.edges)
        return grid.with_levels(fitted(self.levels, "0"))

    def with_doors(self, doors: tuple[int, ...], opened: bool) -> "Grid":
        """Some of its doors opened, or closed."""
        return _with_doors(self, doors, opened)

    @cached_property
    def with_doors_open(self) -> "Grid":
        closed = (n for n, edge in enumerate(self.edges) if edge.kind == "door" and not edge.open)
        return self.with_doors(tuple(closed), True)


def _written(rows: tuple[str, ...], characters: Mapping[Square, str]) -> tuple[str, ...]:
    touched: dict[int, list[str]] = {}
    for (x, y), character in characters.items():
        if y not in touched:
            touched[y] = list(rows[y])
        touched[y][x] = character
    return tuple("".join(touched[y]) if y in touched else row for y, row in enumerate(rows))


@lru_cache(maxsize=64)
def _with_doors(grid: Grid, doors: tuple[int, ...], opened: bool) -> Grid:
    edges = list(grid.edges)
    for door in doors:
        edges[door] = replace(edges[door], open=opened)
    return _shared(grid.rows, grid.levels, tuple(edges)) if doors else grid


@lru_cache(maxsize=32)
def _shared(rows: tuple[str, ...], levels: tuple[str, ...], edges: tuple[Edge, ...]) -> Grid:
    """Many caches are keyed by a grid, and an equal copy would be compared in full at each hit."""
    return Grid(rows, levels, edges)
