"""The actions that need no aim and are no attack, such as Stand or Equip, and what they lead to."""

from collections.abc import Iterator

from msgspec import Struct

from game.ai.bans import Bans
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import ACTION_COST, Candidate, best_first, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.generator import EnablingMoves, FollowUp
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.flurry import Flurry
from game.battle.actions.fly import Fly
from game.battle.actions.guard import Guard
from game.battle.actions.hide import Hide
from game.battle.actions.release import Release
from game.battle.actions.sprint import Sprint
from game.battle.commands.action import Action, ActionSpec
from game.battle.ecs.events import InitiativeShifted, StatusLost
from game.battle.ecs.requests import Cost
from game.battle.lookahead.legal import legal_forms
from game.battle.lookahead.outcomes import ChanceOutcome, chance_outcomes
from game.battle.queries.movement import metres_left
from game.model.position import GROUND

_WORTH_A_CLOSER_LOOK = -0.5
_BEYOND_A_GUARD = 5.0
"""With an attack that promises more, a hasty fighter does not think of guarding."""


class ActorSummary(Struct, frozen=True):
    """What a fighter can do at once, and how it stands."""

    powers: dict[bool, int]
    """Its best blow, and its best shot or throw."""
    height: str
    metres: int
    value: float
    merits: tuple[float, ...]

    def opens_up(self, before: "ActorSummary", choosy: bool) -> bool:
        """Whether it can attack or fly as it could not before; if `choosy`, better than ever."""
        best = max(before.powers.values(), default=-99) if choosy else -99
        stronger = (
            power > max(best, before.powers.get(sort, -99)) for sort, power in self.powers.items()
        )
        return self.height != before.height or any(stronger)

    def improves(self, before: "ActorSummary") -> bool:
        return any(new > old for new, old in zip(self.merits, before.merits, strict=True))


