"""A cache of drawings that is bounded by their pixels."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, Protocol, TypeVar

_OVERHEAD = 256  # what an entry costs besides its pixels, so that tiny ones are bounded too


class _Drawing(Protocol):
    def get_size(self) -> tuple[int, int]: ...


Drawing = TypeVar("Drawing", bound=_Drawing)


class PixelCache(Generic[Drawing]):
    """Forgets what was used longest ago."""

    def __init__(self, most_pixels: int) -> None:
        self._room = most_pixels
        self._entries: OrderedDict[Hashable, Drawing] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Drawing]) -> Drawing:
        if (found := self._entries.get(key)) is not None:
            self._entries.move_to_end(key)
            return found
        made = self._entries[key] = make()
        self._room -= _cost(made)
        while self._room < 0 and len(self._entries) > 1:
            self._room += _cost(self._entries.popitem(last=False)[1])
        return made


def _cost(drawing: _Drawing) -> int:
    width, height = drawing.get_size()
    return width * height + _OVERHEAD
