"""The uses of techniques that are worth forecasting. Each is known by its data alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.search.candidates import ACTION_COST, Candidate, expected, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.generator import MoveGenerator
from game.ai.search.technique_aims import Aim, TechniqueAims
from game.battle.actions.dash import Dash
from game.battle.actions.use import Use
from game.battle.commands.action import Action, ActionSpec
from game.battle.lookahead.outcomes import ChanceOutcome
from game.model.techniques import Technique

_KEPT_FOR_LATER = 1.5
"""What a technique must gain to be worth one of its few uses."""
_OUTSHONE = 5.0
"""No aim is forecast whose first estimate is so far below the best."""
_LIKELY = 0.15
"""After a less likely outcome, the rest of the turn is not looked at afresh."""


class TechniqueMoves(MoveGenerator):
    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        return action.technique is not None

    def mains(self) -> Iterator[Candidate]:
        """Those that take the Main action."""
        for technique, aim in self._aims(main=True):
            dashes = Dash.along(aim.path)
            with having_played(self._world, dashes):
                forms = self._forms(aim.form) if self._can_play(aim.form) else []
                valued = [Candidate((each,), self._value(each, technique)) for each in forms]
            yield from (each.after(dashes, DASH_COST * len(dashes)) for each in valued)

    def additions(self) -> Iterator[Candidate]:
        """The Extra and free ones, each valued by what it adds to the best that the turn offers."""
        for technique, aim in self._aims(main=False):
            without = self._evaluator.value() + self._destinations.best_gain()
            dashes = Dash.along(aim.path)
            with having_played(self._world, dashes):
                if not self._can_play(aim.form):
                    continue
                added = self._with_the_rest(aim.form) - without - self._reluctance(technique)
            yield Candidate((*dashes, aim.form), added - DASH_COST * len(dashes))

    def _aims(self, main: bool) -> Iterator[tuple[Technique, Aim]]:
        for action in self._claimed:
            technique = action.technique
            assert technique
            if (action.cost == "main") != main or action.check_actor(self._world, self._me):
                continue
            # An area that is rolled has a branch for every way that each of its rolls can go.
            dear = technique.area is not None and technique.rolls != "none"
            most = 1 if dear and not self._difficulty.farsighted else self._difficulty.aims
            aims = TechniqueAims(self._evaluator, self._destinations, action).best(most)
            yield from ((technique, a) for a in aims if a.promise > aims[0].promise - _OUTSHONE)

    def _can_play(self, form: Action) -> bool:
        """The way there may have cost Initiative, or burnt."""
        return self._still_acting() and not form.refusal(self._world)

    def _forms(self, usual: Action) -> list[Action]:
        """With it the decisive one, if its damage is worth about as much."""
        world, me = self._world, self._me
        assert isinstance(usual, Use)
        attack, decisive = usual.as_attack(world), replace(usual, kind="decisive")
        if attack is None or attack.harm(world) == "none" or decisive.check(world, me):
            return [usual]
        view, target = self._evaluator.view, world[attack.target]
        withering, wounding = (
            view.attack_values.of_blow(
                form.attack_on(target.id).plan(world, me, target), view.unit(me), view.unit(target)
            )
            for form in (usual, decisive)
        )
        return (
            [usual, decisive] if wounding + self._difficulty.decisive_bias > withering else [usual]
        )

    def _value(self, form: Action, technique: Technique) -> float:
        """Of a Main action from where the fighter stands, with the rest of its turn."""
        world, me, difficulty = self._world, self._me, self._difficulty
        assert isinstance(form, Use)
        hostile = any(each.team != me.team for each in form.affected(world, me))
        bias = self._evaluator.attack_bonus * hostile - self._reluctance(technique)
        bias += difficulty.decisive_bias if form.kind == "decisive" else 0.0
        return expected(world, form, self._value_after) + bias

    def _reluctance(self, technique: Technique) -> float:
        return ACTION_COST + (0.0 if technique.uses is None else _KEPT_FOR_LATER)

    def _with_the_rest(self, form: Action) -> float:
        rest: float | None = None

        def value_after(outcome: ChanceOutcome) -> float:
            nonlocal rest
            if not self._still_acting() or self._must_choose():
                return self._value_after(outcome)
            if rest is None or outcome.chance >= _LIKELY:
                rest = Destinations(self._evaluator, self._banned).best_gain()
            return self._evaluator.value(outcome) + rest

        return expected(self._world, form, value_after)
