"""The attacks worth forecasting. Every action with an attack roll is treated alike."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from game.ai.bans import Bans, would_split
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import Candidate, best_first, expected, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.ai.search.generator import MoveGenerator
from game.ai.search.maneuver_estimates import promise_of
from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.dash import Dash
from game.battle.actions.shove import Shove
from game.battle.actions.slam import Slam
from game.battle.actions.throw import Throw
from game.battle.commands.action import ActionSpec
from game.battle.commands.attack import Attack
from game.battle.queries.paths import MovePath
from game.battle.queries.reach import lying_near
from game.board.lines import COMPASS, steps_between

_HOPELESS = 0.15
"""No maneuver is forecast that hits less often than this."""
_WITHIN_A_VARIANT = 1.5
_ALL_OR_NOTHING = 15
"""With less Initiative, it does not think of throwing the weapon that it could strike with."""
_OUTSHONE = 6.0
"""No blow is forecast whose first estimate is so far below the best."""


class AttackEstimate(Struct, frozen=True):
    """An attack at the end of a path, with a first estimate of what the turn then gains."""

    path: MovePath
    action: ActionSpec
    attack: Attack
    gain: float
    best_case: float
    """The same, if from there the target can be hurled into something worse."""

    def worth(self, value: float) -> Candidate:
        return Candidate((*Dash.along(self.path), self.attack), value)


def _is_a_blow(action: ActionSpec) -> bool:
    """Whether it is chiefly for its damage, and so is tried both as withering and as decisive."""
    return action.plain or action.command is Slam


class AttackMoves(MoveGenerator):
    def __init__(self, evaluator: Evaluator, destinations: Destinations, banned: Bans) -> None:
        super().__init__(evaluator, destinations, banned)
        possible = self._claimed if destinations.may_attack else []
        self._ready = [each for each in possible if not each.check_actor(self._world, self._me)]

    @classmethod
    def claims(cls, action: ActionSpec) -> bool:
        return issubclass(action.command, Attack) and action.targeting in ("enemy", "none")

    def estimates(self) -> list[AttackEstimate]:
        """The attacks whose damage is all there is to them, best first."""
        estimates, destinations = [], self._destinations
        plain = [action for action in self._ready if _is_a_blow(action)]
        for path, targets in self._targets_by_path() if plain else ():
            with having_played(self._world, Dash.along(path)):
                actions = [each for each in plain if self._is_worth_estimating(each, path)]
                found = [
                    (action, gain - self._reluctance(attack), attack)
                    for target in targets
                    for action in actions
                    for gain, attack in self._variants.best_blows(action, self._world[target])
                ]
            afterwards = destinations.afterwards(path) if found else 0.0
            hopes = {p.target: p.estimate for p in destinations.attack_positions if p.path is path}
            for action, blow_gain, attack in found:
                gain = blow_gain + afterwards
                hope = hopes.get(attack.subject(self._world, self._me) or "", -inf)
                estimates.append(AttackEstimate(path, action, attack, gain, max(gain, hope)))
        return sorted(estimates, key=lambda each: -each.gain)

    def _is_worth_estimating(self, action: ActionSpec, path: MovePath) -> bool:
        """The world must be at the path's end."""
        world, me = self._world, self._me
        if would_split(action, me, self._banned) or not self._still_acting():
            return False
        if self._difficulty.farsighted:
            return True
        if action.command is Charge:
            return not path.routes
        if action.command is Throw and self._destinations.in_the_fight:
            ready = self._evaluator.view.unit(me).stats.ready
            missile = me.weapon.is_close and any(mode.held == "thrown" for mode in ready)
            return missile or bool(lying_near(world, me)) or me.initiative.score >= _ALL_OR_NOTHING
        return True

    def blows(self, estimates: list[AttackEstimate]) -> list[Candidate]:
        """The contenders, forecast."""
        return [self._candidate(each.path, each.attack) for each in self.contenders(estimates)]

    def contenders(self, estimates: list[AttackEstimate]) -> list[AttackEstimate]:
        """The best few, and the best of each action among the rest.

        A first estimate does not see what else an attack costs, such as the weapon thrown.
        """
        chosen: list[AttackEstimate] = []
        for each in estimates:
            # An attack that may be punished says nothing of what those on others are worth.
            rivals = [o for o in chosen if self.provokes(o.attack) <= self.provokes(each.attack)]
            plain = (other.gain for other in rivals if isinstance(other.attack, PlainAttack))
            if each.gain < next(plain, -inf) - self._difficulty.doubt:
                continue
            has_room = len(rivals) < self._difficulty.blows
            is_new = all(other.action != each.action for other in rivals)
            if is_new or (has_room and each.gain > estimates[0].gain - _OUTSHONE):
                chosen.append(each)
        return chosen

    def provokes(self, attack: Attack) -> bool:
        """Whether it may set off a trigger, of which the first estimates know nothing."""
        if not self._world.technique_index.passives:
            return False
        theirs = attack.victim(self._world, self._me).techniques
        return any(each.trigger in ("hit", "missed") for each in theirs)

    def maneuvers(self, estimates: list[AttackEstimate]) -> list[Candidate]:
        """The most promising, forecast, unless a plain blow in the `estimates` outshines them."""
        difficulty, candidates = self._difficulty, []
        plain = (each.gain for each in estimates if isinstance(each.attack, PlainAttack))
        least = next(plain, -inf) + difficulty.maneuver_margin - difficulty.doubt
        room = difficulty.guesses
        for promise, path, form in sorted(self._maneuver_forms(), key=lambda each: -each[0]):
            room -= promise < inf
            if promise < least or room < 0:
                break
            candidates.append(self._candidate(path, form))
        return candidates

    def _maneuver_forms(self) -> Iterator[tuple[float, MovePath, Attack]]:
        """Every other attack from the best positions; from the rest, those not yet possible."""
        world, evaluator = self._world, self._evaluator
        maneuvers = untried = [action for action in self._ready if not _is_a_blow(action)]
        for index, (path, target) in enumerate(self._maneuver_positions() if maneuvers else ()):
            found = []
            with having_played(world, Dash.along(path)):
                actions = maneuvers if index < self._difficulty.maneuvers else untried
                for action in actions if self._still_acting() else ():
                    if not (form := self._variants.usual(action, world[target])):
                        continue
                    blow = self._variants.plan(form)
                    if evaluator.attack_values.estimator.hit_chance(blow) > _HOPELESS:
                        found.append((promise_of(evaluator, form, blow), form))
                        found += ((inf, turned) for turned in self._into_hazards(form))
                        untried = [each for each in untried if each is not action]
            afterwards = self._destinations.afterwards(path) if found else 0.0
            yield from ((promise + afterwards, path, form) for promise, form in found)

    def _into_hazards(self, form: Attack) -> list[Attack]:
        """A Shove turned aside, to where there is a hazard."""
        if not isinstance(form, Shove):
            return []
        hazards = self._evaluator.terrain.hazards(
            self._world[form.target].at, self._me.stance().throw
        )
        ways = {hazard.direction for hazard in hazards}
        turned = self._variants.variations(form, ("toward",)) if ways else ()
        return [
            f for f in turned if isinstance(f, Shove) and f.toward and COMPASS[f.toward] in ways
        ]

    def variants(self, maneuvers: list[Candidate], to_beat: float) -> Iterator[Candidate]:
        """The best maneuvers again, with one choice made otherwise."""
        for candidate in best_first(maneuvers)[: self._difficulty.variants]:
            *moves, form = candidate.commands
            assert isinstance(form, Attack)
            if candidate.value > to_beat - _WITHIN_A_VARIANT * self._difficulty.variants:
                with having_played(self._world, moves):
                    others = list(self._variants.variations(form))
                    valued = [Candidate((each,), self._value(each)) for each in others]
                yield from (each.after(moves, DASH_COST * len(moves)) for each in valued)

    def _candidate(self, path: MovePath, attack: Attack) -> Candidate:
        dashes = Dash.along(path)
        with having_played(self._world, dashes):
            return Candidate((*dashes, attack), self._value(attack) - DASH_COST * len(dashes))

    def _value(self, attack: Attack) -> float:
        """Of a legal attack from where the fighter stands, with the rest of its turn."""
        world, difficulty = self._world, self._difficulty
        bias = difficulty.decisive_bias if attack.harm(world) == "decisive" else 0.0
        bias -= 0.0 if _is_a_blow(attack.spec(world)) else difficulty.maneuver_margin
        bias -= self._reluctance(attack)
        return expected(world, attack, self._value_after) + self._evaluator.attack_bonus + bias

    def _reluctance(self, attack: Attack) -> float:
        """Against a flyer or a runner, a throw may be the only attack that there is."""
        needless = self._disarms_itself(attack) and self._destinations.in_the_fight
        return self._difficulty.throw_margin if needless else 0.0

    def _disarms_itself(self, attack: Attack) -> bool:
        """Whether it throws its last weapon, or the one in hand if that is not made for it.

        The evaluator takes a weapon that lies near to be as good as held, but fetching it costs
        the Extra action, and the target is nearer still.
        """
        world, me = self._world, self._me
        arms = attack.arms(world, me)
        if not arms.thrown or arms.weapon.is_object:
            return False
        weapons = world.armoury.weapons
        own = [each.id for each in me.gear.items() if each.id in weapons and not each.broken]
        if arms.weapon.id in own:
            own.remove(arms.weapon.id)
        if arms.weapon == me.weapon and arms.weapon.size != "small":
            return arms.weapon.id not in own
        return not own

    def _maneuver_positions(self) -> list[tuple[MovePath, str]]:
        """The attack positions; and staying here, for the nearest enemies that have none."""
        destinations = self._destinations
        near = [(each.path, each.target) for each in destinations.attack_positions]
        reached = {target for _, target in near}
        afar = [(destinations.staying, t) for t in destinations.targets[:2] if t not in reached]
        return near[: self._difficulty.attack_positions] + afar

    def _targets_by_path(self) -> list[tuple[MovePath, list[str]]]:
        """The attack positions; and, for a Throw or a Charge, here and beside loose things."""
        destinations, most = self._destinations, self._difficulty.attack_positions
        by_path: dict[MovePath, list[str]] = {}
        for place in destinations.attack_positions[:most]:
            by_path.setdefault(place.path, []).append(place.target)
        shoots = self._evaluator.view.unit(self._me).stats.ready[0].range and by_path
        others = [] if shoots else [destinations.staying]
        for lying in self._world.ground.items if self._difficulty.tactical and not shoots else ():
            beside = (p for p in destinations.end_squares if steps_between(p.end, lying.at) <= 1)
            if len(others) < most - 1 and (path := next(beside, None)):
                others.append(path)
        for path in others:
            targets = by_path.get(path, []) + destinations.targets[: max(most - 1, 1)]
            by_path[path] = list(dict.fromkeys(targets))
        return list(by_path.items())
