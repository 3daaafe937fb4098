"""A cache of pictures that forgets the least recently used past a number of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

MEGABYTE = 1024 * 1024
_Arguments = ParamSpec("_Arguments")


def _weight(picture: Surface) -> int:
    return picture.get_pitch() * picture.height


def cached(
    megabytes: int,
) -> Callable[[Callable[_Arguments, Surface]], Callable[_Arguments, Surface]]:
    """Callers share the pictures, so they copy one before changing it."""

    def decorate(draw: Callable[_Arguments, Surface]) -> Callable[_Arguments, Surface]:
        kept: OrderedDict[Hashable, Surface] = OrderedDict()
        held = 0

        @wraps(draw)
        def lookup(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Surface:
            nonlocal held
            key = (args, *kwargs.items())
            if key in kept:
                kept.move_to_end(key)
                return kept[key]
            picture = kept[key] = draw(*args, **kwargs)
            held += _weight(picture)
            while held > megabytes * MEGABYTE and len(kept) > 1:
                held -= _weight(kept.popitem(last=False)[1])
            return picture

        return lookup

    return decorate
