"""Opening a door for what lies beyond it, and shutting one in an enemy's face."""

from collections.abc import Iterator

from game.ai.search.candidates import ACTION_COST, Candidate, best_first, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.generator import EnablingMoves
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.commands.action import ActionSpec
from game.battle.queries.paths import MovePath
from game.board.steps import beyond_closed_doors
from game.model.grid import Square
from game.model.position import GROUND, Position

_WORTH_SHUTTING = 1.0
"""Were it less, friends would shut a door that others must open again."""
_FOES_SOUGHT = 3


class DoorMoves(EnablingMoves):
    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        return action.command is Door

    def candidates(self) -> Iterator[Candidate]:
        world, me = self._world, self._me
        for action in self._claimed if world.grid.edges else ():
            if action.check_actor(world, me):
                continue
            for path, beyond in self._ways_through():
                yield from self._swinging(path, beyond, 0.0)
            for beyond in Door.squares(action, world, me):
                if not world.grid.edge_between(me.at, beyond):
                    yield from self._swinging(self._destinations.staying, beyond, _WORTH_SHUTTING)

    def _ways_through(self) -> list[tuple[MovePath, Square]]:
        """A path to each of the most promising closed doors, and the square beyond it."""
        grid, destinations = self._world.grid, self._destinations
        ways = [
            (self._left_to_go(beyond), path.metres, square, beyond, path)
            for square, path in {self._me.at: destinations.staying, **destinations.paths}.items()
            for beyond in beyond_closed_doors(grid, square)
        ]
        best: dict[tuple[int, ...], tuple[MovePath, Square]] = {}
        for *_, square, beyond, path in sorted(ways, key=lambda each: each[:4]):
            best.setdefault(grid.doors_between(square, beyond), (path, beyond))
        return list(best.values())[: self._difficulty.end_squares]

    def _left_to_go(self, square: Square) -> tuple[float, int]:
        """To its goal, and to the nearest enemy."""
        evaluator, position = self._evaluator, Position(square, GROUND)
        me, foes = evaluator.view.unit(self._me), self._destinations.foes[:_FOES_SOUGHT]
        ways = (evaluator.terrain.walk(me, position, foe.position.square) for foe in foes)
        return -evaluator.objectives.position_value(me, position), min(ways, default=0)

    def _swinging(self, path: MovePath, beyond: Square, margin: float) -> Iterator[Candidate]:
        """It ends with the door, as the rest of the turn is then planned afresh."""
        commands = (*Dash.along(path), Door(to=beyond))
        with having_played(self._world, commands[:-1]):
            if not self._still_acting() or commands[-1].refusal(self._world):
                return
            with having_played(self._world, commands[-1:]):
                onward = self._follow_up(Destinations(self._evaluator, self._banned))
        for best in best_first(onward)[:1]:
            cost = ACTION_COST + margin + DASH_COST * len(path.routes)
            yield Candidate(commands, best.value - cost)
