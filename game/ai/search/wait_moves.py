"""Waiting for the next enemy, so as to meet its attack with a clash."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.bans import CLASH
from game.ai.evaluation.local_view import PlacedUnit, defence_at, ranks_of
from game.ai.evaluation.threat import Threat
from game.ai.search.candidates import Candidate, end_turns_until, expected, having_played
from game.ai.search.generator import MoveGenerator
from game.battle.actions.attack import PlainAttack
from game.battle.actions.react import CLASHES, React
from game.battle.actions.wait import Wait, WaitRules
from game.battle.commands.action import ActionSpec
from game.battle.execution import submit
from game.battle.queries.turn_order import track
from game.model.position import Position

_FAIR_ODDS = 0.5
"""No clash is forecast that it would win less often than this."""
_FOR_THE_DELAY = 3.0
"""What it must gain: it gives up the first blow and its Feint, and the enemy has the choice."""


class WaitMoves(MoveGenerator):
    """The enemy then chooses: it attacks into the clash, or it gives up its best attack."""

    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        return action.command is Wait

    def candidates(self, otherwise: float) -> Iterator[Candidate]:
        """`otherwise` is the value of the best that it could do now, and will still be able to."""
        world, evaluator, difficulty = self._world, self._evaluator, self._difficulty
        ready = [each for each in self._claimed if not each.check_actor(world, self._me)]
        if not ready or CLASH in self._banned or not (foe := self._next_foe()):
            return
        if not evaluator.objectives.aggression(foe.unit.id, foe.unit.team):
            return
        me = evaluator.view.unit(self._me)
        pools = (each.stats.wielded for each in (me, foe.unit))
        dice = (mode.dice + max(mode.accuracy) for mode in pools)
        if evaluator.attack_values.estimator.opposed(*dice) < _FAIR_ODDS:
            return
        threats = self._threats_of(foe)
        at_me = threats.pop(me.id)
        forgone = at_me.gain - max((each.gain for each in threats.values()), default=0.0)
        price = world.rules[WaitRules].cost * me.initiative_value + _FOR_THE_DELAY
        price += difficulty.maneuver_margin
        if not at_me.lands_next_turn or forgone <= 0 or forgone < price - difficulty.doubt:
            return
        wait = Wait(target=foe.unit.id)
        if (clash := self._gain_by_clashing(wait, foe, at_me)) is not None:
            if_it_comes = evaluator.value() + evaluator.attack_bonus + clash
            yield Candidate((wait,), min(if_it_comes, otherwise + forgone) - price)

    def _next_foe(self) -> PlacedUnit | None:
        """The enemy who goes next, if it has not begun its turn."""
        world, foes = self._world, {each.unit.id: each for each in self._destinations.foes}
        coming = (world[name] for tick in track(world) for name in tick)
        first = next((each for each in coming if each.team != self._me.team), None)
        return foes.get(first.id) if first and first.turn.stage == "coming" else None

    def _threats_of(self, foe: PlacedUnit) -> dict[str, Threat]:
        view, threat = self._evaluator.view, self._evaluator.threat
        units = view.units()
        ranks, occupancy = ranks_of(units), view.occupancy(units)
        return {
            each.unit.id: threat(
                *(foe.unit, foe.position, each.unit, each.position),
                *(defence_at(each.unit, -1, ranks), occupancy),
            )
            for each in units
            if each.unit.team != foe.unit.team
        }

    def _gain_by_clashing(self, wait: Wait, foe: PlacedUnit, threat: Threat) -> float | None:
        """Over taking the attack with its turn over; None if it would be offered no clash."""
        world, me, evaluator = self._world, self._me, self._evaluator
        attack = PlainAttack(target=me.id, kind="withering" if threat.drain else "decisive")
        way = evaluator.terrain.access(
            *(foe.unit, foe.position, me.position, foe.unit.stats.wielded.range),
            *(evaluator.view.occupancy(evaluator.view.units()), False),
        )
        with having_played(world, (wait,)):
            if not end_turns_until(world, lambda fighter: fighter.id == wait.target):
                return None
            if way.dash:
                world.suppose_at(world[wait.target], Position(way.dash[-1], way.height))
            if attack.refusal(world):
                return None
            submit(world, attack)
            offers = world.pending.offers if world.pending else ()
            clashes = [React(answer=offer) for offer in offers if offer in CLASHES]
            if not clashes:
                return None
            best = max(expected(world, each, evaluator.value) for each in clashes)
            world.suppose_with(me, replace(me.turn, mains=(Wait.do,)))
            return best - expected(world, React(), evaluator.value)
