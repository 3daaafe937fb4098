"""Which square to shoot from: most can be ruled out by the shots that are already known."""

import math
from collections.abc import Iterator

from game.battle.commands.action import Action
from game.battle.commands.attack import AimedAttack
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.paths import MovePath
from game.board.lines import neighbours, plain_lengths, steps_between
from game.board.sight import has_cover, has_high_ground, in_close_reach, in_sight
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules
from game.play.lab.measures import KnownShots, Rank, Reading
from game.play.lab.replies import PathsByEnd

_UNKNOWN: Rank = (math.inf,)
_REFUSED: Rank = ()


class ShotSearch:
    """A branch and bound over an attacker's paths, against a target where it now stands.

    Of equal ranks the easier path wins, and staying, which has no path, is the easiest.
    """

    def __init__(self, world: World, action: Action, target: Fighter, known: KnownShots) -> None:
        actor = action.actor(world)
        self._grid, self._rules, self._known = world.grid, world.rules[BoardRules], known
        self._height, self._target = actor.height, target.position
        self._keeps_weapon = (
            bool(known.readings)
            and isinstance(action, AimedAttack)
            and not action.arms(world, actor).thrown
        )
        """A throw depends on the square in more ways, as what is thrown may lie on the ground."""
        self._start = actor.at
        self._ease = 0
        """Of the path being tried: 0 for the easiest, and down from there."""
        self._shot = 0, False
        """Of that path: the metres to the target, and whether it has the high ground."""
        self._to_beat: tuple[Rank, int] = _REFUSED, 1

    def is_better(self, rank: Rank) -> bool:
        """Whether the path being tried is the best so far, if it gives this."""
        return (rank, self._ease) > self._to_beat

    def must_beat(self, rank: Rank) -> None:
        """The path being tried gives this, and is the best so far."""
        self._to_beat = rank, self._ease

    def worth_trying(self, paths: PathsByEnd) -> Iterator[tuple[MovePath | None, Reading | None]]:
        """The most promising first, each with its reading if that is known."""
        ends, uncovered = [self._start, *paths], self._known.uncovered
        metres, above = plain_lengths(ends, self._target.square, self._rules), self._above(ends)
        bounds = [
            uncovered[high].get(far, _UNKNOWN) for far, high in zip(metres, above, strict=True)
        ]
        for index in map(ends.index, self._in_close_reach(paths)):
            bounds[index] = self._known.point_blank.get((metres[index], above[index]), _UNKNOWN)
        for index in sorted(range(len(ends)), key=bounds.__getitem__, reverse=True):
            self._ease, end = -index, ends[index]
            if not self.is_better(bounds[index]):
                return
            far, high = self._shot = metres[index], above[index]
            if not far or not self.is_better(uncovered[high].get(far, _UNKNOWN)):
                continue
            if not self._is_known(end, far, high):
                yield paths.get(end), None
            elif self._sees_from(end):
                yield paths.get(end), self._reading(end, far, high)

    def note_out_of_range(self) -> None:
        """The path being tried ends too far away, and so will any other with the same shot."""
        metres, above = self._shot
        self._known.uncovered[above][metres] = _REFUSED

    def _in_close_reach(self, paths: PathsByEnd) -> Iterator[Square]:
        for end in neighbours(self._target.square) if self._keeps_weapon else ():
            here = Position(end, self._height)
            if end in paths and in_close_reach(self._grid, here, self._target):
                yield end

    def _is_known(self, square: Square, metres: int, above: bool) -> bool:
        """Whether sight is all that it needs to be legal, and cover all that can change it."""
        seen = self._keeps_weapon and (metres, above, False) in self._known.readings
        return seen and steps_between(square, self._target.square) > 1

    def _sees_from(self, square: Square) -> bool:
        return in_sight(self._grid, Position(square, self._height), self._target)

    def _above(self, squares: list[Square]) -> list[bool]:
        grid, height = self._grid, self._height
        if not grid.levels:
            return [False] * len(squares)
        return [has_high_ground(grid, Position(at, height), self._target) for at in squares]

    def _reading(self, square: Square, metres: int, above: bool) -> Reading | None:
        cover = has_cover(self._grid, Position(square, self._height), self._target)
        return self._known.readings.get((metres, above, cover))
