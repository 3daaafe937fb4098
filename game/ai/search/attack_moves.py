"""The attacks worth forecasting. Every action with an attack roll is treated alike."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from game.ai.bans import Bans, allowed_actions, would_split
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.attack_variants import AttackVariants
from game.ai.search.candidates import Candidate, best_first, expected, having_played
from game.ai.search.destinations import DASH_COST, Destinations
from game.battle.actions.end import End
from game.battle.commands.attack import Attack
from game.battle.commands.command import Action
from game.battle.lookahead.legal import legal_forms
from game.battle.lookahead.outcomes import ChanceOutcome
from game.battle.queries.movement import metres_left
from game.battle.queries.paths import MovePath
from game.board.lines import steps_between

_HOPELESS = 0.15
"""No maneuver is forecast that hits less often than this."""
_WITHIN_A_VARIANT = 1.5
_OUTSHONE = 6.0
"""No blow is forecast whose first estimate is so far below the best."""


class AttackEstimate(Struct, frozen=True):
    """An attack at the end of a journey, with a first estimate of what the turn then gains."""

    path: MovePath
    attack: Attack
    estimate: float
    hope: float
    """The same, if from there the target can be hurled into something worse."""


class AttackMoves:
    def __init__(self, evaluator: Evaluator, destinations: Destinations, banned: Bans) -> None:
        self._evaluator, self._destinations, self._variants = (
            evaluator,
            destinations,
            AttackVariants(evaluator),
        )
        self._world, self._me, self._difficulty = (
            evaluator.world,
            evaluator.me,
            evaluator.difficulty,
        )
        self._banned, self._actions = banned, allowed_actions(banned)
        attacks = [each for each in self._actions if issubclass(each, Attack)]
        self._ready = [
            each
            for each in attacks
            if destinations.may_attack and not each.check_actor(self._world, self._me)
        ]

    def estimates(self) -> list[AttackEstimate]:
        """The attacks whose damage is all there is to them, best first."""
        estimates = []
        plain = [action for action in self._ready if action.plain]
        for path, targets in self._stations() if plain else ():
            with having_played(self._world, path.commands()):
                found = [
                    each
                    for target in (targets if self._still_acting() else ())
                    for action in plain
                    if not would_split(action, self._me, self._banned)
                    for each in self._variants.best_blows(action, self._world[target])
                ]
            afterwards = self._destinations.afterwards(path) if found else 0.0
            hopes = {
                s.target: s.estimate for s in self._destinations.attack_positions if s.path is path
            }
            for gain, attack in found:
                hope = hopes.get(attack.subject(self._world, self._me) or "", -inf)
                estimates.append(
                    AttackEstimate(path, attack, gain + afterwards, max(gain + afterwards, hope))
                )
        return sorted(estimates, key=lambda estimate: -estimate.estimate)

    def blows(self, estimates: list[AttackEstimate]) -> list[Candidate]:
        """The best few ideas, forecast, and the best of each action among the rest.

        A first estimate does not see what else an attack costs, such as the weapon thrown.
        """
        chosen: list[AttackEstimate] = []
        for estimate in estimates:
            if not any(type(each.attack) is type(estimate.attack) for each in chosen) or (
                len(chosen) < self._difficulty.blows
                and estimate.estimate > estimates[0].estimate - _OUTSHONE
            ):
                chosen.append(estimate)
        options = []
        for estimate in chosen:
            with having_played(self._world, estimate.path.commands()):
                options.append(self._option(estimate.path, estimate.attack))
        return options

    def maneuvers(self) -> list[Candidate]:
        """Every other attack in the best sorties; in the rest, those that were not possible."""
        options: list[Candidate] = []
        maneuvers = untried = [action for action in self._ready if not action.plain]
        attack_positions = [
            (each.path, each.target) for each in self._destinations.attack_positions
        ]
        aimed_at = {target for _, target in attack_positions}
        afar = [(self._destinations.staying, each) for each in self._destinations.targets[:2]]
        attack_positions = attack_positions[: self._difficulty.attack_positions] + [
            s for s in afar if s[1] not in aimed_at
        ]
        for index, (path, target) in enumerate(attack_positions if maneuvers else ()):
            with having_played(self._world, path.commands()):
                actions = maneuvers if index < self._difficulty.maneuvers else untried
                for action in actions if self._still_acting() else ():
                    form = self._variants.usual(action, self._world[target])
                    if form and self._variants.chance(form) > _HOPELESS:
                        options.append(self._option(path, form))
                        untried = [each for each in untried if each is not action]
        return options

    def variants(self, maneuvers: list[Candidate], to_beat: float) -> Iterator[Candidate]:
        """The best maneuvers again, with one choice made otherwise."""
        for option in best_first(maneuvers)[: self._difficulty.variants]:
            *moves, form = option.commands
            assert isinstance(form, Attack)
            if option.value > to_beat - _WITHIN_A_VARIANT * self._difficulty.variants:
                with having_played(self._world, moves):
                    others = list(self._variants.variations(form))
                    valued = [Candidate((each,), self._value(each)) for each in others]
                yield from (each.after(moves, DASH_COST * len(moves)) for each in valued)

    def _option(self, path: MovePath, attack: Attack) -> Candidate:
        """The world must be at the journey's end."""
        value = self._value(attack) - DASH_COST * len(path.routes)
        return Candidate((*path.commands(), attack), value)

    def _value(self, attack: Attack) -> float:
        """Of a legal attack from where the fighter stands, with the rest of its turn."""
        decisive_bias = (
            self._difficulty.decisive_bias if attack.harm(self._world) == "decisive" else 0.0
        )
        bias = decisive_bias - (0.0 if attack.plain else self._difficulty.maneuver_margin)
        return expected(self._world, attack, self._aftermath) + attack_bonus(self._evaluator) + bias

    def _aftermath(self, outcome: ChanceOutcome) -> float:
        world, me, destinations = self._world, self._me, self._destinations
        if self._still_acting() and End().check(world, me):
            return self._best_sequel(outcome)
        value = self._evaluator.value(outcome)
        if self._still_acting() and destinations.mobile:
            value += destinations.retreat(me.at, metres_left(world, me))
        return value

    def _best_sequel(self, outcome: ChanceOutcome) -> float:
        """The attack has left something that must be chosen before the turn can end."""
        world, me = self._world, self._me
        forms: list[Action] = []
        for action in self._actions:
            if action.listing.group != "grapple" or action.check_actor(world, me):
                continue
            if issubclass(action, Attack):
                forms += [form for _, form in self._variants.best_blows(action, me.partner())[:1]]
            else:
                forms += legal_forms(world, action)
        values = (expected(world, form, self._evaluator.value) for form in forms)
        return max(values, default=self._evaluator.value(outcome))

    def _stations(self) -> list[tuple[MovePath, list[str]]]:
        """The sorties; and, for attacks with a reach of their own, here and beside loose things."""
        destinations, most = self._destinations, self._difficulty.attack_positions
        stations: dict[MovePath, list[str]] = {}
        for position_to_attack in destinations.attack_positions[:most]:
            stations.setdefault(position_to_attack.path, []).append(position_to_attack.target)
        shoots = self._evaluator.view.unit(self._me).stats.ready[0].range and stations
        vantages = [] if shoots else [destinations.staying]
        for lying in self._world.ground.items if self._difficulty.tactical and not shoots else ():
            beside = (
                each for each in destinations.end_squares if steps_between(each.end, lying.at) <= 1
            )
            if len(vantages) < most - 1 and (path := next(beside, None)):
                vantages.append(path)
        for path in vantages:
            targets = stations.get(path, []) + destinations.targets[: max(most - 1, 1)]
            stations[path] = list(dict.fromkeys(targets))
        return list(stations.items())

    def _still_acting(self) -> bool:
        return self._world.order.active == self._me.id


def attack_bonus(evaluator: Evaluator) -> float:
    """What any attack is worth for its own sake, so that no fight goes stale."""
    return 0.3 * evaluator.aggression
