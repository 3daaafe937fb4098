"""The actions that are neither attacks nor dashes and have no target, and what they lead to."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from game.ai.bans import Bans, allowed_actions
from game.ai.judge import Judge
from game.ai.options import Option, best_first, having_played
from game.ai.strikes import eagerness
from game.ai.survey import DASH, Survey
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.attacks import Attack
from game.battle.commands import Action
from game.battle.futures import Future, futures
from game.battle.legal import legal_forms
from game.battle.moving import metres_left

_FUSS = 0.15
"""What any action must gain to be worth taking."""
_WORTH_A_CLOSER_LOOK = -0.5


class Outlook(Struct, frozen=True):
    """What a fighter can do at once, and how it stands."""

    powers: dict[bool, int]
    """Its best blow, and its best shot or throw."""
    height: str
    metres: int
    worth: float
    merits: tuple[float, ...]

    def frees(self, before: "Outlook") -> bool:
        """Whether it can attack or fly as it could not before."""
        stronger = (power > before.powers.get(sort, -99) for sort, power in self.powers.items())
        return self.height != before.height or any(stronger)

    def improves(self, before: "Outlook") -> bool:
        return any(new > old for new, old in zip(self.merits, before.merits, strict=True))


class Asides:
    """`follow_up` gives the options of a fighter whose survey is given, with no more asides."""

    def __init__(
        self,
        judge: Judge,
        survey: Survey,
        banned: Bans,
        follow_up: Callable[[Survey], list[Option]],
    ) -> None:
        self._judge, self._banned, self._follow_up = judge, banned, follow_up
        self._world, self._me, self._survey = judge.world, judge.me, survey
        self._before = self._outlook()
        self._to_beat = judge.value() + survey.estimate(eagerness(judge))
        # With a foe in reach, running further is a thought only for one with a reason to run.
        pressed = judge.me.crashed or bool(judge.aims.squares) or not judge.zeal
        self._may_run = not survey.sorties or pressed or judge.temper.farsighted

    def options(self) -> Iterator[Option]:
        world, me = self._world, self._me
        asides = [
            form
            for action in allowed_actions(self._banned)
            if action not in (Dash, End) and not issubclass(action, Attack)
            if "target" not in action.__struct_fields__
            for form in legal_forms(world, action)
        ]
        fruitful = []
        for aside in asides:
            options = self._after((aside,))
            yield from options
            if options and aside.cost_for(me) == "main" and self._goes_with_an_attack(aside):
                fruitful.append(aside)
        for aside in asides if fruitful and self._judge.temper.crafty else ():
            for second in fruitful if self._allows_two_mains(aside) else ():
                yield from self._after((aside, second))

    def _goes_with_an_attack(self, aside: Action) -> bool:
        with having_played(self._world, (aside,)):
            now, before = self._outlook(), self._before
            running = now.metres > before.metres and not self._survey.in_the_fight
            return (
                now.frees(before)
                or now.worth > before.worth + 1
                or (running and self._judge.temper.farsighted)
            )

    def _allows_two_mains(self, aside: Action) -> bool:
        if aside.cost_for(self._me) != "free":
            return False
        with having_played(self._world, (aside,)):
            return not self._world.agenda and bool(self._me.terms("extra_mains"))

    def _outlook(self) -> Outlook:
        me = self._judge.scene.figure(self._me, at_once=True)
        arms = sorted(me.arms, key=lambda arm: arm.power)
        powers = {arm.range > 0: arm.power + 2 * me.hindrance.dice(arm) for arm in arms}
        passing = sum(amount for amount, _ in me.condition.passing_defence)
        defence = me.form.defence + me.condition.defence + passing
        merits = me.value, defence, me.condition.unseen, bool(self._me.control and not me.grips)
        return Outlook(
            powers, self._me.height, metres_left(self._world, self._me), me.value, merits
        )

    def _after(self, asides: tuple[Action, ...]) -> list[Option]:
        """Nothing, if they change nothing for the better."""
        world, cost = self._world, _FUSS * len(asides)
        ways: list[tuple[float, list[Option]]] = []
        with having_played(world, asides[:-1]):
            if asides[-1].refusal(world):
                return []
            for future in futures(world, asides[-1:]):
                ways.append((future.chance, self._sequels(future)))
        if len(ways) == 1:
            # It ends its turn only after looking again, as it may then have more to do.
            bare = [Option((), o.value) if o.commands == (End(),) else o for o in ways[0][1]]
            return [each.after(asides, cost) for each in bare]
        # The dice may change nothing, and then the turn goes on as it would have.
        spent = self._judge.value() if asides[-1].cost_for(self._me) == "main" else self._to_beat
        mean = sum(chance * (found[0].value if found else spent) for chance, found in ways)
        return [Option(asides, mean - cost)]

    def _sequels(self, future: Future) -> list[Option]:
        """What to do next, best first."""
        judge, before = self._judge, self._before
        if self._world.order.active != self._me.id:
            return [Option((), judge.value(future))]
        now = self._outlook()
        if not (now.frees(before) or (now.metres > before.metres and self._may_run)):
            return self._here_or_elsewhere(future, now) if now.improves(before) else []
        wider, value, keen = Survey(judge, self._banned), judge.value(future), eagerness(judge)
        if value + wider.estimate(keen) < self._to_beat + _WORTH_A_CLOSER_LOOK:
            return [Option((), value)]
        return best_first(self._follow_up(wider))[:2] or [Option((), value)]

    def _here_or_elsewhere(self, future: Future, now: Outlook) -> list[Option]:
        """With nobody to strike, an aside that betters a fighter goes well with a move."""
        judge, survey = self._judge, self._survey
        options = [Option((), judge.value(future))]
        may_move = not survey.sorties and judge.temper.crafty and future.chance == 1
        for journey in survey.havens() if may_move and now.metres == self._before.metres else ():
            with having_played(self._world, journey.commands()):
                options.append(
                    Option(journey.commands(), judge.value() - DASH * len(journey.routes))
                )
        return best_first(options)[:1]
