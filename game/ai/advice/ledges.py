"""The falls that an enemy could deal, by a Shove or by a technique that pushes or pulls."""

from collections.abc import Iterator

from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.hazards import Hazard, hazards_around
from game.ai.evaluation.units import Unit
from game.battle.actions.shove import ShoveRules
from game.battle.ecs.world import World
from game.board.lines import heading, plain_length
from game.board.sight import has_high_ground, in_close_reach, in_sight
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules
from game.model.techniques import Technique


class Ledges:
    """For a target on the ground, and an enemy who can get to some places."""

    def __init__(self, world: World, by: Unit, target: Unit, places: list[Position]) -> None:
        self._grid, self._board = world.grid, world.rules[BoardRules]
        self._by, self._places, self._shove = by, places, world.rules[ShoveRules]
        self._can_shove = not by.grips and (self._shove.riders or not target.stats.mount)

    def falls(
        self, means: AttackMode | Technique, square: Square, reach: int
    ) -> Iterator[tuple[int, bool]]:
        """The levels of each, and whether it is dealt from the high ground."""
        there = Position(square)
        for ledge, place in self._hurls(means, square):
            if self._reaches(place, there, reach):
                yield ledge.levels, has_high_ground(self._grid, place, there)

    def _hurls(
        self, means: AttackMode | Technique, square: Square
    ) -> Iterator[tuple[Hazard, Position]]:
        """Each ledge, with each place that is on the right side for it."""
        throw, places = self._by.stats.throw, self._places
        if isinstance(means, AttackMode):
            if self._can_shove and not means.range:
                for ledge in self._around(square, throw, self._shove.direction == "fan"):
                    yield from ((ledge, each) for each in places if each.square in ledge.sides)
            return
        for effect in means.effects:
            far = effect.on == "target" and (effect.push or effect.pull)
            for ledge in (
                self._around(square, throw if far == "throw" else far, False) if far else ()
            ):
                dx, dy = ledge.direction
                way = (dx, dy) if effect.push else (-dx, -dy)
                yield from ((ledge, each) for each in places if heading(each.square, square) == way)

    def _around(self, square: Square, metres: int, fan: bool) -> list[Hazard]:
        hazards = hazards_around(self._grid, self._board, square, metres, fan)
        return [each for each in hazards if each.kind == "ledge"]

    def _reaches(self, place: Position, there: Position, reach: int) -> bool:
        if not reach:
            return in_close_reach(self._grid, place, there)
        near = plain_length(place.square, there.square, self._board) <= reach
        return near and in_sight(self._grid, place, there)