class SupportMoves(EnablingMoves):
    def __init__(
        self, evaluator: Evaluator, destinations: Destinations, banned: Bans, follow_up: FollowUp
    ) -> None:
        super().__init__(evaluator, destinations, banned, follow_up)
        self._before = self._summary()
        self._to_beat = evaluator.value() + destinations.best_gain()
        # With a foe in reach, running further is only for one with a reason to run.
        pressed = self._me.crashed or evaluator.objectives.squares or not evaluator.aggression
        near = destinations.attack_positions or (
            self._difficulty.tactical and destinations.closes_in
        )
        self._may_run = not near or pressed or self._difficulty.farsighted
        self._choosy = bool(destinations.attack_positions) and not self._difficulty.farsighted

    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        elsewhere = action.has_attack_roll or action.technique or action.command is Hide
        return action.targeting == "none" and not elsewhere

    def candidates(self) -> Iterator[Candidate]:
        claimed = (action for action in self._claimed if action.command is not End)
        forms = [form for action in claimed for form in legal_forms(self._world, action)]
        before_an_attack = []
        for form in forms:
            candidates = [] if self._is_pointless(form) else self._after((form,))
            yield from candidates
            if candidates and self._cost(form) == "main" and self._goes_with_an_attack(form):
                before_an_attack.append(form)
            if candidates and isinstance(form, Sprint) and self._me.height == GROUND:
                for take_off in (each for each in forms if isinstance(each, Fly)):
                    yield from self._after((take_off, form))
        for form in forms if before_an_attack else ():
            for second in before_an_attack if self._allows_two_mains(form) else ():
                found = self._after((form, second))
                yield from (each.after((), self._difficulty.oversight) for each in found)

    def _is_pointless(self, form: Action) -> bool:
        """By itself, and with no need to play it to see that."""
        if isinstance(form, Sprint):
            return not self._may_run
        if isinstance(form, Guard) and self._choosy:
            return self._destinations.best_gain() > _BEYOND_A_GUARD
        return isinstance(form, Flurry)

    def _cost(self, form: Action) -> Cost:
        return form.spec(self._world).cost_for(self._me)

    def _goes_with_an_attack(self, form: Action) -> bool:
        with having_played(self._world, (form,)):
            now, before = self._summary(), self._before
            running = now.metres > before.metres and not self._destinations.in_the_fight
            return (
                now.opens_up(before, self._choosy)
                or now.value > before.value + 1
                or (running and self._difficulty.farsighted)
            )

    def _allows_two_mains(self, form: Action) -> bool:
        if self._cost(form) != "free":
            return False
        with having_played(self._world, (form,)):
            return not self._world.agenda and bool(self._me.terms("extra_mains"))

    def _summary(self) -> ActorSummary:
        me = self._evaluator.view.unit(self._me, at_once=True)
        modes = sorted(me.modes, key=lambda mode: mode.power)
        powers = {mode.range > 0: mode.power + 2 * me.modifiers.dice(mode) for mode in modes}
        passing = sum(amount for amount, _ in me.effects.passing_defence)
        defence = me.stats.defence + me.effects.defence + passing
        merits = me.value, defence, bool(self._me.control and not me.grips)
        metres = metres_left(self._world, self._me)
        return ActorSummary(powers, self._me.height, metres, me.value, merits)

    def _after(self, forms: tuple[Action, ...]) -> list[Candidate]:
        """Nothing, if they change nothing for the better."""
        world, cost = self._world, ACTION_COST * len(forms)
        # A grapple's effect is as good as an attack for keeping a fight from going stale.
        is_effect = forms[-1].spec(world).listing.group == "grapple" and self._must_choose()
        cost -= self._evaluator.attack_bonus * (is_effect and not isinstance(forms[-1], Release))
        branches: list[tuple[float, list[Candidate]]] = []
        with having_played(world, forms[:-1]):
            if forms[-1].refusal(world):
                return []
            for outcome in chance_outcomes(world, forms[-1:]):
                branches.append((outcome.chance, self._continuations(outcome)))
        if len(branches) == 1:
            # It ends its turn only after looking again, as it may then have more to do.
            bare = [Candidate((), c.value) if c.commands == (End(),) else c for c in branches[0][1]]
            return [each.after(forms, cost) for each in bare]
        # The dice may change nothing, and then the turn goes on as it would have.
        in_vain = self._evaluator.value() if self._cost(forms[-1]) == "main" else self._to_beat
        mean = sum(chance * (found[0].value if found else in_vain) for chance, found in branches)
        return [Candidate(forms, mean - cost)]

    def _continuations(self, outcome: ChanceOutcome) -> list[Candidate]:
        """What to do next, best first."""
        evaluator, before = self._evaluator, self._before
        if not self._still_acting():
            return [Candidate((), evaluator.value(outcome))]
        now = self._summary()
        runs = now.metres > before.metres and self._may_run
        opens_up = runs or now.opens_up(before, self._choosy)
        if not opens_up and now.improves(before):
            return self._here_or_elsewhere(outcome, now)
        if not (opens_up or self._touches_others(outcome)):
            return []
        wider, value = Destinations(evaluator, self._banned), evaluator.value(outcome)
        if value + wider.best_gain() < self._to_beat + _WORTH_A_CLOSER_LOOK:
            return [Candidate((), value)]
        return best_first(self._follow_up(wider))[:2] or [Candidate((), value)]

    def _touches_others(self, outcome: ChanceOutcome) -> bool:
        """As a shout or a burst would. The end of a bond shows in the fighter's own summary."""
        for event in self._world.events[outcome.first_event :]:
            if isinstance(event, StatusLost) and event.status.bond:
                return False
            about = event.shift if isinstance(event, InitiativeShifted) else event
            if getattr(about, "fighter", self._me.id) != self._me.id:
                return True
        return False

    def _here_or_elsewhere(self, outcome: ChanceOutcome, now: ActorSummary) -> list[Candidate]:
        """With nobody to strike, what betters a fighter goes well with a move."""
        evaluator, destinations = self._evaluator, self._destinations
        candidates = [Candidate((), evaluator.value(outcome))]
        idle = not destinations.attack_positions and self._difficulty.tactical
        if idle and outcome.chance == 1 and now.metres == self._before.metres:
            for dashes in map(Dash.along, destinations.best_end_squares()):
                with having_played(self._world, dashes):
                    candidates.append(
                        Candidate(dashes, evaluator.value() - DASH_COST * len(dashes))
                    )
        return best_first(candidates)[:1]
