"""Where on the board a batch's fighters go out."""

from collections import Counter, defaultdict

from msgspec import Struct

from game.battle.ecs.events import Cause
from game.model.grid import Square
from game.play.sim.fates import commonest_first
from game.play.sim.tally import Tally


class DeadlySquare(Struct, frozen=True):
    """`share` is that of the battles in which somebody goes out here, mostly by `cause`."""

    square: Square
    share: float
    cause: Cause


def deadly_squares(tally: Tally, fighter: str | None = None) -> list[DeadlySquare]:
    """For one fighter or for all, the deadliest first."""
    causes: dict[Square, Counter[Cause]] = defaultdict(Counter)
    for fate in [tally.fates[fighter]] if fighter else tally.fates.values():
        for cause, way in fate.ways_out.items():
            for square, times in way.squares.items():
                causes[square][cause] += times
    battles = Counter({at: n.total() for at, n in causes.items()}) if fighter else tally.squares
    return [
        DeadlySquare(square, times / tally.battles, commonest_first(causes[square])[0][0])
        for square, times in commonest_first(battles)
    ]


def casualties_at(tally: Tally, square: Square) -> list[tuple[tuple[str, Cause], int]]:
    """Who goes out there and how, with the number of battles, the commonest first."""
    counts = {
        (fighter, cause): way.squares[square]
        for fighter, fate in tally.fates.items()
        for cause, way in fate.ways_out.items()
    }
    return commonest_first(+Counter(counts))
