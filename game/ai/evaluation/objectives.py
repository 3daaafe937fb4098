"""The scenario's goals, in the evaluator's terms."""

from collections.abc import Iterable

from game.ai.evaluation.units import Unit
from game.battle.ecs.world import World
from game.battle.state.goals import Goal
from game.board.distances import NO_WAY, distances_into
from game.model.position import GROUND, HIGH, Position
from game.model.sections import BoardRules

_PROTECTED, _LEADING = 4.0, 2.0
"""A fighter with whom the battle is lost counts for so many like it."""
_PULL = {"hold": 5.0, "escape": 16.0}
"""What it costs to be one more turn's run from a goal's squares."""
_ARRIVAL = 0.3
"""Standing outside them counts as this many turns further."""
_HOLDING = 90.0


class Objectives:
    def __init__(self, world: World) -> None:
        self._grid, self._board = world.grid, world.rules[BoardRules]
        self._goals = world.goals
        sides = {fighter.identity.side: fighter.team for fighter in world.fighters()}
        goals = () if world.goals.sandbox else world.goals.all
        self._pursued = [
            (goal, {team for side, team in sides.items() if goal.side in (None, side)})
            for goal in goals
        ]
        self._places = [each for each in self._pursued if each[0].kind in _PULL and each[0].squares]
        self._holds = [each for each in self._places if each[0].kind == "hold"]
        self.named = {goal.fighter for goal in goals if goal.fighter}
        """Those whom a goal names."""
        self._wards = {goal.fighter for goal in goals if goal.kind != "leader"}
        self.squares = {square for goal, _ in self._places for square in goal.squares}

    def importance(self, fighter: str) -> float:
        return _PROTECTED if fighter in self._wards else _LEADING if fighter in self.named else 1.0

    def aggression(self, fighter: str, team: str) -> float:
        """How much its goals leave it to want a fight, where 1 is as much as usual."""
        if fighter in self._wards:
            return 0.0
        for goal, teams in self._pursued:
            if goal.kind == "survive":
                return 0.0 if team in teams else 2.0
            if goal.kind == "escape" and goal.fighter is None and team in teams:
                return 0.0
        return 0.2 if self._holds else 1.0

    def position_value(self, unit: Unit, position: Position) -> float:
        """What a fighter's place is worth to its team. It is never above 0."""
        position_value = 0.0
        for goal, teams in self._places:
            runs = unit.team in teams and goal.fighter in (None, unit.id)
            if (runs or goal.kind == "hold") and not _inside(position, goal):
                metres = self.metres_to(goal, unit, position)
                if metres < NO_WAY:
                    turns = metres / max(unit.stats.move, 1) + _ARRIVAL + (not unit.move) / 2
                    position_value -= _PULL[goal.kind] * turns
        return position_value

    def metres_to(self, goal: Goal, unit: Unit, position: Position) -> int:
        """Into its squares, by air for one who can fly. From `NO_WAY` up, there is no way."""
        grid, height = unit.ground(self._grid), HIGH if unit.stats.wings else GROUND
        way = distances_into(grid, self._board, height, goal.squares, unit.fire_detour, unit.jump)
        return way[position.square]

    def holders(self, places: Iterable[tuple[str, Position]]) -> tuple[str, float] | None:
        """The team that will gain a round of `hold` if nobody moves, and what that is worth."""
        if not self._holds:
            return None
        places = list(places)
        for goal, teams in self._holds:
            present = {team for team, position in places if _inside(position, goal)}
            if len(present) == 1 and (team := present.pop()) in teams:
                left = max(goal.rounds - self._goals.held.get(team, 0), 1)
                return team, _HOLDING / left**1.5
        return None


def _inside(position: Position, goal: Goal) -> bool:
    return position.height == GROUND and position.square in goal.squares
