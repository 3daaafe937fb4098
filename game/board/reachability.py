"""Whether there is any way at all on foot, however long."""

from collections.abc import Set
from heapq import heapify, heappop, heappush

from game.board.lines import neighbours
from game.board.steps import fighter_at, step
from game.model.grid import Grid, Square
from game.model.position import GROUND
from game.model.sections import BoardRules


class Reachability:
    """It searches straight for the goal, and never visits a square of one region twice."""

    def __init__(self, grid: Grid, rules: BoardRules) -> None:
        self._grid, self._walker = grid, fighter_at(GROUND, rules)
        self._regions: list[tuple[set[Square], list[Square]]] = []

    def connects(self, start: Square, goals: Set[Square]) -> bool:
        """There must be some `goals`."""
        seen, edge = self._region_of(start)
        if not seen.isdisjoint(goals):
            return True
        x, y = next(iter(goals))

        def ranked(square: Square) -> tuple[int, Square]:
            return abs(square[0] - x) + abs(square[1] - y), square

        frontier, found = [*map(ranked, edge)], False
        heapify(frontier)
        while frontier and not found:
            _, here = heappop(frontier)
            for near in neighbours(here):
                if near not in seen and step(self._grid, here, near, self._walker) is not None:
                    seen.add(near)
                    heappush(frontier, ranked(near))
                    found = found or near in goals
        edge[:] = [square for _, square in frontier]
        return found

    def _region_of(self, start: Square) -> tuple[set[Square], list[Square]]:
        """The squares found so far, and those of them that have not been stepped from."""
        for region in self._regions:
            if start in region[0]:
                return region
        self._regions.append(({start}, [start]))
        return self._regions[-1]
