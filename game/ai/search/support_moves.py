"""The actions that are neither attacks nor dashes and have no target, and what they lead to."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from game.ai.bans import Bans, allowed_actions
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.attack_moves import attack_bonus
from game.ai.search.candidates import Candidate, best_first, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.attack import Attack
from game.battle.commands.command import Action
from game.battle.lookahead.legal import legal_forms
from game.battle.lookahead.outcomes import ChanceOutcome, chance_outcomes
from game.battle.queries.movement import metres_left

_FUSS = 0.15
"""What any action must gain to be worth taking."""
_WORTH_A_CLOSER_LOOK = -0.5


class ActorSummary(Struct, frozen=True):
    """What a fighter can do at once, and how it stands."""

    powers: dict[bool, int]
    """Its best blow, and its best shot or throw."""
    height: str
    metres: int
    worth: float
    merits: tuple[float, ...]

    def frees(self, before: "ActorSummary") -> bool:
        """Whether it can attack or fly as it could not before."""
        stronger = (power > before.powers.get(sort, -99) for sort, power in self.powers.items())
        return self.height != before.height or any(stronger)

    def improves(self, before: "ActorSummary") -> bool:
        return any(new > old for new, old in zip(self.merits, before.merits, strict=True))


class SupportMoves:
    """`follow_up` gives the options of a fighter whose survey is given, with no more asides."""

    def __init__(
        self,
        evaluator: Evaluator,
        destinations: Destinations,
        banned: Bans,
        follow_up: Callable[[Destinations], list[Candidate]],
    ) -> None:
        self._evaluator, self._banned, self._follow_up = evaluator, banned, follow_up
        self._world, self._me, self._destinations = evaluator.world, evaluator.me, destinations
        self._before = self._outlook()
        self._to_beat = evaluator.value() + destinations.estimate(attack_bonus(evaluator))
        # With a foe in reach, running further is a thought only for one with a reason to run.
        pressed = (
            evaluator.me.crashed or bool(evaluator.objectives.squares) or not evaluator.aggression
        )
        self._may_run = (
            not destinations.attack_positions or pressed or evaluator.difficulty.farsighted
        )

    def options(self) -> Iterator[Candidate]:
        world, me = self._world, self._me
        support_moves = [
            form
            for action in allowed_actions(self._banned)
            if action not in (Dash, End) and not issubclass(action, Attack)
            if "target" not in action.__struct_fields__
            for form in legal_forms(world, action)
        ]
        fruitful = []
        for support in support_moves:
            options = self._after((support,))
            yield from options
            if options and support.cost_for(me) == "main" and self._goes_with_an_attack(support):
                fruitful.append(support)
        for support in support_moves if fruitful and self._evaluator.difficulty.tactical else ():
            for second in fruitful if self._allows_two_mains(support) else ():
                yield from self._after((support, second))

    def _goes_with_an_attack(self, support: Action) -> bool:
        with having_played(self._world, (support,)):
            now, before = self._outlook(), self._before
            running = now.metres > before.metres and not self._destinations.in_the_fight
            return (
                now.frees(before)
                or now.worth > before.worth + 1
                or (running and self._evaluator.difficulty.farsighted)
            )

    def _allows_two_mains(self, support: Action) -> bool:
        if support.cost_for(self._me) != "free":
            return False
        with having_played(self._world, (support,)):
            return not self._world.agenda and bool(self._me.terms("extra_mains"))

    def _outlook(self) -> ActorSummary:
        me = self._evaluator.view.unit(self._me, at_once=True)
        arms = sorted(me.arms, key=lambda mode: mode.power)
        powers = {mode.range > 0: mode.power + 2 * me.modifiers.dice(mode) for mode in arms}
        passing = sum(amount for amount, _ in me.effects.passing_defence)
        defence = me.stats.defence + me.effects.defence + passing
        merits = me.value, defence, me.effects.unseen, bool(self._me.control and not me.grips)
        return ActorSummary(
            powers, self._me.height, metres_left(self._world, self._me), me.value, merits
        )

    def _after(self, support_moves: tuple[Action, ...]) -> list[Candidate]:
        """Nothing, if they change nothing for the better."""
        world, cost = self._world, _FUSS * len(support_moves)
        ways: list[tuple[float, list[Candidate]]] = []
        with having_played(world, support_moves[:-1]):
            if support_moves[-1].refusal(world):
                return []
            for outcome in chance_outcomes(world, support_moves[-1:]):
                ways.append((outcome.chance, self._sequels(outcome)))
        if len(ways) == 1:
            # It ends its turn only after looking again, as it may then have more to do.
            bare = [Candidate((), o.value) if o.commands == (End(),) else o for o in ways[0][1]]
            return [each.after(support_moves, cost) for each in bare]
        # The dice may change nothing, and then the turn goes on as it would have.
        spent = (
            self._evaluator.value()
            if support_moves[-1].cost_for(self._me) == "main"
            else self._to_beat
        )
        mean = sum(chance * (found[0].value if found else spent) for chance, found in ways)
        return [Candidate(support_moves, mean - cost)]

    def _sequels(self, outcome: ChanceOutcome) -> list[Candidate]:
        """What to do next, best first."""
        evaluator, before = self._evaluator, self._before
        if self._world.order.active != self._me.id:
            return [Candidate((), evaluator.value(outcome))]
        now = self._outlook()
        if not (now.frees(before) or (now.metres > before.metres and self._may_run)):
            return self._here_or_elsewhere(outcome, now) if now.improves(before) else []
        wider, value, keen = (
            Destinations(evaluator, self._banned),
            evaluator.value(outcome),
            attack_bonus(evaluator),
        )
        if value + wider.estimate(keen) < self._to_beat + _WORTH_A_CLOSER_LOOK:
            return [Candidate((), value)]
        return best_first(self._follow_up(wider))[:2] or [Candidate((), value)]

    def _here_or_elsewhere(self, outcome: ChanceOutcome, now: ActorSummary) -> list[Candidate]:
        """With nobody to strike, an aside that betters a fighter goes well with a move."""
        evaluator, destinations = self._evaluator, self._destinations
        options = [Candidate((), evaluator.value(outcome))]
        may_move = (
            not destinations.attack_positions
            and evaluator.difficulty.tactical
            and outcome.chance == 1
        )
        for path in (
            destinations.retreats() if may_move and now.metres == self._before.metres else ()
        ):
            with having_played(self._world, path.commands()):
                options.append(
                    Candidate(path.commands(), evaluator.value() - DASH_COST * len(path.routes))
                )
        return best_first(options)[:1]
