"""The switch that keeps fighters out of the blank margin round a picture's rooms."""

from collections.abc import Callable, Iterator, Set
from itertools import groupby

from msgspec.structs import replace

from game.files.scenario.scenario import Scenario
from game.model.edges import Edge, check_edges
from game.model.grid import Grid, Square
from game.text.say import _
from game.ui.art.map_picture.blank_squares import blank_margin
from game.ui.kit import Child, Toggle


class MarginSwitch:
    """For one board. Only a bare picture has it: other maps bring their own walls."""

    def __init__(self, board: Scenario, on_change: Callable[[Scenario], object]) -> None:
        self._board, self._on_change = board, on_change
        shown, grid = board.map, board.setup.grid
        margin = blank_margin(shown.picture) if shown and shown.format == "picture" else None
        walls = dict.fromkeys(_walls_round(margin, grid) if margin else ())
        self._others = tuple(edge for edge in grid.edges if edge not in walls)
        too_many = walls and check_edges((*self._others, *walls), grid.width, grid.height)
        self._walls = () if too_many else tuple(walls)
        self._walled = walls.keys() <= set(grid.edges)

    def widget(self) -> Child:
        return bool(self._walls) and Toggle(
            "map.margin",
            _("Wall off the blank margin"),
            self._walled,
            self._switch,
            tooltip=_("Nobody walks on the black or white round the picture's rooms"),
        )

    def _switch(self, walled: bool) -> None:
        setup = self._board.setup
        grid = replace(setup.grid, edges=self._others + (self._walls if walled else ()))
        self._on_change(replace(self._board, setup=replace(setup, grid=grid)))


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
