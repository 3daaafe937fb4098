"""The attacks worth forecasting. Every action with an attack roll is treated alike."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from game.ai.bans import Bans, allowed_actions, would_split
from game.ai.choices import Choices
from game.ai.judge import Judge
from game.ai.options import Option, best_first, expected, having_played
from game.ai.survey import DASH, Survey
from game.battle.actions.end import End
from game.battle.attacks import Attack
from game.battle.commands import Action
from game.battle.futures import Future
from game.battle.journeys import Journey
from game.battle.legal import legal_forms
from game.battle.moving import metres_left
from game.board.lines import steps_between

_HOPELESS = 0.15
"""No maneuver is forecast that hits less often than this."""
_WITHIN_A_VARIANT = 1.5
_OUTSHONE = 6.0
"""No blow is forecast whose first estimate is so far below the best."""


class Idea(Struct, frozen=True):
    """An attack at the end of a journey, with a first estimate of what the turn then gains."""

    journey: Journey
    attack: Attack
    estimate: float
    hope: float
    """The same, if from there the target can be hurled into something worse."""


class Strikes:
    def __init__(self, judge: Judge, survey: Survey, banned: Bans) -> None:
        self._judge, self._survey, self._choices = judge, survey, Choices(judge)
        self._world, self._me, self._temper = judge.world, judge.me, judge.temper
        self._banned, self._actions = banned, allowed_actions(banned)
        attacks = [each for each in self._actions if issubclass(each, Attack)]
        self._ready = [
            each
            for each in attacks
            if survey.may_attack and not each.unready(self._world, self._me)
        ]

    def ideas(self) -> list[Idea]:
        """The attacks whose damage is all there is to them, best first."""
        ideas = []
        plain = [action for action in self._ready if action.plain]
        for journey, targets in self._stations() if plain else ():
            with having_played(self._world, journey.commands()):
                found = [
                    each
                    for target in (targets if self._still_acting() else ())
                    for action in plain
                    if not would_split(action, self._me, self._banned)
                    for each in self._choices.best_blows(action, self._world[target])
                ]
            afterwards = self._survey.afterwards(journey) if found else 0.0
            hopes = {s.target: s.estimate for s in self._survey.sorties if s.journey is journey}
            for gain, attack in found:
                hope = hopes.get(attack.subject(self._world, self._me) or "", -inf)
                ideas.append(Idea(journey, attack, gain + afterwards, max(gain + afterwards, hope)))
        return sorted(ideas, key=lambda idea: -idea.estimate)

    def blows(self, ideas: list[Idea]) -> list[Option]:
        """The best few ideas, forecast, and the best of each action among the rest.

        A first estimate does not see what else an attack costs, such as the weapon thrown.
        """
        chosen: list[Idea] = []
        for idea in ideas:
            if not any(type(each.attack) is type(idea.attack) for each in chosen) or (
                len(chosen) < self._temper.blows and idea.estimate > ideas[0].estimate - _OUTSHONE
            ):
                chosen.append(idea)
        options = []
        for idea in chosen:
            with having_played(self._world, idea.journey.commands()):
                options.append(self._option(idea.journey, idea.attack))
        return options

    def tricks(self) -> list[Option]:
        """Every other attack in the best sorties; in the rest, those that were not possible."""
        options: list[Option] = []
        tricks = untried = [action for action in self._ready if not action.plain]
        sorties = [(each.journey, each.target) for each in self._survey.sorties]
        aimed_at = {target for _, target in sorties}
        afar = [(self._survey.staying, each) for each in self._survey.targets[:2]]
        sorties = sorties[: self._temper.sorties] + [s for s in afar if s[1] not in aimed_at]
        for index, (journey, target) in enumerate(sorties if tricks else ()):
            with having_played(self._world, journey.commands()):
                actions = tricks if index < self._temper.tricks else untried
                for action in actions if self._still_acting() else ():
                    form = self._choices.usual(action, self._world[target])
                    if form and self._choices.chance(form) > _HOPELESS:
                        options.append(self._option(journey, form))
                        untried = [each for each in untried if each is not action]
        return options

    def variants(self, tricks: list[Option], to_beat: float) -> Iterator[Option]:
        """The best maneuvers again, with one choice made otherwise."""
        for option in best_first(tricks)[: self._temper.variants]:
            *moves, form = option.commands
            assert isinstance(form, Attack)
            if option.value > to_beat - _WITHIN_A_VARIANT * self._temper.variants:
                with having_played(self._world, moves):
                    others = list(self._choices.variations(form))
                    valued = [Option((each,), self._value(each)) for each in others]
                yield from (each.after(moves, DASH * len(moves)) for each in valued)

    def _option(self, journey: Journey, attack: Attack) -> Option:
        """The world must be at the journey's end."""
        value = self._value(attack) - DASH * len(journey.routes)
        return Option((*journey.commands(), attack), value)

    def _value(self, attack: Attack) -> float:
        """Of a legal attack from where the fighter stands, with the rest of its turn."""
        haste = self._temper.haste if attack.harm(self._world) == "decisive" else 0.0
        bias = haste - (0.0 if attack.plain else self._temper.plainness)
        return expected(self._world, attack, self._aftermath) + eagerness(self._judge) + bias

    def _aftermath(self, future: Future) -> float:
        world, me, survey = self._world, self._me, self._survey
        if self._still_acting() and End().check(world, me):
            return self._best_sequel(future)
        value = self._judge.value(future)
        if self._still_acting() and survey.mobile:
            value += survey.retreat(me.at, metres_left(world, me))
        return value

    def _best_sequel(self, future: Future) -> float:
        """The attack has left something that must be chosen before the turn can end."""
        world, me = self._world, self._me
        forms: list[Action] = []
        for action in self._actions:
            if action.listing.group != "grapple" or action.unready(world, me):
                continue
            if issubclass(action, Attack):
                forms += [form for _, form in self._choices.best_blows(action, me.partner())[:1]]
            else:
                forms += legal_forms(world, action)
        values = (expected(world, form, self._judge.value) for form in forms)
        return max(values, default=self._judge.value(future))

    def _stations(self) -> list[tuple[Journey, list[str]]]:
        """The sorties; and, for attacks with a reach of their own, here and beside loose things."""
        survey, most = self._survey, self._temper.sorties
        stations: dict[Journey, list[str]] = {}
        for sortie in survey.sorties[:most]:
            stations.setdefault(sortie.journey, []).append(sortie.target)
        shoots = self._judge.scene.figure(self._me).form.ready[0].range and stations
        vantages = [] if shoots else [survey.staying]
        for lying in self._world.ground.items if self._temper.crafty and not shoots else ():
            beside = (each for each in survey.rests if steps_between(each.end, lying.at) <= 1)
            if len(vantages) < most - 1 and (journey := next(beside, None)):
                vantages.append(journey)
        for journey in vantages:
            targets = stations.get(journey, []) + survey.targets[: max(most - 1, 1)]
            stations[journey] = list(dict.fromkeys(targets))
        return list(stations.items())

    def _still_acting(self) -> bool:
        return self._world.order.active == self._me.id


def eagerness(judge: Judge) -> float:
    """What any attack is worth for its own sake, so that no fight goes stale."""
    return 0.3 * judge.zeal
