"""Where one mover can go, and at what cost."""

from collections.abc import Collection, Iterable, Iterator, Set
from functools import lru_cache, partial
from heapq import heappop, heappush

from msgspec import Struct

from game.board.jumps import fall_from_jump, gap_of, jump_lines, jump_range
from game.board.lines import Line, lazy_lines, neighbours, offsets_within, plain_length
from game.board.steps import can_stop_on, characters_where, fighter_at, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, HEIGHTS, Height
from game.model.sections import BoardRules

_BURNING = characters_where(lambda kind: kind.burns)
_CONCEALING = characters_where(lambda kind: kind.conceals)
_STOPS = {height: characters_where(partial(can_stop_on, height=height)) for height in HEIGHTS}


class Route(Struct, frozen=True, gc=False):
    """One dash. It is `exposed` if it brings a hidden mover out of the brush."""

    squares: Line
    metres: int
    burns: bool
    exposed: bool
    jump: bool = False
    fall: int = 0
    """The levels that a jump ends by falling."""

    @property
    def end(self) -> Square:
        return self.squares[-1]

    def drawbacks(self) -> tuple[int, bool, int, bool]:
        """Of two legal routes, the better has the lesser."""
        return self.fall, self.burns, self.metres, self.exposed


class Pathfinder(Struct, frozen=True):
    """The board as a mover finds it: `blockers` cannot be passed, nor `taken` squares stopped on.

    One who is `dragging` somebody also needs the square before the last to be free.
    """

    grid: Grid
    rules: BoardRules
    height: Height
    blockers: Set[Square] = frozenset()
    taken: Set[Square] = frozenset()
    hidden: bool = False
    dragging: bool = False
    straight: bool = True
    jump: int | None = None
    """Its metres of Jump, if it may jump."""

    def is_free(self, square: Square) -> bool:
        (x, y), rows = square, self.grid.rows
        on_map = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        return on_map and rows[y][x] in _STOPS[self.height] and square not in self.taken

    def walk(self, start: Square, squares: Line) -> Route | None:
        """Follow some squares of the map, or None if the way is blocked."""
        if not self.blockers.isdisjoint(squares):
            return None
        return _route(self.grid, self.rules, self.height, start, squares, self.hidden)

    def routes(self, start: Square, end: Square) -> list[Route]:
        """Every open way to dash to a square, however long."""
        if end == start or not self.is_free(end):
            return []
        if self.straight:
            return self._straight_routes(start, end)
        found = (route for route in self._cheapest_paths(start) if route.end == end)
        return [route] if (route := next(found, None)) and self._leaves_room(route) else []

    def dash(self, start: Square, end: Square, metres: int) -> Route | None:
        """The best way to a square within some metres."""
        if self.straight:
            return self._best_line(start, end, metres) if self.is_free(end) else None
        return next((route for route in self.routes(start, end) if route.metres <= metres), None)

    def dashes(
        self, start: Square, metres: int, ends: Iterable[Square] | None = None
    ) -> dict[Square, Route]:
        """The best way to each square that one dash reaches, or at least to those of `ends`."""
        if not self.straight:
            paths = self._cheapest_paths(start, metres)
            return {r.end: r for r in paths if self.is_free(r.end) and self._leaves_room(r)}
        if ends is None:
            near = stops_within(self.grid, self.rules, self.height, start, metres)
            free = [end for end in near if end not in self.taken]
        else:
            free = list(filter(self.is_free, ends))
        return {end: route for end in free if (route := self._best_line(start, end, metres))}

    def jumps(self, start: Square, end: Square) -> list[Route]:
        """Every open way to jump to a free square, however far."""
        grid, rules, (x, y) = self.grid, self.rules, end
        burns = rules.fire > 0 and grid.rows[y][x] in _BURNING
        exposed = self.hidden and grid.rows[y][x] not in _CONCEALING
        metres, fall = plain_length(start, end, rules), fall_from_jump(grid, start, end)
        clear = filter(self.blockers.isdisjoint, jump_lines(grid, start, end))
        return [Route(line, metres, burns, exposed, True, fall) for line in clear]

    def jump_to(self, start: Square, end: Square, metres: int) -> Route | None:
        if self.jump is None or start == end or not self.is_free(end):
            return None
        rules = self.rules
        if plain_length(start, end, rules) > min(metres, jump_range(self.jump, rules)):
            return None
        routes = self.jumps(start, end)
        return next((r for r in routes if gap_of(start, r.squares, rules) <= self.jump), None)

    def move(self, start: Square, end: Square, metres: int) -> Route | None:
        """As `dash`, but a jump where that is better."""
        route = self.dash(start, end, metres)
        return route if self.jump is None else self._or_jump(route, start, end, metres)

    def moves(
        self, start: Square, metres: int, ends: Collection[Square] | None = None
    ) -> dict[Square, Route]:
        """As `dashes`, with jumps where they are better."""
        routes = self.dashes(start, metres, ends)
        if self.jump is not None:
            farthest = min(metres, jump_range(self.jump, self.rules))
            for end in stops_within(self.grid, self.rules, GROUND, start, farthest):
                wanted = ends is None or end in ends
                if wanted and (route := self._or_jump(routes.get(end), start, end, metres)):
                    routes[end] = route
        return routes

    def _or_jump(self, walk: Route | None, start: Square, end: Square, metres: int) -> Route | None:
        if walk and not walk.burns and walk.metres <= plain_length(start, end, self.rules):
            return walk
        open_routes = filter(None, (walk, self.jump_to(start, end, metres)))
        return min(open_routes, key=Route.drawbacks, default=None)

    def _best_line(self, start: Square, end: Square, metres: float) -> Route | None:
        for route in open_lines(self.grid, self.rules, self.height, start, end, self.hidden):
            clear = route.metres <= metres and self.blockers.isdisjoint(route.squares)
            if clear and self._leaves_room(route):
                return route
        return None

    def _straight_routes(self, start: Square, end: Square) -> list[Route]:
        routes = open_lines(self.grid, self.rules, self.height, start, end, self.hidden)
        clear = self.blockers.isdisjoint
        return [route for route in routes if clear(route.squares) and self._leaves_room(route)]

    def _leaves_room(self, route: Route) -> bool:
        return not self.dragging or len(route.squares) == 1 or route.squares[-2] not in self.taken

    def _cheapest_paths(self, start: Square, metres: float = float("inf")) -> Iterator[Route]:
        frontier: list[tuple[int, bool, bool, Square, Line]] = [(0, False, False, start, ())]
        settled: set[Square] = set()
        while frontier:
            spent, burns, exposed, square, path = heappop(frontier)
            if square in settled:
                continue
            settled.add(square)
            if path:
                yield Route(path, spent, burns, exposed)
            for near in neighbours(square):
                if near in settled or near not in self.grid:
                    continue
                leg = self.walk(square, (near,))
                if leg and spent + leg.metres <= metres:
                    flags = burns or leg.burns, exposed or leg.exposed
                    heappush(frontier, (spent + leg.metres, *flags, near, (*path, near)))


