"""What becomes of one fighter over a batch: how it goes out, where and when."""

from collections import Counter, defaultdict
from typing import TypeVar

from game.battle.ecs.events import Cause
from game.model.grid import Square
from game.play.sim.casualties import Casualty

T = TypeVar("T")


def commonest_first(counts: Counter[T]) -> list[tuple[T, int]]:
    """Unlike `most_common`, it does not settle ties by which worker was the quicker."""
    return sorted(counts.items(), key=lambda each: (-each[1], str(each[0])))


def median_round(rounds: Counter[int]) -> int:
    """The lower of the two middle ones. There must be some."""
    left = rounds.total() / 2
    return next(each for each in sorted(rounds) if (left := left - rounds[each]) <= 0)


class WayOut:
    """The times that a fighter went out by one cause."""

    def __init__(self) -> None:
        self.rounds = Counter[int]()
        self.squares = Counter[Square]()
        self.actions = Counter[str | None]()

    @property
    def times(self) -> int:
        return self.rounds.total()

    @property
    def usual_action(self) -> str | None:
        """Another fighter's, if it led to more than half of them."""
        action, times = commonest_first(self.actions)[0]
        return action if 2 * times > self.times else None


class Fate:
    def __init__(self) -> None:
        self.ways_out: dict[Cause, WayOut] = defaultdict(WayOut)
        self.wounds = Counter[int]()
        """In how many battles it took each number of wounds."""

    def add(self, casualty: Casualty) -> None:
        way = self.ways_out[casualty.cause]
        way.rounds[casualty.round] += 1
        way.squares[casualty.at] += 1
        way.actions[casualty.action] += 1

    @property
    def causes(self) -> dict[Cause, int]:
        """The commonest first."""
        counts = Counter({cause: way.times for cause, way in self.ways_out.items()})
        return dict(commonest_first(counts))

    @property
    def rounds(self) -> Counter[int]:
        """In which it went out."""
        return sum((way.rounds for way in self.ways_out.values()), Counter[int]())

    @property
    def mean_wounds(self) -> float:
        taken = sum(wounds * times for wounds, times in self.wounds.items())
        return taken / max(1, self.wounds.total())

    @property
    def wounds_variance(self) -> float:
        mean = self.mean_wounds
        squares = sum((wounds - mean) ** 2 * times for wounds, times in self.wounds.items())
        return squares / max(1, self.wounds.total() - 1)
