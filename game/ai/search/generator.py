"""What the move generators share.

A generator only prunes: it `claims` the actions that it knows how to try cheaply, and
`OtherMoves` tries all the rest.
"""

from game.ai.bans import Bans, allowed_actions
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.destinations import Destinations
from game.battle.commands.action import ActionSpec
from game.battle.queries.movement import metres_left


class MoveGenerator:
    """For the evaluator's fighter, with the world as it is when the generator is made."""

    def __init__(self, evaluator: Evaluator, destinations: Destinations, banned: Bans) -> None:
        self._evaluator, self._destinations, self._banned = evaluator, destinations, banned
        self._world, self._me = evaluator.world, evaluator.me
        self._difficulty = evaluator.difficulty
        self._allowed = allowed_actions(self._world, self._me, banned)
        self._claimed = [action for action in self._allowed if self.claims(action)]

    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        raise NotImplementedError

    def _still_acting(self) -> bool:
        return self._world.order.active == self._me.id

    def _retreat(self) -> float:
        """What a last dash could still gain, from where the world now has the fighter."""
        if self._still_acting() and self._destinations.mobile:
            return self._destinations.retreat(self._me.at, metres_left(self._world, self._me))
        return 0.0
