"""Everywhere that the turn's remaining dashes lead."""

from collections.abc import Iterator

from msgspec import Struct

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.movement import metres_left, next_dash, pathfinder_for
from game.battle.state.components import Stride
from game.board.pathfinder import Pathfinder, Route, stops_within
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import MovementRules


class MovePath(Struct, frozen=True):
    """One or more dashes, and the metres that a further one could take afterwards."""

    routes: tuple[Route, ...]
    metres: int
    burns: bool
    metres_left: int

    @property
    def end(self) -> Square:
        return self.routes[-1].end

    def drawbacks(self) -> tuple[bool, int, int]:
        return self.burns, len(self.routes), self.metres


def reachable_paths(world: World, fighter: Fighter) -> dict[Square, MovePath]:
    """The best way to each square: out of the fire, then in the fewest dashes, then shortest."""
    pathfinder, rules = pathfinder_for(world, fighter), world.rules[MovementRules]
    move, stride = stats.move(fighter).total, fighter.stride

    def extended(path: MovePath, route: Route) -> MovePath:
        routes, metres = (*path.routes, route), path.metres + route.metres
        left = next_dash(move, Stride(stride.metres + metres, stride.dashes + len(routes)), rules)
        return MovePath(routes, metres, path.burns or route.burns, left)

    staying = MovePath((), 0, False, metres_left(world, fighter))
    first = pathfinder.dashes(fighter.at, staying.metres_left)
    best = {square: extended(staying, route) for square, route in first.items()}
    cheapest = {fighter.at: staying, **best}
    # A dragged victim stands somewhere new after each dash, so those are taken one at a time.
    frontier = {} if pathfinder.dragging else {s: j for s, j in best.items() if j.metres_left}
    farthest = max((each.metres + each.metres_left for each in frontier.values()), default=0)
    near = stops_within(pathfinder.grid, pathfinder.rules, pathfinder.height, fighter.at, farthest)
    if all(s in pathfinder.taken or (s in best and not best[s].burns) for s in near):
        return best
    while frontier:
        reached: dict[Square, MovePath] = {}
        for path in frontier.values():
            for route in _onward(pathfinder, path, cheapest):
                longer, known = extended(path, route), cheapest.get(route.end)
                if known is None or (longer.burns, longer.metres) < (known.burns, known.metres):
                    cheapest[route.end] = reached[route.end] = longer
        for square, path in reached.items():
            best[square] = min(best.get(square, path), path, key=MovePath.drawbacks)
        frontier = reached
    return best


def _onward(
    pathfinder: Pathfinder, path: MovePath, cheapest: dict[Square, MovePath]
) -> Iterator[Route]:
    """The further dashes that might improve on what is known."""
    if not pathfinder.straight:
        yield from pathfinder.dashes(path.end, path.metres_left).values()
        return
    start, metres = path.end, path.metres_left
    for end, length in stops_within(
        pathfinder.grid, pathfinder.rules, pathfinder.height, start, metres
    ).items():
        known = cheapest.get(end)
        if known and not known.burns and known.metres <= path.metres + length:
            continue
        if route := pathfinder.dash(start, end, metres):
            yield route


def suppose_arrival(world: World, fighter: Fighter, path: MovePath) -> None:
    """It is at a path's end with the metres spent. For use within `World.speculate`."""
    stride = fighter.stride
    spent = Stride(stride.metres + path.metres, stride.dashes + len(path.routes))
    world.suppose_at(fighter, Position(path.end, fighter.height), spent)
