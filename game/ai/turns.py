"""Everything worth doing with what is left of a turn, or in answer to an attack."""

from msgspec.structs import replace

from game.ai.asides import Asides
from game.ai.bans import NO_BANS, Bans, allowed_answers
from game.ai.choices import PREPARATIONS, Choices
from game.ai.judge import Judge
from game.ai.options import Option, best_first, expected, having_played
from game.ai.strikes import Strikes, eagerness
from game.ai.survey import DASH, Survey
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.attacks import Attack
from game.battle.commands import Command
from game.battle.playing import submit
from game.battle.reach import lying_near

_MOST_SECOND_THOUGHTS = 3
_HIT = 14.0
"""About how much better a hit is than a miss, and so what a surer attack is worth."""


def answers(judge: Judge, banned: Bans) -> list[Option]:
    """The reactions to the attack that is pending, letting it come first."""
    asked = judge.world.pending
    assert asked
    offered = list(allowed_answers(asked, banned))
    return [Option((each,), expected(judge.world, each, judge.value)) for each in offered]


class TurnPlanner:
    def __init__(self, judge: Judge, banned: Bans) -> None:
        self._judge, self._banned = judge, banned
        self._world, self._me, self._temper = judge.world, judge.me, judge.temper

    def options(self, brisk: bool = False) -> list[Option]:
        """Best first.

        If `brisk`, it prepares an attack as soon as the first estimates favour one, and forecasts
        only once it has seen how that went.
        """
        judge = self._judge
        survey = Survey(judge, self._banned, self._quarry())
        strikes = Strikes(judge, survey, self._banned)
        options, ideas = self._rests(survey), strikes.ideas()
        if not self._quarry():
            options += Asides(judge, survey, self._banned, self._follow_up).options()
        if brisk and ideas:
            base = judge.value() + eagerness(judge)
            hunches = [Option((*i.journey.commands(), i.attack), base + i.hope) for i in ideas]
            if ready := self.prepared(best_first(options + hunches)):
                return [ready]
        tricks = strikes.tricks()
        options += strikes.blows(ideas) + tricks
        options += strikes.variants(tricks, max((each.value for each in options), default=0.0))
        return self._with_second_thoughts(best_first(options))

    def prepared(self, options: list[Option]) -> Option | None:
        """A preparation for one of the leading attacks, if that would make it the best option."""
        if not self._temper.crafty or self._me.turn.extra:
            return None
        tried: list[object] = []
        best = None
        for option in options:
            *before, attack = option.commands
            if option.value < options[0].value - _HIT / 4 or len(tried) == self._temper.tricks + 1:
                break
            place = before, getattr(attack, "target", None)
            if not isinstance(attack, Attack) or place in tried:
                continue
            tried.append(place)
            with having_played(self._world, before):
                found = Choices(self._judge).preparation(attack, self._banned)
            if found and (value := option.value + _HIT * found[1]) > (best or options[0]).value:
                best = Option((*before, found[0]), value)
        return best

    def beyond_the_plain_attack(self) -> float:
        """How much more its best attack gains than the plain one that a survey reckons on."""
        strikes = Strikes(self._judge, survey := Survey(self._judge, self._banned), self._banned)
        options = strikes.blows(strikes.ideas()) + strikes.tricks()
        plain = [each for each in options if isinstance(each.commands[-1], PlainAttack)]
        usual = max((each.value for each in plain), default=None)
        if usual is None:
            usual = self._judge.value() + survey.estimate(eagerness(self._judge))
        return max([usual, *(each.value for each in options)]) - usual

    def _quarry(self) -> str | None:
        """Whom it has just prepared to attack."""
        done = self._me.turn.done
        if not done or done[-1] not in (each.do for each in PREPARATIONS) or self._me.turn.mains:
            return None
        named = (status.other for status in self._me.statuses if status.other and status.ends)
        return next((name for name in named if not self._world[name].out), None)

    def _follow_up(self, survey: Survey) -> list[Option]:
        strikes = Strikes(self._judge, survey, self._banned)
        tricks = strikes.tricks() if self._temper.farsighted else []
        return self._rests(survey) + strikes.blows(strikes.ideas()[:2]) + tricks

    def _rests(self, survey: Survey) -> list[Option]:
        """Ending the turn here, or going elsewhere with no attack in mind."""
        if End().check(self._world, self._me):
            return []
        options = [Option((End(),), self._judge.value())]
        for journey in survey.havens():
            with having_played(self._world, journey.commands()):
                value = self._judge.value() - DASH * len(journey.routes)
                done = self._nothing_left()
            options.append(Option((*journey.commands(), *[End()] * done), value))
        return options

    def _nothing_left(self) -> bool:
        """Whether a last dash leaves nothing that is worth another look."""
        me, world = self._me, self._world
        if world.order.active != me.id or not me.turn.mains or me.terms("extra_mains"):
            return False
        return not (me.stance().has_wings or me.bond() or lying_near(world, me))

    def _with_second_thoughts(self, options: list[Option]) -> list[Option]:
        """Mark the best attacks down to what they give if their targets answer them well."""
        checked: list[tuple[Command, ...]] = []
        while options and options[0].commands not in checked and self._temper.crafty:
            if len(checked) == _MOST_SECOND_THOUGHTS:
                return best_first([each for each in options if each.commands in checked])
            checked.append(options[0].commands)
            options = best_first([self._answered(options[0]), *options[1:]])
        return options

    def _answered(self, option: Option) -> Option:
        *before, attack = option.commands
        if not isinstance(attack, Attack):
            return option
        with having_played(self._world, before):
            submit(self._world, attack)
            if not self._world.pending:
                return option
            values = [each.value for each in answers(self._judge, NO_BANS)]
        return replace(option, value=option.value + min(values) - values[0])
