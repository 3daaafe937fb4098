"""Finds room for the tags of a frame: near what they are about, and on top of no figure."""

from collections.abc import Iterator, Sequence

from pygame import Rect

_RINGS = 7
"""How many half squares away a label may go to find room."""


def place_label(
    size: tuple[int, int], square: Rect, view: Rect, figures: Sequence[Rect], lines: Sequence[Rect]
) -> Rect:
    """The nearest place that covers nothing, or else the one that covers least.

    `figures` includes the labels already placed. `lines` matter far less.
    """
    best, least = Rect(square.topleft, size), float("inf")
    for ring in range(_RINGS):
        detour = ring * square.w
        if detour >= least:
            break
        for place in _around(square, size, ring):
            rect = place.clamp(view)
            hidden = (rect.clip(figures[index]) for index in rect.collidelistall(figures))
            cost = detour + sum(part.w * part.h for part in hidden)
            cost += len(rect.collidelistall(lines)) * square.w // 2
            if cost < least:
                best, least = rect, cost
    return best


def _around(square: Rect, size: tuple[int, int], ring: int) -> Iterator[Rect]:
    label, reach = Rect((0, 0), size), ring * square.w + 2 * max(3, square.w // 12)
    clear = square.inflate(reach, reach)
    yield label.move_to(midbottom=clear.midtop)
    yield label.move_to(midleft=clear.midright)
    yield label.move_to(midright=clear.midleft)
    yield label.move_to(midtop=clear.midbottom)
    yield label.move_to(bottomleft=(square.left, clear.top))
    yield label.move_to(bottomright=(square.right, clear.top))
    yield label.move_to(topleft=(square.left, clear.bottom))
    yield label.move_to(topright=(square.right, clear.bottom))
