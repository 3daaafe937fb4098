"""Which plies a player has missed since their last decision."""

from game.play.match.match import Match


def last_decided(match: Match, side: str) -> int:
    """How many plies had been played once that side last decided; 0 if it has not yet."""
    plies = len(match.history)
    while plies and match.history[plies - 1].side != side:
        plies -= 1
    return plies


def first_missed(match: Match, decided: int) -> int:
    """The index of the first ply that is news to whoever decided when so many had been played.

    The answer to its attack is not: that ply holds the dice of its own blow.
    """
    answered = decided < len(match.history) and match.history[decided].before.pending
    return decided + 1 if answered else decided
