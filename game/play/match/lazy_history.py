"""The history of a resumed battle, whose early commands are played again only if asked for."""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import islice
from typing import Any, overload

from game.files.user.saves.format import SavedStep
from game.play.match.match import Ply


class LazyHistory(MutableSequence[Ply]):
    """A list of plies: first one from `replayed` for each of the `steps`, and then the `recent`."""

    def __init__(
        self, steps: Sequence[SavedStep], replayed: Iterator[Ply], recent: Iterable[Ply]
    ) -> None:
        self.deferred = steps
        """The first steps as they were saved, until the last of them has been replayed."""
        self._replayed = replayed
        self._early: list[Ply] = []
        self._recent = list(recent)

    def __len__(self) -> int:
        return len(self.deferred) + len(self._recent)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]

    @overload
    def __getitem__(self, index: int) -> Ply: ...
    @overload
    def __getitem__(self, index: slice) -> list[Ply]: ...
    def __getitem__(self, index: int | slice) -> Ply | list[Ply]:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        self._replay(place + 1 if place < len(self.deferred) else 0)
        early = len(self.deferred)
        return self._early[place] if place < early else self._recent[place - early]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._replay(len(self.deferred))
        self._recent[index] = value

    def __delitem__(self, index: int | slice) -> None:
        place = range(len(self))[index]
        for each in sorted(place if isinstance(place, range) else [place], reverse=True):
            del self._recent[self._among_recent(each)]

    def insert(self, index: int, value: Ply) -> None:
        place = self._among_recent(index)
        self._recent.insert(place, value)

    def _among_recent(self, index: int) -> int:
        if index < len(self.deferred):
            self._replay(len(self.deferred))
        return index - len(self.deferred)

    def _replay(self, plies: int) -> None:
        self._early += islice(self._replayed, max(0, plies - len(self._early)))
        if len(self._early) == len(self.deferred):
            self._recent[:0] = self._early
            self.deferred, self._early = (), []
