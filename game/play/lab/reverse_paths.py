"""Pathfinding backwards: the squares from which a move reaches any of some goal squares."""

from collections.abc import Collection, Sequence
from functools import cache

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.movement import metres_left, next_dash, pathfinder_for
from game.battle.state.components import Stride
from game.board.lines import offsets_within, plain_length
from game.board.pathfinder import Pathfinder, Route
from game.board.steps import characters_where
from game.model.grid import Square
from game.model.sections import MovementRules


class ReversePathfinder:
    """For one mover, with the movement that it has left. Paths avoid fire and falls."""

    def __init__(self, world: World, mover: Fighter) -> None:
        rules, stride = world.rules[MovementRules], mover.stride
        self._pathfinder = pathfinder = pathfinder_for(world, mover)
        self._whole_move = whole_move = metres_left(world, mover)
        split = next_dash(stats.move(mover).total, Stride(stride.metres, stride.dashes + 1), rules)
        self._split_move = min(whole_move, split) if _splitting_helps(pathfinder) else 0
        self._dashes = rules.dashes - stride.dashes
        self._routes_from = cache(lambda start: pathfinder.moves(start, whole_move))

    def starts_reaching(
        self, ends: Collection[Square], starts: set[Square]
    ) -> dict[Square, Square]:
        """Maps each start from which a move reaches one of the ends to that end."""
        rules, found = self._pathfinder.rules, {}
        offsets = sorted(offsets_within(self._whole_move, rules), key=lambda offset: offset[2])
        goals = set(ends)
        for x, y in _near(starts, goals, offsets):
            for dx, dy, _ in offsets:
                if (end := (x + dx, y + dy)) in goals and self._dash((x, y), end, self._whole_move):
                    found[x, y] = end
                    break
        left = starts - found.keys()
        near = _near(goals, left, offsets_within(self._split_move, rules))
        return found | {s: end for s, end in self._in_several_dashes(near).items() if s in left}

    def connects(self, start: Square, end: Square) -> bool:
        if self._dash(start, end, self._whole_move):
            return True
        near = plain_length(start, end, self._pathfinder.rules) <= self._split_move
        return near and start in self._in_several_dashes([end])

    def _in_several_dashes(self, ends: Collection[Square]) -> dict[Square, Square]:
        """Split movement is shorter, but goes round corners and fighters."""
        cheapest = {end: (0, end) for end in ends}
        frontier = dict(cheapest)
        for _ in range(self._dashes if self._split_move else 0):
            reached: dict[Square, tuple[int, Square]] = {}
            for (x, y), (metres, end) in frontier.items():
                left = self._split_move - metres
                for dx, dy, length in offsets_within(left, self._pathfinder.rules):
                    best = cheapest.get(start := (x + dx, y + dy))
                    if best and best[0] <= metres + length:
                        continue
                    route = self._dash(start, (x, y), left)
                    if route and (best is None or metres + route.metres < best[0]):
                        cheapest[start] = reached[start] = metres + route.metres, end
            frontier = reached
        return {start: end for start, (_, end) in cheapest.items()}

    def _dash(self, start: Square, end: Square, metres: int) -> Route | None:
        pathfinder = self._pathfinder
        if not pathfinder.is_free(start):
            return None
        route = (
            pathfinder.move(start, end, metres)
            if pathfinder.straight
            else self._routes_from(start).get(end)
        )
        unhurt = route and route.metres <= metres and not (route.burns or route.fall)
        return route if unhurt else None


def _splitting_helps(pathfinder: Pathfinder) -> bool:
    """A dash that may bend gains nothing by being split, but for a fire or a jump."""
    if pathfinder.straight or pathfinder.jump is not None:
        return True
    burning = characters_where(lambda kind: kind.burns)
    return any(not burning.isdisjoint(row) for row in pathfinder.grid.rows)


def _near(
    squares: set[Square], others: set[Square], offsets: Sequence[tuple[int, int, int]]
) -> list[Square]:
    """The squares that have one of the others at one of these offsets."""
    if len(others) < len(squares):
        return sorted(squares & {(x + dx, y + dy) for x, y in others for dx, dy, _ in offsets})
    return sorted(
        (x, y) for x, y in squares if any((x + dx, y + dy) in others for dx, dy, _ in offsets)
    )
