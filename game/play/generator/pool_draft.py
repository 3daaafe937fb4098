"""Two friends pick their squads in turns from one pool, and then play a best of three."""

from itertools import count
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.files.content.reader import shipped_content
from game.play.generator.battlefield import BLUE, SIDES
from game.play.generator.skirmish import generate_for, short_seed
from game.play.generator.squads import Roles, worth
from game.play.generator.tables import generator_tables
from game.play.match.match import Match, Seat

BEST_OF = 3
MOST_HANDICAP = 20
_POOL, _POINTS, _MOST_PICKS = 12, 65, 5


class PoolDraft(Struct, frozen=True):
    """`handicap` is the points that blue has more than red, or with a minus red more than blue."""

    pool: Roles
    handicap: int = 0
    picks: tuple[tuple[str, str], ...] = ()
    """Each side and the role that it took, in order."""

    @classmethod
    def dealt(cls, rng: Random, handicap: int = 0) -> "PoolDraft":
        roles = {
            role: None for each in generator_tables().themes.values() for role in each.fighters
        }
        return cls(tuple(sorted(rng.sample(list(roles), _POOL), key=cost_of)[::-1]), handicap)

    def squad(self, side: str) -> Roles:
        return tuple(role for by, role in self.picks if by == side)

    def points_left(self, side: str) -> int:
        extra = max(0, self.handicap if side == BLUE else -self.handicap)
        return _POINTS + extra - sum(map(cost_of, self.squad(side)))

    def taker_of(self, role: str) -> str | None:
        return next((side for side, taken in self.picks if taken == role), None)

    def choices(self, side: str) -> list[str]:
        free = (each for each in self.pool if not self.taker_of(each))
        has_room = len(self.squad(side)) < _MOST_PICKS
        return [each for each in free if has_room and cost_of(each) <= self.points_left(side)]

    @property
    def turn(self) -> str | None:
        """Red picks one and then each picks two, until neither can afford any."""
        due = SIDES if len(self.picks) % 4 in (0, 3) else SIDES[::-1]
        return next((side for side in due if self.choices(side)), None)

    def picked(self, role: str) -> "PoolDraft":
        assert self.turn
        return replace(self, picks=(*self.picks, (self.turn, role)))

    def undone(self) -> "PoolDraft":
        return replace(self, picks=self.picks[:-1])

    def first_battle(self, seats: dict[str, Seat]) -> Match:
        """The dearest of a squad leads it."""
        squads = {side: tuple(sorted(self.squad(side), key=worth)[::-1]) for side in SIDES}
        return _battle_of_the_series(squads, seats, None)


def cost_of(role: str) -> int:
    return shipped_content().roster[role].cost


def next_in_series(match: Match) -> Match:
    """The same fighters, whole again, on another ground."""
    start = match.state_at(0).fighters
    squads = {s: tuple(f.identity.figure for f in start if f.identity.side == s) for s in SIDES}
    return _battle_of_the_series(squads, match.scored_seats(), match)


def _battle_of_the_series(
    squads: dict[str, Roles], seats: dict[str, Seat], last: Match | None
) -> Match:
    made = (generate_for(squads, seed) for seed in count(short_seed()))
    fresh = (each for each in made if not (last and each.field.ground.name in last.info.title))
    match = Match.of(next(fresh).scenario(), seats)
    match.info = replace(match.info, best_of=BEST_OF)
    return match
