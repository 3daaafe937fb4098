"""Whether there is any way at all, however long."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from itertools import pairwise

from game.board.lines import neighbours
from game.board.steps import Mover, step
from game.model.grid import Grid, Square


class Reachability:
    """The connected regions of a map for one mover, who keeps off the terrain in `shunned`.

    It is a union-find over each row's runs of open squares, so a huge map takes milliseconds.
    """

    def __init__(self, grid: Grid, mover: Mover, shunned: Set[str] = frozenset()) -> None:
        self._grid, self._mover = grid, mover
        run = re.compile(f"[{re.escape(''.join(mover.costs.keys() - shunned))}]+")
        self._runs = [[found.span() for found in run.finditer(row)] for row in grid.rows]
        if not grid.is_plain:
            self._runs = [list(self._split(y, runs)) for y, runs in enumerate(self._runs)]
        # A run is known by its first square.
        self._parents: dict[Square, Square] = {}
        for y in range(1, grid.height):
            for above, below in self._joined_runs(y):
                if (one := self._root(above)) != (other := self._root(below)):
                    self._parents[other] = one

    def connects(self, start: Square, goals: Set[Square]) -> bool:
        return start in goals or not self.regions_from(start).isdisjoint(self.regions_of(goals))

    def regions_of(self, squares: Iterable[Square]) -> set[Square]:
        """A region is known by one of its squares. Shut terrain is in none."""
        found = set()
        for x, y in squares:
            runs = self._runs[y]
            place = bisect_right(runs, (x, self._grid.width)) - 1
            if place >= 0 and x < runs[place][1]:
                found.add(self._root((runs[place][0], y)))
        return found

    def regions_from(self, start: Square) -> set[Square]:
        """Its own, or from shut terrain, those that a step leads into."""
        onward = (near for near in neighbours(start) if self._steps(start, near))
        return self.regions_of([start]) or self.regions_of(onward)

    def _steps(self, start: Square, end: Square) -> bool:
        return step(self._grid, start, end, self._mover) is not None

    def _split(self, y: int, runs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """A cliff or an edge ends a run too."""
        for start, end in runs:
            breaks = [x for x in range(start + 1, end) if not self._steps((x - 1, y), (x, y))]
            yield from pairwise((start, *breaks, end))

    def _joined_runs(self, y: int) -> Iterator[tuple[Square, Square]]:
        """Those of a row and of the row above that have a step between them."""
        above, plain, first = self._runs[y - 1], self._grid.is_plain, 0
        for start, end in self._runs[y]:
            while first < len(above) and above[first][1] < start:
                first += 1
            place = first
            while place < len(above) and above[place][0] <= end:
                left, right = above[place]
                if (plain and left < end and start < right) or any(
                    self._steps((x + dx, y - 1), (x, y))
                    for x in range(max(start, left - 1), min(end, right + 1))
                    for dx in (0, -1, 1)
                    if left <= x + dx < right
                ):
                    yield (left, y - 1), (start, y)
                place += 1

    def _root(self, run: Square) -> Square:
        parents = self._parents
        while (parent := parents.get(run, run)) != run:
            parents[run] = parents.get(parent, parent)
            run = parent
        return run
