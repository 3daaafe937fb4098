"""Every action that no other generator claims, weighed by its forecast alone."""

from collections.abc import Iterator
from functools import lru_cache

from game.ai.search.attack_moves import AttackMoves
from game.ai.search.candidates import ACTION_COST, Candidate, expected, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.door_moves import DoorMoves
from game.ai.search.generator import MoveGenerator
from game.ai.search.hide_moves import HideMoves
from game.ai.search.support_moves import SupportMoves
from game.ai.search.technique_moves import TechniqueMoves
from game.ai.search.wait_moves import WaitMoves
from game.battle.actions.dash import Dash
from game.battle.commands.action import Action, ActionSpec, mains_left
from game.battle.ecs.events import Wounded
from game.battle.lookahead.legal import legal_forms
from game.battle.lookahead.outcomes import ChanceOutcome
from game.battle.queries.paths import MovePath, suppose_arrival
from game.board.lines import steps_between

_NEAR = 2
"""In steps. An aim with more fighters this near to it is tried sooner."""


class OtherMoves(MoveGenerator):
    @classmethod
    @lru_cache(maxsize=256)
    def claims(cls, action: ActionSpec) -> bool:
        """Dashes come from `Destinations`, and preparations from the attacks that they serve."""
        elsewhere = issubclass(action.command, Dash) or action.prepares
        generators = AttackMoves, SupportMoves, TechniqueMoves, DoorMoves, HideMoves, WaitMoves
        return not (elsewhere or any(each.claims(action) for each in generators))

    def candidates(self) -> Iterator[Candidate]:
        for action in self._claimed:
            if not action.check_actor(self._world, self._me):
                for path in self._paths_for(action):
                    yield from self._from_the_end_of(path, action)

    def _paths_for(self, action: ActionSpec) -> list[MovePath]:
        """Here, the best place to end the turn, and the best that bring others in reach."""
        world, destinations = self._world, self._destinations
        paths = [destinations.staying, *destinations.end_squares[:1]]
        reached: set[str] = set()
        for path in (destinations.staying, *destinations.end_squares):
            with world.speculate():
                if path.routes:
                    suppose_arrival(world, self._me, path)
                touched = {name for form in legal_forms(world, action) for name in self._near(form)}
            if touched - reached and len(paths) < 2 + self._difficulty.attack_positions:
                reached |= touched
                paths.append(path)
        return list(dict.fromkeys(paths))

    def _near(self, form: Action) -> dict[str, int]:
        """Those whom it is likely to touch, each with its steps from the aim."""
        if not isinstance(aim := form.aim, tuple):
            return {aim or self._me.id: 0}
        steps = ((each.id, steps_between(each.at, aim)) for each in self._world.standing())
        return {name: apart for name, apart in steps if apart <= _NEAR}

    def _from_the_end_of(self, path: MovePath, action: ActionSpec) -> Iterator[Candidate]:
        dashes = Dash.along(path)
        with having_played(self._world, dashes):
            forms = list(legal_forms(self._world, action)) if self._still_acting() else []
            valued = [
                Candidate((each,), self._value(each, action)) for each in self._sampled(forms)
            ]
        yield from (each.after(dashes, DASH_COST * len(dashes)) for each in valued)

    def _sampled(self, forms: list[Action]) -> list[Action]:
        """Half are aimed where the fighters are thickest, and half are an even scatter."""
        most = self._difficulty.squares
        if len(forms) <= most:
            return forms

        def crowding(form: Action) -> int:
            return sum(_NEAR + 1 - apart for apart in self._near(form).values())

        ranked = sorted(forms, key=crowding, reverse=True)
        thickest, rest = ranked[: most // 2], ranked[most // 2 :]
        return thickest + rest[:: -(-len(rest) // (most // 2))]

    def _value(self, form: Action, action: ActionSpec) -> float:
        evaluator = self._evaluator

        def value_after(outcome: ChanceOutcome) -> float:
            hostile = action.targeting == "enemy" or self._wounds_an_enemy(outcome)
            value = evaluator.value(outcome) + evaluator.attack_bonus * hostile
            if self._still_acting() and mains_left(self._me) > 0:
                return value + Destinations(evaluator, self._banned).best_gain()
            return value + self._retreat()

        return expected(self._world, form, value_after) - ACTION_COST

    def _wounds_an_enemy(self, outcome: ChanceOutcome) -> bool:
        world, events = self._world, self._world.events[outcome.first_event :]
        wounded = (world[each.fighter] for each in events if isinstance(each, Wounded))
        return any(fighter.team != self._me.team for fighter in wounded)
