"""The parts of a history that can be posted: its rounds, and the last turn of each."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from game.battle.actions.end import End
from game.battle.battle import Beat
from game.battle.edits import Edit
from game.battle.state.snapshot import BattleState
from game.play.match.match import MatchInfo, Ply


class Excerpt(Struct, frozen=True):
    """Some plies, the state that they lead to, and those that came `earlier`.

    It is cut between commands, so what befalls a fighter as its turn starts goes with the turn
    before: whoever posts that one has already seen it.
    """

    info: MatchInfo
    round: int
    plies: Sequence[Ply]
    end: BattleState
    earlier: Sequence[Ply] = ()

    @property
    def start(self) -> BattleState:
        return self.plies[0].before if self.plies else self.end

    def steps(self) -> Iterator[tuple[Ply, BattleState]]:
        """Each ply, with the state after it."""
        return zip(self.plies, [*(ply.before for ply in self.plies[1:]), self.end], strict=False)

    def earlier_beats(self) -> Iterator[Beat]:
        return (beat for ply in self.earlier for beat in ply.beats)

    def last_turn(self) -> "Excerpt":
        """The last in which anything was done, with the idle turns and the edits since."""
        played = _played(self.plies)
        done = [at for at in played if not isinstance(self.plies[at].command, End)]
        first = max(done or played, default=0)
        while first and turn_of(self.plies[first - 1]) == turn_of(self.plies[first]):
            first -= 1
        return replace(self, plies=self.plies[first:], earlier=[*self.earlier, *self.plies[:first]])


def turn_of(ply: Ply) -> tuple[int, str | None]:
    return ply.before.order.round, ply.before.order.active


def rounds_of(history: Sequence[Ply], now: BattleState, info: MatchInfo) -> dict[int, Excerpt]:
    """By number, in the order of play. There is always one, if only of the position as it is.

    Join Battle is part of the first. Edits that come before anything was played only set the
    scene, and those that come after it all go with the last round.
    """
    plies = list(history)
    played = _played(plies)
    span = range(played[0], len(plies)) if played else ()
    rounds: dict[int, Excerpt] = {}
    for number, run in groupby(span, lambda at: _round(plies[min(at, played[-1])].before)):
        places = list(run)
        first, after = places[0], places[-1] + 1
        end = plies[after].before if after < len(plies) else now
        rounds.pop(number, None)  # An edit can take a battle back to an earlier round.
        rounds[number] = Excerpt(info, number, plies[first:after], end, plies[:first])
    return rounds or {_round(now): position_of(plies, now, info)}


def position_of(history: Sequence[Ply], now: BattleState, info: MatchInfo) -> Excerpt:
    """An excerpt in which nothing happens."""
    return Excerpt(info, _round(now), (), now, history)


def _played(plies: Sequence[Ply]) -> list[int]:
    return [at for at, ply in enumerate(plies) if not isinstance(ply.command, Edit)]


def _round(state: BattleState) -> int:
    return max(1, state.order.round)
