"""A cursor in a match's history."""

from game.battle.state.snapshot import BattleState
from game.play.match.match import Match, Ply


class Replay:
    """`position` is the number of plies that have been shown. The match is never changed."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.last = len(match.history)
        self.first = 0 if match.state_at(0).order.round else min(1, self.last)
        """Before Join Battle there is nothing to see."""
        self.position = self.first
        rounds = [match.state_at(index).order.round for index in range(self.last + 1)]
        starts = (i for i in range(self.first + 1, self.last) if rounds[i] != rounds[i - 1])
        self._round_starts = [self.first, *starts, self.last]

    @property
    def state(self) -> BattleState:
        return self.match.state_at(self.position)

    @property
    def shown(self) -> list[Ply]:
        return self.match.history[: self.position]

    @property
    def next_ply(self) -> Ply | None:
        return self.match.history[self.position] if self.position < self.last else None

    def go_to(self, position: int) -> None:
        self.position = max(self.first, min(self.last, position))

    def round_start(self, forwards: bool) -> int:
        """The nearest start of a round in that direction, or else the battle's start or end."""
        if forwards:
            return next((start for start in self._round_starts if start > self.position), self.last)
        return next(
            (start for start in self._round_starts[::-1] if start < self.position), self.first
        )
