"""What the move generators share.

A generator only prunes: it `claims` the actions that it knows how to try cheaply, and
`OtherMoves` tries all the rest.
"""

from collections.abc import Callable

from game.ai.bans import Bans, allowed_actions
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.attack_variants import AttackVariants
from game.ai.search.candidates import Candidate, expected
from game.ai.search.destinations import Destinations
from game.battle.actions.end import End
from game.battle.commands.action import Action, ActionSpec
from game.battle.lookahead.legal import legal_forms
from game.battle.lookahead.outcomes import ChanceOutcome
from game.battle.queries.movement import metres_left

FollowUp = Callable[[Destinations], list[Candidate]]
"""The candidates for the rest of a turn, with no more enabling moves."""


class MoveGenerator:
    """For the evaluator's fighter, with the world as it is when the generator is made."""

    def __init__(self, evaluator: Evaluator, destinations: Destinations, banned: Bans) -> None:
        self._evaluator, self._destinations, self._banned = evaluator, destinations, banned
        self._world, self._me = evaluator.world, evaluator.me
        self._difficulty = evaluator.difficulty
        self._variants = AttackVariants(evaluator)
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

    def _must_choose(self) -> bool:
        return bool(End().check(self._world, self._me))

    def _value_after(self, outcome: ChanceOutcome) -> float:
        if self._still_acting() and self._must_choose():
            return self._best_grapple_effect(outcome)
        return self._evaluator.value(outcome) + self._retreat()

    def _best_grapple_effect(self, outcome: ChanceOutcome) -> float:
        """The action has left something that must be chosen before the turn can end."""
        world, me = self._world, self._me
        forms: list[Action] = []
        for action in self._allowed:
            if action.listing.group != "grapple" or action.check_actor(world, me):
                continue
            if action.has_attack_roll:
                forms += [form for _, form in self._variants.best_blows(action, me.partner())[:1]]
            else:
                forms += legal_forms(world, action)
        values = (expected(world, form, self._evaluator.value) for form in forms)
        return max(values, default=self._evaluator.value(outcome))


class EnablingMoves(MoveGenerator):
    """Those that are worth what can be done after them."""

    def __init__(
        self, evaluator: Evaluator, destinations: Destinations, banned: Bans, follow_up: FollowUp
    ) -> None:
        super().__init__(evaluator, destinations, banned)
        self._follow_up = follow_up
