"""Values with their probabilities."""

from collections.abc import Callable, Hashable, ItemsView, Mapping
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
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
                odds[result] = odds.get(result, 0.0) + p * q
        return Chance(odds)


def certain(value: T) -> Chance[T]:
    return Chance({value: 1.0})
