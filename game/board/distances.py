"""Distance fields: how far a place is by the way round obstacles, whoever may be in the way."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush

from game.board.jumps import fall_from_jump, jump_lines
from game.board.lines import neighbours, plain_length
from game.board.reachability import Reachability
from game.board.sight import squares_in_reach
from game.board.steps import LEAPER, can_stop_on, characters_where, fighter_at, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, Height
from game.model.sections import BoardRules

NO_WAY = 1_000_000
"""Added to the plain length, from where there is no way at all."""

_GROUPS = 256
"""More than there can be fighters."""
_UNREACHED = NO_WAY * _GROUPS
_LONGEST_JUMP = 8
"""In steps."""

StepsIn = tuple[tuple[int, int], ...]
"""For each neighbour with a step into a square: how far its index lies, and the step's cost."""


class StepGraph:
    """The steps into each square, by its index, worked out when first asked for.

    A step into fire counts for `fire` metres more, and so does each level that hurts in a fall.
    With some metres of `jump`, jumps along the compass are steps too. An `outward` graph has
    every step turned round.
    """

    def __init__(
        self,
        grid: Grid,
        rules: BoardRules,
        height: Height,
        fire: int,
        jump: int | None,
        outward: bool,
    ) -> None:
        self._grid, self._rules, self._mover = grid, rules, fighter_at(height, rules)
        self._fire, self._fall = fire if height == GROUND and rules.fire else 0, fire
        self._jump, self._outward = jump if height == GROUND else None, outward
        self._alike: dict[Hashable, tuple[StepsIn, tuple[Square, ...]]] = {}
        """The steps on foot, and the ways in which a jump might do better."""
        self.known: list[StepsIn | None] = [None] * (grid.width * grid.height)

    @cached_property
    def reachability(self) -> Reachability:
        if self._jump is not None:
            return Reachability(self._grid, LEAPER)
        shut = characters_where(lambda kind: kind.burns and self._fire >= NO_WAY)
        return Reachability(self._grid, self._mover, shut)

    def work_out(self, index: int) -> StepsIn:
        y, x = divmod(index, self._grid.width)
        surroundings = self._grid.surroundings((x, y))
        if surroundings not in self._alike:
            walks = {near: self._walk(near, (x, y)) for near in neighbours((x, y))}
            open_ways = {near: metres for near, metres in walks.items() if metres}
            barred = (at for at in walks if at not in open_ways or self._grid.kind_at(at).burns)
            ways = tuple((at[0] - x, at[1] - y) for at in barred)
            self._alike[surroundings] = self._as_steps((x, y), open_ways.items()), ways
        steps, barred_ways = self._alike[surroundings]
        if barred_ways and self._jump is not None:
            jumps = (each for way in barred_ways for each in self._jumps((x, y), way, self._jump))
            steps += self._as_steps((x, y), jumps)
        self.known[index] = steps
        return steps

    def _as_steps(self, square: Square, ways: Iterable[tuple[Square, int]]) -> StepsIn:
        (x0, y0), width = square, self._grid.width
        return tuple([((y - y0) * width + x - x0, metres * _GROUPS) for (x, y), metres in ways])

    def _walk(self, near: Square, square: Square) -> int | None:
        grid, mover = self._grid, self._mover
        start, end = (square, near) if self._outward else (near, square)
        metres = step(grid, start, end, mover) if grid.at(near) in mover.costs else None
        return metres and metres + self._fire * grid.kind_at(end).burns

    def _jumps(self, square: Square, way: Square, jump: int) -> Iterator[tuple[Square, int]]:
        """Those to or from the squares that lie one way from this one, with their metres."""
        grid, (x, y), (dx, dy) = self._grid, square, way
        stride = plain_length((0, 0), way, self._rules)
        for steps in range(1, min(jump // stride + 1, _LONGEST_JUMP) + 1):
            far = x + dx * steps, y + dy * steps
            start, end = (square, far) if self._outward else (far, square)
            if grid.at(far) in self._mover.costs and any(jump_lines(grid, start, end)):
                hurt = self._fall * max(fall_from_jump(grid, start, end) - 1, 0)
                yield far, steps * stride + hurt + self._fire * grid.kind_at(end).burns


step_graph = lru_cache(maxsize=32)(StepGraph)


class Distances:
    """The metres from any square to the nearest of some goals, found only as far as is asked.

    It is an A* search from the goals that can be taken up again. It heads for the first square
    asked about, so on a huge map it covers a band rather than the whole.

    The goals come in groups, and of equally near groups the earlier counts as the nearer.
    Each square of fire on the way counts for `fire` metres more; at `NO_WAY` it is shut.
    If `outward`, they are the metres from the goals, which differ where the ground has levels.
    """

    def __init__(
        self,
        grid: Grid,
        rules: BoardRules,
        height: Height,
        *groups: Iterable[Square],
        fire: int,
        jump: int | None = None,
        outward: bool = False,
    ) -> None:
        self._groups, self._rules, self._width = [list(each) for each in groups], rules, grid.width
        self._graph = step_graph(grid, rules, height, fire, jump, outward)
        # A cost is the metres times `_GROUPS`, plus the number of the group that they lead to.
        self._costs = array("i", [_UNREACHED]) * len(self._graph.known)
        self._sources: list[int] = []
        for number, group in enumerate(self._groups):
            for x, y in group:
                index = y * grid.width + x
                if can_stop_on(grid.kind_at((x, y)), height) and self._costs[index] == _UNREACHED:
                    self._costs[index] = number
                    self._sources.append(index)
        # The frontier is a bucket of squares for each estimate, and a heap of those estimates.
        self._buckets: dict[int, list[int]] = {}
        self._estimates: list[int] = []
        self._settled = bytearray(len(self._costs))
        self._focus: Square | None = None
        # With odd lengths of a step, a zigzag or a staircase can be shorter than the plain length.
        self._straight = min(rules.square, rules.diagonal) * _GROUPS
        self._slant = min(rules.diagonal * _GROUPS, 2 * self._straight) - self._straight

    def __getitem__(self, square: Square) -> int:
        cost = self._cost(square)
        return cost // _GROUPS if cost < _UNREACHED else NO_WAY + min(self._as_a_bird_flies(square))

    def nearest_group(self, square: Square) -> int:
        if (cost := self._cost(square)) < _UNREACHED:
            return cost % _GROUPS
        lengths = self._as_a_bird_flies(square)
        return lengths.index(min(lengths))

    def _as_a_bird_flies(self, square: Square) -> list[int]:
        lengths = ((plain_length(square, g, self._rules) for g in group) for group in self._groups)
        return [min(each, default=0) for each in lengths]

    def _cost(self, square: Square) -> int:
        index, costs, estimates = square[1] * self._width + square[0], self._costs, self._estimates
        if self._focus is None:
            self._focus = square
            for source in self._sources:
                estimate = costs[source] + self._least_to_focus(source)
                self._buckets.setdefault(estimate, []).append(source)
            estimates += sorted(self._buckets)
        if estimates:
            left = self._least_to_focus(index)
            if estimates[0] < costs[index] + left and not self._is_cut_off(square):
                self._search(index, left)
        return costs[index]

    def _least_to_focus(self, index: int) -> int:
        assert self._focus
        dx, dy = (
            abs(index % self._width - self._focus[0]),
            abs(index // self._width - self._focus[1]),
        )
        return (
            dx * self._straight + dy * self._slant
            if dx > dy
            else dy * self._straight + dx * self._slant
        )

    def _search(self, wanted: int, wanted_left: int) -> None:
        costs, buckets, estimates = self._costs, self._buckets, self._estimates
        graph, settled, least_to_focus = self._graph, self._settled, self._least_to_focus
        steps = graph.known
        while estimates and (least := estimates[0]) < costs[wanted] + wanted_left:
            if not (bucket := buckets[least]):
                del buckets[heappop(estimates)]
            # The latest first, so that among equals it presses on towards the focus.
            elif not settled[index := bucket.pop()]:
                settled[index], cost = True, costs[index]
                for offset, length in steps[index] or graph.work_out(index):
                    if cost + length < costs[near := index + offset]:
                        costs[near] = cost + length
                        estimate = cost + length + least_to_focus(near)
                        if estimate in buckets:
                            buckets[estimate].append(near)
                        else:
                            buckets[estimate] = [near]
                            heappush(estimates, estimate)

    def _is_cut_off(self, square: Square) -> bool:
        """Knowing it spares a search of the goals' whole region."""
        return self._goal_regions.isdisjoint(self._graph.reachability.regions_from(square))

    @cached_property
    def _goal_regions(self) -> set[Square]:
        squares = ((index % self._width, index // self._width) for index in self._sources)
        return self._graph.reachability.regions_of(squares)


@lru_cache(maxsize=16)
def distances_into(
    grid: Grid,
    rules: BoardRules,
    height: Height,
    area: tuple[Square, ...],
    fire: int,
    jump: int | None = None,
) -> Distances:
    return Distances(grid, rules, height, area, fire=fire, jump=jump)


@lru_cache(maxsize=256)
def distances_beside(
    grid: Grid,
    rules: BoardRules,
    height: Height,
    square: Square,
    fire: int,
    jump: int | None = None,
) -> Distances:
    """To the squares from which a hand reaches this one."""
    return Distances(
        grid, rules, height, squares_in_reach(grid, square, height), fire=fire, jump=jump
    )


@lru_cache(maxsize=64)
def distances_from(
    grid: Grid, rules: BoardRules, height: Height, square: Square, fire: int, jump: int | None
) -> Distances:
    return Distances(grid, rules, height, [square], fire=fire, jump=jump, outward=True)
