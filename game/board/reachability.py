"""Whether there is any way at all, however long."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set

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

    def _joined_runs(self, y: int) -> Iterator[tuple[Square, Square]]:
        """Those of a row and of the row above, that overlap or meet at an open corner."""
        above, below = self._runs[y - 1], self._runs[y]
        i = j = 0
        while i < len(above) and j < len(below):
            (left, right), (start, end) = above[i], below[j]
            if (
                (left < end and start < right)
                or (right == start and self._steps((right - 1, y - 1), (start, y)))
                or (end == left and self._steps((left, y - 1), (end - 1, y)))
            ):
                yield (left, y - 1), (start, y)
            if right < end:
                i += 1
            else:
                j += 1

    def _root(self, run: Square) -> Square:
        parents = self._parents
        while (parent := parents.get(run, run)) != run:
            parents[run] = parents.get(parent, parent)
            run = parent
        return run
