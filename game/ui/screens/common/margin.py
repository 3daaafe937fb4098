"""The thin walls that keep fighters out of the blank margin round a picture's rooms."""

from collections.abc import Iterator, Set
from itertools import groupby

from msgspec.structs import replace

from game.files.maps import GameMap
from game.model.edges import Edge, check_edges
from game.model.grid import Grid, Square
from game.ui.art.map_picture.blank_squares import blank_margin


class Margin:
    """That of one grid. Only a bare picture has any `walls`: other maps bring their own."""

    def __init__(self, shown: GameMap | None, grid: Grid) -> None:
        margin = blank_margin(shown.picture) if shown and shown.format == "picture" else None
        walls = dict.fromkeys(_walls_round(margin, grid) if margin else ())
        # Where some are left, the rest were opened on purpose, as for a door.
        standing = tuple(edge for edge in grid.edges if edge in walls)
        self.open_grid = replace(grid, edges=tuple(e for e in grid.edges if e not in walls))
        too_many = walls and check_edges((*self.open_grid.edges, *walls), grid.width, grid.height)
        self.walls = standing or (() if too_many else tuple(walls))
        walled = replace(grid, edges=self.open_grid.edges + self.walls)
        self.walled_grid = grid if standing else walled


def _walls_round(squares: Set[Square], grid: Grid) -> Iterator[Edge]:
    """Between them and the rest of the map, one for each straight stretch."""
    for y in range(1, grid.height):
        across = (((x, y - 1) in squares) != ((x, y) in squares) for x in range(grid.width))
        yield from (Edge("wall", ((start, y), (end, y))) for start, end in _runs(across))
    for x in range(1, grid.width):
        down = (((x - 1, y) in squares) != ((x, y) in squares) for y in range(grid.height))
        yield from (Edge("wall", ((x, start), (x, end))) for start, end in _runs(down))


def _runs(flags: Iterator[bool]) -> Iterator[tuple[int, int]]:
    start = 0
    for flag, run in groupby(flags):
        end = start + len(list(run))
        if flag:
            yield start, end
        start = end
