"""Everything worth doing with what is left of a turn, or in answer to an attack."""

from msgspec.structs import replace

from game.ai.bans import NO_BANS, Bans, allowed_answers
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.attack_moves import AttackMoves, attack_bonus
from game.ai.search.attack_variants import PREPARATIONS, AttackVariants
from game.ai.search.candidates import Candidate, best_first, expected, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.support_moves import SupportMoves
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.commands.attack import Attack
from game.battle.commands.command import Command
from game.battle.execution import submit
from game.battle.queries.reach import lying_near

_MOST_SECOND_THOUGHTS = 3
_HIT = 14.0
"""About how much better a hit is than a miss, and so what a surer attack is worth."""


def answers(evaluator: Evaluator, banned: Bans) -> list[Candidate]:
    """The reactions to the attack that is pending, letting it come first."""
    asked = evaluator.world.pending
    assert asked
    offered = list(allowed_answers(asked, banned))
    return [
        Candidate((each,), expected(evaluator.world, each, evaluator.value)) for each in offered
    ]


class TurnPlanner:
    def __init__(self, evaluator: Evaluator, banned: Bans) -> None:
        self._evaluator, self._banned = evaluator, banned
        self._world, self._me, self._difficulty = (
            evaluator.world,
            evaluator.me,
            evaluator.difficulty,
        )

    def options(self, brisk: bool = False) -> list[Candidate]:
        """Best first.

        If `brisk`, it prepares an attack as soon as the first estimates favour one, and forecasts
        only once it has seen how that went.
        """
        evaluator = self._evaluator
        destinations = Destinations(evaluator, self._banned, self._target_chosen())
        attack_moves = AttackMoves(evaluator, destinations, self._banned)
        options, estimates = self._end_squares(destinations), attack_moves.estimates()
        if not self._target_chosen():
            options += SupportMoves(
                evaluator, destinations, self._banned, self._follow_up
            ).options()
        if brisk and estimates:
            base = evaluator.value() + attack_bonus(evaluator)
            hunches = [Candidate((*i.path.commands(), i.attack), base + i.hope) for i in estimates]
            if ready := self.prepared(best_first(options + hunches)):
                return [ready]
        maneuvers = attack_moves.maneuvers()
        options += attack_moves.blows(estimates) + maneuvers
        options += attack_moves.variants(
            maneuvers, max((each.value for each in options), default=0.0)
        )
        return self._with_second_thoughts(best_first(options))

    def prepared(self, options: list[Candidate]) -> Candidate | None:
        """A preparation for one of the leading attacks, if that would make it the best option."""
        if not self._difficulty.tactical or self._me.turn.extra:
            return None
        tried: list[object] = []
        best = None
        for option in options:
            *before, attack = option.commands
            if (
                option.value < options[0].value - _HIT / 4
                or len(tried) == self._difficulty.maneuvers + 1
            ):
                break
            place = before, getattr(attack, "target", None)
            if not isinstance(attack, Attack) or place in tried:
                continue
            tried.append(place)
            with having_played(self._world, before):
                found = AttackVariants(self._evaluator).preparation(attack, self._banned)
            if found and (value := option.value + _HIT * found[1]) > (best or options[0]).value:
                best = Candidate((*before, found[0]), value)
        return best

    def beyond_the_plain_attack(self) -> float:
        """How much more its best attack gains than the plain one that a survey reckons on."""
        attack_moves = AttackMoves(
            self._evaluator,
            destinations := Destinations(self._evaluator, self._banned),
            self._banned,
        )
        options = attack_moves.blows(attack_moves.estimates()) + attack_moves.maneuvers()
        plain = [each for each in options if isinstance(each.commands[-1], PlainAttack)]
        usual = max((each.value for each in plain), default=None)
        if usual is None:
            usual = self._evaluator.value() + destinations.estimate(attack_bonus(self._evaluator))
        return max([usual, *(each.value for each in options)]) - usual

    def _target_chosen(self) -> str | None:
        """Whom it has just prepared to attack."""
        done = self._me.turn.done
        if not done or done[-1] not in (each.do for each in PREPARATIONS) or self._me.turn.mains:
            return None
        named = (status.other for status in self._me.statuses if status.other and status.ends)
        return next((name for name in named if not self._world[name].out), None)

    def _follow_up(self, destinations: Destinations) -> list[Candidate]:
        attack_moves = AttackMoves(self._evaluator, destinations, self._banned)
        maneuvers = attack_moves.maneuvers() if self._difficulty.farsighted else []
        return (
            self._end_squares(destinations)
            + attack_moves.blows(attack_moves.estimates()[:2])
            + maneuvers
        )

    def _end_squares(self, destinations: Destinations) -> list[Candidate]:
        """Ending the turn here, or going elsewhere with no attack in mind."""
        if End().check(self._world, self._me):
            return []
        options = [Candidate((End(),), self._evaluator.value())]
        for path in destinations.retreats():
            with having_played(self._world, path.commands()):
                value = self._evaluator.value() - DASH_COST * len(path.routes)
                done = self._nothing_left()
            options.append(Candidate((*path.commands(), *[End()] * done), value))
        return options

    def _nothing_left(self) -> bool:
        """Whether a last dash leaves nothing that is worth another look."""
        me, world = self._me, self._world
        if world.order.active != me.id or not me.turn.mains or me.terms("extra_mains"):
            return False
        return not (me.stance().has_wings or me.bond() or lying_near(world, me))

    def _with_second_thoughts(self, options: list[Candidate]) -> list[Candidate]:
        """Mark the best attacks down to what they give if their targets answer them well."""
        checked: list[tuple[Command, ...]] = []
        while options and options[0].commands not in checked and self._difficulty.tactical:
            if len(checked) == _MOST_SECOND_THOUGHTS:
                return best_first([each for each in options if each.commands in checked])
            checked.append(options[0].commands)
            options = best_first([self._answered(options[0]), *options[1:]])
        return options

    def _answered(self, option: Candidate) -> Candidate:
        *before, attack = option.commands
        if not isinstance(attack, Attack):
            return option
        with having_played(self._world, before):
            submit(self._world, attack)
            if not self._world.pending:
                return option
            values = [each.value for each in answers(self._evaluator, NO_BANS)]
        return replace(option, value=option.value + min(values) - values[0])
