"""Which plies a player has missed since their last decision."""

from game.battle.actions.end import End
from game.play.match.match import Match


def last_decided(match: Match, side: str) -> int:
    """How many plies had been played once that side last decided; 0 if it has not yet."""
    plies = len(match.history)
    while plies and match.history[plies - 1].side != side:
        plies -= 1
    return plies


def first_missed(match: Match, decided: int, began: int | None = None) -> int:
    """The index of the first ply that is news to whoever decided when so many had been played.

    The answer to its attack is not: that ply holds the dice of its own blow. But if there is other
    news, it starts where that decision `began`, whose outcome has gone by with no pause.
    """
    answered = decided < len(match.history) and match.history[decided].before.pending
    first = decided + 1 if answered else decided
    return began if began is not None and is_news(match, first) else first


def is_news(match: Match, first: int) -> bool:
    return any(not isinstance(ply.command, End) for ply in match.history[first:])
