"""Everywhere that the turn's remaining dashes lead."""

from collections import deque
from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.movement import metres_left, next_dash, pathfinder_for
from game.battle.state.components import Health, Stride
from game.board.lines import neighbours, plain_length
from game.board.pathfinder import Route, stops_within
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules, MovementRules

_MOST_SEARCHED, _MOST_SEARCHED_BENDING = 600, 200
"""The squares within reach of split movement, up to which every way to each is tried."""


class MovePath(Struct, frozen=True, gc=False):
    """One or more dashes, and the metres that a further one could take afterwards."""

    routes: tuple[Route, ...]
    metres: int
    burns: bool
    metres_left: int
    fall: int = 0
    """The levels that its last jump falls, which is the end of it."""

    @property
    def end(self) -> Square:
        return self.routes[-1].squares[-1]

    @property
    def hurts(self) -> bool:
        return self.burns or self.fall > 0

    def drawbacks(self) -> tuple[int, bool, int, int]:
        return self.fall, self.burns, len(self.routes), self.metres


def reachable_paths(world: World, fighter: Fighter, jumps: bool = True) -> dict[Square, MovePath]:
    """The best way to each square: unhurt, then in the fewest dashes, then shortest."""
    return _PathSearch(world, fighter, jumps).run()


def single_dashes(
    world: World, fighter: Fighter, ends: Collection[Square] | None, jumps: bool = True
) -> dict[Square, MovePath]:
    """The way to each of these squares that one dash reaches, or to any with None."""
    return _PathSearch(world, fighter, jumps).single_dashes(ends)


