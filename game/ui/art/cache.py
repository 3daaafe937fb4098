"""LRU caches of surfaces, bounded by the memory that they take."""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, Protocol

import cachetools
from pygame import Surface

MEGABYTE = 1024 * 1024
_MIN_ENTRY_BYTES = 1024  # so that the number of tiny surfaces is bounded too
_Arguments = ParamSpec("_Arguments")


class _HasSize(Protocol):
    def get_size(self) -> tuple[int, int]: ...


def _size_in_bytes(surface: _HasSize) -> int:
    width, height = surface.get_size()
    return max(4 * width * height, _MIN_ENTRY_BYTES)


def surface_cache(megabytes: int) -> cachetools.LRUCache[Hashable, Any]:
    """A surface larger than the cache counts as filling it.

    cachetools would refuse it, and a backdrop on a 5K screen would be drawn anew on every frame.
    """
    budget = megabytes * MEGABYTE
    return cachetools.LRUCache(budget, lambda surface: min(_size_in_bytes(surface), budget))


def cached(
    megabytes: int,
) -> Callable[[Callable[_Arguments, Surface]], Callable[_Arguments, Surface]]:
    """Memoise a function that draws. Callers share the surfaces: copy one before changing it."""
    return cachetools.cached(surface_cache(megabytes))
