"""Values with their probabilities."""

from collections.abc import Callable, Hashable, ItemsView, Mapping
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
K = TypeVar("K", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Chance(Generic[T]):
    """Every value that something can take. Equal values are merged at each step."""

    __slots__ = ("_odds",)

    def __init__(self, odds: Mapping[T, float]) -> None:
        self._odds = odds

    def __repr__(self) -> str:
        return f"Chance({dict(self._odds)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chance) and self._odds == other._odds

    __hash__ = None  # type: ignore[assignment]

    def items(self) -> ItemsView[T, float]:
        return self._odds.items()

    def only(self) -> T:
        """The value of something that is certain."""
        (value,) = self._odds
        return value

    def of(self, happens: Callable[[T], object]) -> float:
        return sum((p for value, p in self._odds.items() if happens(value)), 0.0)

    def mean(self, measure: Callable[[T], float]) -> float:
        return sum((p * measure(value) for value, p in self._odds.items()), 0.0)

    def map(self, change: Callable[[T], U]) -> "Chance[U]":
        odds: dict[U, float] = {}
        for value, p in self._odds.items():
            changed = change(value)
            odds[changed] = odds.get(changed, 0.0) + p
        return Chance(odds)

    def then(self, follow: Callable[[T], "Chance[U]"]) -> "Chance[U]":
        """What comes of a further roll that depends on this one."""
        odds: dict[U, float] = {}
        for value, p in self._odds.items():
            for result, q in follow(value).items():
                odds[result] = odds[result] + p * q if result in odds else p * q
        return Chance(odds)

    def in_cases(
        self, sort: Callable[[T], K], follow: Callable[[K, "Chance[T]"], "Chance[U]"]
    ) -> "Chance[U]":
        """As `then`, but followed once for each case, given the values that fall under it."""
        if len(self._odds) == 1:
            return follow(sort(self.only()), self)
        gathered: dict[K, dict[T, float]] = {}
        for value, p in self._odds.items():
            gathered.setdefault(sort(value), {})[value] = p
        shares = {case: sum(odds.values()) for case, odds in gathered.items()}
        return Chance(shares).then(
            lambda case: follow(
                case, Chance({v: p / shares[case] for v, p in gathered[case].items()})
            )
        )


def certain(value: T) -> Chance[T]:
    return Chance({value: 1.0})
