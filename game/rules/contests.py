"""Rolls that are simply won or lost: a Feint, an Escape, a Hide, the hold on a mob."""

from msgspec import Struct

from game.rules.chance import Chance, certain
from game.rules.dice import Bar, Dice, Pool


class Contest(Struct, frozen=True):
    """A pool against a number, or against another pool that it has to beat."""

    pool: Pool
    opposition: Bar | Pool


def contend(contest: Contest, dice: Dice) -> Chance[bool]:
    opposition = contest.opposition
    if isinstance(opposition, Pool):
        return dice.oppose(contest.pool, opposition).map(lambda margin: margin > 0)
    return dice.roll(contest.pool, opposition).map(lambda got: got >= opposition.needed)


def margins_won(mine: Pool, theirs: Pool, dice: Dice) -> Chance[int]:
    """By how much an opposed roll is won, or 0. All wins count as the one nearest their mean."""
    margins = dice.oppose(mine, theirs)

    def typical(won: bool, alike: Chance[int]) -> Chance[int]:
        return certain(round(alike.mean(float)) if won else 0)

    return margins.in_cases(lambda margin: margin > 0, typical)
