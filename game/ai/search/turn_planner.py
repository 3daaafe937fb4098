"""Everything worth doing with what is left of a turn, or in answer to an attack."""

from msgspec.structs import replace

from game.ai.bans import NO_BANS, Bans, allowed_answers
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.attack_moves import AttackEstimate, AttackMoves
from game.ai.search.attack_variants import AttackVariants
from game.ai.search.candidates import Candidate, best_first, expected, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.door_moves import DoorMoves
from game.ai.search.hide_moves import HideMoves
from game.ai.search.other_moves import OtherMoves
from game.ai.search.support_moves import SupportMoves
from game.ai.search.take_off import by_air
from game.ai.search.technique_moves import TechniqueMoves
from game.ai.search.wait_moves import WaitMoves
from game.battle.actions import actions_of
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.action import Action
from game.battle.commands.attack import Attack
from game.battle.commands.command import Command
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.execution import submit
from game.battle.queries.movement import metres_left
from game.battle.queries.reach import lying_near

_MOST_ANSWERS_CHECKED = 3
_LEADING = 4
_HIT = 14.0
"""About how much better a hit is than a miss, and so what a surer attack is worth."""


def answers(evaluator: Evaluator, banned: Bans) -> list[Candidate]:
    """The reactions to the attack that is pending, letting it come first."""
    world = evaluator.world
    assert world.pending
    offered = list(allowed_answers(world.pending, banned))
    return [Candidate((each,), expected(world, each, evaluator.value)) for each in offered]


def _may_react(world: World, target: Fighter) -> bool:
    """Out of the open tick, only a status gives a fighter anything to answer with."""
    return target.id in world.order.tick or bool(target.statuses)


def _with_additions(found: list[Candidate], additions: list[Candidate]) -> list[Candidate]:
    """Best first. An addition leaves the best of the others still to be played."""
    if not (found and additions):
        return found
    return best_first(found + [replace(a, value=a.value + found[0].value) for a in additions])