@lru_cache(maxsize=24_000)
def open_lines(
    grid: Grid, rules: BoardRules, height: Height, start: Square, end: Square, hidden: bool
) -> tuple[Route, ...]:
    """The straight routes between two squares of the map if nobody is in the way, best first."""
    if start == end:
        return ()
    walked = [_route(grid, rules, height, start, line, hidden) for line in lazy_lines(start, end)]
    return tuple(sorted(filter(None, walked), key=Route.drawbacks))


def _route(
    grid: Grid,
    rules: BoardRules,
    height: Height,
    previous: Square,
    line: Iterable[Square],
    hidden: bool,
) -> Route | None:
    rows, mover = grid.rows, fighter_at(height, rules)
    metres, squares = 0, []
    for square in line:
        cost = step(grid, previous, square, mover)
        if cost is None:
            return None
        metres += cost
        squares.append(previous := square)
    crossed = {rows[y][x] for x, y in squares}
    burns = height == GROUND and rules.fire > 0 and not _BURNING.isdisjoint(crossed)
    return Route(tuple(squares), metres, burns, hidden and not _CONCEALING.issuperset(crossed))


@lru_cache(maxsize=1536)
def stops_within(
    grid: Grid, rules: BoardRules, height: Height, start: Square, metres: int
) -> dict[Square, int]:
    """The squares that can be stopped on, by plain length up to some metres, nearest first."""
    x, y = start
    near = {(x + dx, y + dy): length for dx, dy, length in offsets_within(metres, rules)}
    return {end: length for end, length in near.items() if can_stop_on(grid.kind_at(end), height)}
