"""What a player has missed."""

from game.play.match import Match, Ply


def recap(match: Match, side: str) -> list[Ply]:
    """The plies since that side last decided, or all of them if it has not yet."""
    start = len(match.history)
    while start and match.history[start - 1].side != side:
        start -= 1
    return match.history[start:]
