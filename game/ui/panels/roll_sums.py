"""The sums behind a forecast's rolls, titled for display."""

from typing import NamedTuple

from game.battle.lookahead.forecast import Forecast
from game.model.terms import Sum
from game.rules.blows import Blow
from game.rules.dice import Pool
from game.text.say import _


class TitledSum(NamedTuple):
    title: str
    total: Sum
    defending: bool = False
    """Whether it is a Defence, whose terms are worded differently."""


def opposed_sums(forecast: Forecast) -> list[TitledSum]:
    """The pool and what it is rolled against."""
    if exchange := forecast.exchange:
        blow, counter = exchange.blow, exchange.counter
        if blow.attack is None:
            return []
        if counter and counter.attack:
            return [
                TitledSum(_("Dice"), blow.attack),
                TitledSum(_("Opposing dice"), counter.attack),
            ]
        return [
            TitledSum(_("Dice"), blow.attack),
            TitledSum(_("Defence"), blow.bar.against, defending=True),
        ]
    if not (contest := forecast.contest):
        return []
    against = contest.opposition
    if not isinstance(against, Pool):
        return [TitledSum(_("Dice"), contest.pool.dice), TitledSum(_("To beat"), against.against)]
    return [TitledSum(_("Dice"), contest.pool.dice), TitledSum(_("Opposing dice"), against.dice)]


def on_hit_sums(blow: Blow) -> list[TitledSum]:
    """What is rolled, and against what, once a blow has hit."""
    if gambit := blow.gambit:
        difficulty = _("Gambit dice, to reach {difficulty}", difficulty=gambit.difficulty)
        titles = difficulty, _("Control dice"), _("Opposing dice")
        return [
            TitledSum(title, total)
            for title, total in zip(
                titles, (gambit.pool, gambit.control, gambit.resist), strict=True
            )
        ]
    if blow.harm == "none":
        return []
    if blow.harm == "decisive":
        return [TitledSum(_("Damage dice, against Hardness {n}", n=blow.hardness), blow.damage)]
    soak = [TitledSum(_("Soak"), blow.soak)] if blow.soak.terms else []
    return [TitledSum(_("Raw damage"), blow.damage), *soak]