class _PathSearch:
    def __init__(self, world: World, fighter: Fighter, jumps: bool) -> None:
        pathfinder, self._start = pathfinder_for(world, fighter), fighter.at
        self._pathfinder = pathfinder if jumps else replace(pathfinder, jump=None)
        self._world, self._fighter = world, fighter
        self._move_varies = "move" in world.technique_index.modifying
        self._rules = world.rules[MovementRules]
        self._move, self._stride = stats.move(fighter).total, fighter.stride
        self._staying = MovePath((), 0, False, metres_left(world, fighter))

    def run(self) -> dict[Square, MovePath]:
        pathfinder = self._pathfinder
        best = self.single_dashes(None)
        # A dragged victim stands somewhere new after each dash, so those are taken one at a time.
        frontier = {} if pathfinder.dragging else {s: p for s, p in best.items() if p.metres_left}
        farthest = max((each.metres + each.metres_left for each in frontier.values()), default=0)
        near = self._stops_within(self._start, farthest)
        unsettled = [
            s for s in near if s not in pathfinder.taken and (s not in best or best[s].hurts)
        ]
        if not pathfinder.straight:
            # A dash that may bend gains nothing by being split, but for a fire or a jump.
            gains = pathfinder.jump is not None or any(path.burns for path in best.values())
            if len(near) <= _MOST_SEARCHED_BENDING and gains:
                self._search_all(best, frontier)
        elif unsettled and len(near) <= _MOST_SEARCHED:
            self._search_all(best, frontier)
        else:
            self._flood(best, unsettled)
        return best

    def single_dashes(self, ends: Collection[Square] | None) -> dict[Square, MovePath]:
        pathfinder, metres = self._pathfinder, self._staying.metres_left
        routes = pathfinder.moves(self._start, metres, ends)
        return {square: self._extended(self._staying, route) for square, route in routes.items()}

    def _stops_within(self, start: Square, metres: int) -> dict[Square, int]:
        pathfinder = self._pathfinder
        return stops_within(pathfinder.grid, pathfinder.rules, pathfinder.height, start, metres)

    def _extended(self, path: MovePath, route: Route) -> MovePath:
        routes, metres = (*path.routes, route), path.metres + route.metres
        spent = Stride(self._stride.metres + metres, self._stride.dashes + len(routes))
        burns = path.burns or route.burns
        move = self._move_at(route.end, burns) if self._move_varies else self._move
        left = 0 if route.fall else next_dash(move, spent, self._rules)
        return MovePath(routes, metres, burns, left, route.fall)

    def _move_at(self, square: Square, burnt: bool) -> int:
        """A passive that changes Move may hold in one square and not the next, or once wounded."""
        world, fighter = self._world, self._fighter
        with world.speculate():
            world.suppose_at(fighter, Position(square, fighter.height))
            if burnt and fighter.id not in fighter.turn.burnt:
                world.suppose_with(
                    fighter, Health(fighter.health.wounds + world.rules[BoardRules].fire)
                )
            return stats.move(fighter).total

    def _search_all(self, best: dict[Square, MovePath], frontier: dict[Square, MovePath]) -> None:
        """Every further dash from every square, which takes the square of their number."""
        cheapest = {self._start: self._staying, **best}
        while frontier:
            reached: dict[Square, MovePath] = {}
            for path in frontier.values():
                for route in self._onward(path, cheapest):
                    longer, known = self._extended(path, route), cheapest.get(route.end)
                    if known is None or _toll(longer) < _toll(known):
                        cheapest[route.end] = reached[route.end] = longer
            for square, path in reached.items():
                best[square] = min(best.get(square, path), path, key=MovePath.drawbacks)
            frontier = reached

    def _onward(self, path: MovePath, cheapest: dict[Square, MovePath]) -> Iterator[Route]:
        """The further dashes that might improve on what is known."""
        pathfinder, start, metres = self._pathfinder, path.end, path.metres_left
        if not pathfinder.straight:
            yield from pathfinder.moves(start, metres).values()
            return
        for end, length in self._stops_within(start, metres).items():
            known = cheapest.get(end)
            if known and not known.hurts and known.metres <= path.metres + length:
                continue
            if route := pathfinder.move(start, end, metres):
                yield route

    def _flood(self, best: dict[Square, MovePath], unsettled: list[Square]) -> None:
        """As in Theta*: each square tries a dash from its neighbours, or from where theirs began.

        Every path is legal, but it may not be the shortest, and a few far squares may be missed.
        """
        turning_points: dict[Square, MovePath] = {}
        queue, waiting = deque(unsettled), set[Square]()
        while queue:
            square = queue.popleft()
            beside = [near for near in neighbours(square) if near in best]
            leads = [turning_points[near] for near in beside if near in turning_points]
            leads += [best[near] for near in beside if best[near].metres_left]
            if found := self._best_dash(leads, square):
                path = self._extended(*found)
                if square not in best or path.drawbacks() < best[square].drawbacks():
                    best[square], turning_points[square] = path, found[0]
                    # The way round a long wall leads back to squares that were tried too soon.
                    again = [near for near in neighbours(square) if near in waiting]
                    waiting.difference_update(again)
                    queue.extend(again)
            if square not in best or best[square].hurts:
                waiting.add(square)

    def _best_dash(self, leads: list[MovePath], end: Square) -> tuple[MovePath, Route] | None:
        rules, painful = self._pathfinder.rules, None
        promising = {
            lead.end: (lead.burns, len(lead.routes), lead.metres + length, lead)
            for lead in leads
            if (length := plain_length(lead.end, end, rules)) <= lead.metres_left
        }
        for *_, lead in sorted(promising.values(), key=lambda each: each[:3]):
            if route := self._pathfinder.move(lead.end, end, lead.metres_left):
                if not (route.burns or route.fall):
                    return lead, route
                painful = painful or (lead, route)
        return painful


def _toll(path: MovePath) -> tuple[int, bool, int]:
    return path.fall, path.burns, path.metres


def suppose_arrival(world: World, fighter: Fighter, path: MovePath) -> None:
    """It is at a path's end with the metres spent. For use within `World.speculate`."""
    stride = fighter.stride
    spent = Stride(stride.metres + path.metres, stride.dashes + len(path.routes))
    world.suppose_at(fighter, Position(path.end, fighter.height), spent)
