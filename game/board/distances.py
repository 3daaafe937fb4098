"""How far a place is by the way round obstacles, whoever may be standing in it."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from game.board.lines import neighbours, pinched, plain_length
from game.board.pathfinder import can_stop_on, step_factors
from game.model.grid import Grid, Square, Terrain
from game.model.position import GROUND, HIGH, Height
from game.model.sections import BoardRules

NO_WAY = 1_000_000
"""Added to the plain length, from where there is no way at all."""

_WALL = Terrain.WALL.value


class Distances:
    """The metres from any square to the nearest of some goals, found only as far as is asked.

    Each square of fire on the way counts for `fire` metres more.
    """

    def __init__(
        self, grid: Grid, rules: BoardRules, height: Height, goals: Iterable[Square], fire: int
    ) -> None:
        self._goals, self._rules = sorted(goals), rules
        self._ground = _bordered(grid)
        self._stride = stride = grid.width + 2
        self._factors = step_factors(height, rules)
        self._walled = height != HIGH
        self._fire = fire if height == GROUND and rules.fire else 0
        self._steps = [
            (dx, dy * stride, plain_length((0, 0), (dx, dy), rules))
            for dx, dy in neighbours((0, 0))
        ]
        self._metres = array("i", [NO_WAY]) * len(self._ground)
        self._frontier: list[tuple[int, int]] = []
        for x, y in self._goals:
            if can_stop_on(grid.at((x, y)), height):
                self._metres[index := (y + 1) * stride + x + 1] = 0
                heappush(self._frontier, (0, index))

    def __getitem__(self, square: Square) -> int:
        index = (square[1] + 1) * self._stride + square[0] + 1
        known, frontier = self._metres, self._frontier
        while frontier and frontier[0][0] < known[index]:
            self._spread(*heappop(frontier))
        if known[index] < NO_WAY:
            return known[index]
        return NO_WAY + min((plain_length(square, g, self._rules) for g in self._goals), default=0)

    def _spread(self, metres: int, index: int) -> None:
        known, ground, factors = self._metres, self._ground, self._factors
        if metres > known[index]:
            return
        factor = factors[ground[index]]
        if ground[index] == Terrain.FIRE:
            metres += self._fire
        for across, down, length in self._steps:
            near, further = index + across + down, metres + length * factor
            if further >= known[near] or ground[near] not in factors:
                continue
            if self._walled and ground[index + across] == ground[index + down] == _WALL:
                continue
            known[near] = further
            heappush(self._frontier, (further, near))


@lru_cache(maxsize=8)
def _bordered(grid: Grid) -> str:
    """The rows as one text, in a frame that cannot be entered."""
    edge = " " * (grid.width + 2)
    return "".join([edge, *(f" {row} " for row in grid.rows), edge])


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
    beside = (
        near
        for near in neighbours(square)
        if near in grid and (height == HIGH or not pinched(grid, near, square))
    )
    return Distances(grid, rules, height, beside, fire)