class TurnPlanner:
    def __init__(self, evaluator: Evaluator, banned: Bans) -> None:
        self._evaluator, self._banned = evaluator, banned
        self._world, self._me = evaluator.world, evaluator.me
        self._difficulty = evaluator.difficulty

    def candidates(self, greedy: bool = False) -> list[Candidate]:
        """Best first.

        If `greedy`, it prepares an attack as soon as the first estimates favour one, and forecasts
        only once it has seen how that went, and only if there is then a choice.
        """
        if greedy and self._is_spent():
            return [Candidate((End(),), self._evaluator.value())]
        found = self._candidates(greedy)
        leading = (by_air(self._evaluator, each, self._banned) or each for each in found[:_LEADING])
        return best_first([*leading, *found[_LEADING:]])

    def _candidates(self, greedy: bool) -> list[Candidate]:
        evaluator, banned, target = self._evaluator, self._banned, self._prepared_target()
        destinations = Destinations(evaluator, banned, target)
        attacks = AttackMoves(evaluator, destinations, banned)
        found, estimates = self._endings(destinations), attacks.estimates()
        if not target:
            found += SupportMoves(evaluator, destinations, banned, self._follow_up).candidates()
            found += DoorMoves(evaluator, destinations, banned, self._follow_up).candidates()
            found += HideMoves(evaluator, destinations, banned).candidates()
        if not self._me.turn.done:
            best = max([evaluator.value() + destinations.best_gain(), *(c.value for c in found)])
            found += WaitMoves(evaluator, destinations, banned).candidates(best)
        found += OtherMoves(evaluator, destinations, banned).candidates()
        additions: list[Candidate] = []
        if self._me.techniques:
            techniques = TechniqueMoves(evaluator, destinations, banned)
            found += techniques.mains()
            additions += techniques.additions()
        wary = greedy and any(attacks.provokes(each.attack) for each in estimates)
        if greedy and estimates and not wary:
            base = evaluator.value() + evaluator.attack_bonus
            rough = [each.worth(base + each.best_case) for each in estimates]
            if preparation := self.prepared(_with_additions(best_first(found + rough), additions)):
                return [preparation]
        maneuvers = attacks.maneuvers(estimates)
        foregone = greedy and not (wary or maneuvers) and self._foregone(attacks, estimates, found)
        found += [foregone] if foregone else attacks.blows(estimates) + maneuvers
        found += attacks.variants(maneuvers, max((each.value for each in found), default=0.0))
        found = _with_additions(self._allowing_for_answers(best_first(found)), additions)
        return [preparation] if wary and (preparation := self.prepared(found)) else found

    def _foregone(
        self, attacks: AttackMoves, estimates: list[AttackEstimate], others: list[Candidate]
    ) -> Candidate | None:
        """A plain blow with no rival, which cannot be clashed, needs no forecast."""
        evaluator, contenders = self._evaluator, attacks.contenders(estimates)
        if len(contenders) != 1 or not isinstance(contenders[0].attack, PlainAttack):
            return None
        if contenders[0].attack.target in self._world.order.tick:
            return None
        blow = contenders[0].worth(evaluator.value() + evaluator.attack_bonus + contenders[0].gain)
        clear = all(each.value < blow.value - self._difficulty.doubt for each in others)
        return blow if clear else None

    def prepared(self, candidates: list[Candidate]) -> Candidate | None:
        """A preparation for one of the leading attacks, if that would make it the best."""
        if self._me.turn.extra:
            return None
        tried: list[object] = []
        best = None
        for candidate in candidates:
            *before, last = candidate.commands
            attack = self._attack_in(last)
            outshone = candidate.value < candidates[0].value - _HIT / 4
            if outshone or len(tried) > self._difficulty.maneuvers:
                break
            if attack is None or (before, attack.aim) in tried:
                continue
            tried.append((before, attack.aim))
            with having_played(self._world, before):
                found = AttackVariants(self._evaluator).preparation(attack, self._banned)
            if found:
                preparation, surer_by, price = found
                value = candidate.value + _HIT * surer_by - price - self._difficulty.oversight
                if value > (best or candidates[0]).value:
                    best = Candidate((*before, preparation), value)
        return best

    def _attack_in(self, command: Command) -> Attack | None:
        return command.as_attack(self._world) if isinstance(command, Action) else None

    def beyond_the_plain_attack(self) -> float:
        """How much more its best action gains than the plain attack that the evaluator counts."""
        evaluator, banned = self._evaluator, self._banned
        destinations = Destinations(evaluator, banned)
        attacks = AttackMoves(evaluator, destinations, banned)
        estimates = attacks.estimates()
        found = attacks.blows(estimates) + attacks.maneuvers(estimates)
        found += OtherMoves(evaluator, destinations, banned).candidates()
        plain = [each.value for each in found if isinstance(each.commands[-1], PlainAttack)]
        usual = max(plain) if plain else evaluator.value() + destinations.best_gain()
        return max([usual, *(each.value for each in found)]) - usual

    def _prepared_target(self) -> str | None:
        """Whom it has just prepared to attack."""
        world, me = self._world, self._me
        preparations = (each.id for each in actions_of(world, me) if each.prepares)
        if not me.turn.done or me.turn.mains or me.turn.done[-1] not in preparations:
            return None
        named = (status.other for status in me.statuses if status.other and status.ends)
        return next((name for name in named if not world[name].out), None)

    def _follow_up(self, destinations: Destinations) -> list[Candidate]:
        attacks = AttackMoves(self._evaluator, destinations, self._banned)
        estimates = attacks.estimates()
        maneuvers = attacks.maneuvers(estimates) if self._difficulty.farsighted else []
        others = OtherMoves(self._evaluator, destinations, self._banned).candidates()
        blows = attacks.blows(estimates[:2])
        if self._difficulty.farsighted and self._me.techniques:
            maneuvers += TechniqueMoves(self._evaluator, destinations, self._banned).mains()
        return [*self._endings(destinations), *blows, *maneuvers, *others]

    def _endings(self, destinations: Destinations) -> list[Candidate]:
        """Ending the turn here, or going elsewhere with no attack in mind."""
        if End().check(self._world, self._me):
            return []
        staying = self._evaluator.value()
        found = [Candidate((End(),), staying)]
        hasty = self._me.turn.attacked and not self._difficulty.farsighted
        for path in destinations.best_end_squares()[: 1 if hasty else None]:
            with having_played(self._world, dashes := Dash.along(path)):
                value = self._evaluator.value() - DASH_COST * len(dashes)
                done = self._nothing_left()
            found.append(Candidate((*dashes, End()) if done else dashes, value))
        return found

    def _is_spent(self) -> bool:
        """Whether it has no move left, no weapon to draw, and nothing else that is worth a look."""
        me, world = self._me, self._world
        armed = me.turn.extra or me.gear.wielded or not me.gear.carried
        return bool(armed) and self._nothing_left() and not metres_left(world, me)

    def _nothing_left(self) -> bool:
        """Whether a last dash leaves nothing that is worth another look."""
        me, world = self._me, self._world
        if world.order.active != me.id or not me.turn.mains or me.terms("extra_mains"):
            return False
        others = (
            each for each in actions_of(world, me) if each.technique or OtherMoves.claims(each)
        )
        if me.stance().has_wings or me.bond() or lying_near(world, me):
            return False
        return all(each.check_actor(world, me) for each in others)

    def _allowing_for_answers(self, found: list[Candidate]) -> list[Candidate]:
        """Mark the best attacks down to what they give if their targets answer them well."""
        checked: list[tuple[Command, ...]] = []
        while found and found[0].commands not in checked and self._difficulty.tactical:
            if len(checked) == _MOST_ANSWERS_CHECKED:
                return best_first([each for each in found if each.commands in checked])
            checked.append(found[0].commands)
            found = best_first([self._answered(found[0]), *found[1:]])
        return found

    def _answered(self, candidate: Candidate) -> Candidate:
        *before, attack = candidate.commands
        blow = self._attack_in(attack)
        if not blow or not _may_react(self._world, blow.victim(self._world, self._me)):
            return candidate
        with having_played(self._world, before):
            submit(self._world, attack)
            if not self._world.pending:
                return candidate
            values = [each.value for each in answers(self._evaluator, NO_BANS)]
        return replace(candidate, value=candidate.value + min(values) - values[0])
