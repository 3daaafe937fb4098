"""Playing the best candidates out on the battle itself, as far as the next enemy's reply."""

from msgspec.structs import replace

from game.ai.bans import NO_BANS
from game.ai.difficulty import NORMAL
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import Candidate, best_first, end_turns_until, having_played
from game.ai.search.turn_planner import TurnPlanner
from game.battle.actions.end import End
from game.battle.lookahead.outcomes import chance_outcomes

_ENEMY = replace(
    NORMAL,
    end_squares=1,
    attack_positions=2,
    guesses=3,
    doubt=3.0,
    variants=0,
    decisive_bias=0.0,
)
"""How an enemy is taken to think."""

_CONTENDERS = 3
_CLOSE = 2.5
"""Candidates further than this below the best are not played out."""
_LIKELY = 0.3
_TRUST = 0.6


class ReplySearch:
    """The evaluator counts each enemy's plain attack, so only what a reply adds is taken off.

    That is whatever a maneuver, a Charge or a throw gains beyond the plain attack.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._world = evaluator, evaluator.world
        self._nodes = evaluator.difficulty.nodes

    def reordered(self, candidates: list[Candidate]) -> list[Candidate]:
        close = [
            each for each in candidates[:_CONTENDERS] if each.value > candidates[0].value - _CLOSE
        ]
        if len(close) < 2:
            return candidates
        tried = []
        for candidate in close:
            if self._nodes > 0:
                tried.append(
                    replace(candidate, value=candidate.value - _TRUST * self._surprise(candidate))
                )
        # Those not played out are taken to fare like the worst that was.
        worst = max(old.value - new.value for old, new in zip(close, tried, strict=False))
        rest = [replace(each, value=each.value - worst) for each in candidates[len(tried) :]]
        return best_first(tried + rest)

    def _surprise(self, candidate: Candidate) -> float:
        world, me = self._world, self._evaluator.me
        *before, last = candidate.commands
        total = weight = 0.0
        with having_played(world, before):
            if isinstance(last, End):
                return self._after_the_turn()
            for outcome in chance_outcomes(world, (last,)):
                if outcome.chance >= _LIKELY and world.order.active == me.id:
                    total += outcome.chance * self._after_the_turn()
                    weight += outcome.chance
        return total / weight if weight else 0.0

    def _after_the_turn(self) -> float:
        """Allies who come first are taken to stay where they are."""
        world, team = self._world, self._evaluator.me.team
        with world.speculate():
            if end_turns_until(world, lambda fighter: fighter.team != team):
                return self._beyond_the_plain_attack()
        return 0.0

    def _beyond_the_plain_attack(self) -> float:
        world = self._world
        assert world.order.active
        enemy = Evaluator(world, world[world.order.active], _ENEMY)
        surprise = TurnPlanner(enemy, NO_BANS).beyond_the_plain_attack()
        self._nodes -= enemy.evaluated
        return surprise
