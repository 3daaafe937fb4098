"""Hiding, here or in brush that the fighter can get to."""

from collections.abc import Iterator

from game.ai.search.candidates import ACTION_COST, Candidate, expected, having_played
from game.ai.search.destinations import DASH_COST
from game.ai.search.generator import MoveGenerator
from game.battle.actions.dash import Dash
from game.battle.actions.hide import HIDDEN, Hide
from game.battle.commands.action import ActionSpec
from game.battle.queries.paths import MovePath
from game.board.lines import steps_between
from game.model.position import GROUND

_BUSHES_COMPARED = 2
"""For each square that it evaluates in full as a place to end the turn."""


class HideMoves(MoveGenerator):
    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        return action.command is Hide

    def candidates(self) -> Iterator[Candidate]:
        world, me = self._world, self._me
        ready = [each for each in self._claimed if not each.check_actor(world, me)]
        if not ready or me.height != GROUND or me.status(HIDDEN):
            return
        for dashes in map(Dash.along, self._hiding_places()):
            with having_played(world, dashes):
                if not self._still_acting() or Hide().refusal(world):
                    continue
                value = expected(world, Hide(), self._evaluator.value)
            yield Candidate((*dashes, Hide()), value - ACTION_COST - DASH_COST * len(dashes))

    def _hiding_places(self) -> list[MovePath]:
        """Here, and the best of the brush nearest to the fight if it has nothing better to do."""
        destinations, difficulty, grid = self._destinations, self._difficulty, self._world.grid
        here = [destinations.staying] if grid.kind_at(self._me.at).conceals else []
        busy = destinations.attack_positions and not (self._me.crashed or difficulty.farsighted)
        if busy or not destinations.foes:
            return here
        foes = [foe.position.square for foe in destinations.foes]
        unwatched = [
            path
            for square, path in destinations.every_path.items()
            if grid.kind_at(square).conceals and all(steps_between(square, f) > 1 for f in foes)
        ]
        unwatched.sort(key=lambda path: steps_between(path.end, foes[0]))
        nearest = unwatched[: _BUSHES_COMPARED * difficulty.end_squares]
        return here + sorted(nearest, key=lambda path: -destinations.arrival(path))[:1]
