"""Distance fields: how far a place is by the way round obstacles, whoever may be in the way."""

from array import array
from collections.abc import Hashable, Iterable
from functools import lru_cache
from heapq import heappop, heappush

from game.board.lines import neighbours, plain_length
from game.board.sight import squares_in_reach
from game.board.steps import can_stop_on, fighter_at, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, Height
from game.model.sections import BoardRules

NO_WAY = 1_000_000
"""Added to the plain length, from where there is no way at all."""

StepsIn = tuple[tuple[int, int], ...]
"""For each neighbour with a step into a square: how far its index lies, and the step's metres."""


class StepGraph:
    """The steps into each square, by its index, worked out when first asked for.

    A step into fire counts for `fire` metres more.
    """

    def __init__(self, grid: Grid, rules: BoardRules, height: Height, fire: int) -> None:
        self._grid, self._mover = grid, fighter_at(height, rules)
        self._fire = fire if height == GROUND and rules.fire else 0
        self._alike: dict[Hashable, StepsIn] = {}
        self.known: list[StepsIn | None] = [None] * (grid.width * grid.height)

    def work_out(self, index: int) -> StepsIn:
        y, x = divmod(index, self._grid.width)
        surroundings = self._grid.surroundings((x, y))
        if surroundings not in self._alike:
            self._alike[surroundings] = tuple(self._steps_into((x, y)))
        steps = self.known[index] = self._alike[surroundings]
        return steps

    def _steps_into(self, square: Square) -> Iterable[tuple[int, int]]:
        grid, mover, (x, y) = self._grid, self._mover, square
        detour = self._fire if grid.kind_at(square).burns else 0
        for near in neighbours(square):
            if grid.at(near) in mover.costs and (metres := step(grid, near, square, mover)):
                yield (near[1] - y) * grid.width + near[0] - x, metres + detour


step_graph = lru_cache(maxsize=16)(StepGraph)


class Distances:
    """The metres from any square to the nearest of some goals, found only as far as is asked.

    Each square of fire on the way counts for `fire` metres more.
    """

    def __init__(
        self, grid: Grid, rules: BoardRules, height: Height, goals: Iterable[Square], fire: int
    ) -> None:
        self._goals, self._rules, self._width = sorted(goals), rules, grid.width
        self._graph = step_graph(grid, rules, height, fire)
        self._metres = array("i", [NO_WAY]) * len(self._graph.known)
        self._frontier: list[tuple[int, int]] = []
        for x, y in self._goals:
            if can_stop_on(grid.kind_at((x, y)), height):
                self._metres[index := y * grid.width + x] = 0
                heappush(self._frontier, (0, index))

    def __getitem__(self, square: Square) -> int:
        index = square[1] * self._width + square[0]
        known, frontier = self._metres, self._frontier
        if frontier and frontier[0][0] < known[index]:
            self._spread_to(index)
        if known[index] < NO_WAY:
            return known[index]
        return NO_WAY + min((plain_length(square, g, self._rules) for g in self._goals), default=0)

    def _spread_to(self, wanted: int) -> None:
        known, frontier, steps = self._metres, self._frontier, self._graph.known
        while frontier and frontier[0][0] < known[wanted]:
            metres, index = heappop(frontier)
            if metres > known[index]:
                continue
            for offset, cost in steps[index] or self._graph.work_out(index):
                if metres + cost < known[index + offset]:
                    known[index + offset] = metres + cost
                    heappush(frontier, (metres + cost, index + offset))


@lru_cache(maxsize=16)
def distances_into(
    grid: Grid, rules: BoardRules, height: Height, area: tuple[Square, ...], fire: int
) -> Distances:
    return Distances(grid, rules, height, area, fire)


@lru_cache(maxsize=256)
def distances_beside(
    grid: Grid, rules: BoardRules, height: Height, square: Square, fire: int
) -> Distances:
    """To the squares from which a hand reaches this one."""
    return Distances(grid, rules, height, squares_in_reach(grid, square, height), fire)
