"""The four sides, which differ in shape as well as colour."""

from typing import Literal

from pygame import Color, Surface

from game.ui.art.cache import cached
from game.ui.art.svg import ViewBox, compose, render

# Light, plain, dark and darkest. The art is drawn in the first side's.
_SHADES = (
    ("#f0705a", "#d03a34", "#8a1f2c", "#561626"),
    ("#72b4f8", "#3578dc", "#22448e", "#1a2a5c"),
    ("#84dc8c", "#2fa45c", "#18643f", "#123e30"),
    ("#d09af4", "#9a54d4", "#5e2c8e", "#3a1e5c"),
)
SIDE_COLOURS = tuple(Color(shades[1]) for shades in _SHADES)
"""Red (round base), blue (square), green (diamond) and violet (star)."""
SIDE_TEXT_COLOURS = tuple(Color(shades[0]) for shades in _SHADES)
"""Lighter, to be read on a dark panel."""

UNDYED = dict(zip(_SHADES[0], ("#fff6e4", "#e8dcc2", "#a99a88", "#6c6258"), strict=True))
"""The recolouring of what belongs to no side."""

FEET = 27
"""How far below its square's centre a figure stands, in hundredths of a square."""


def recolouring(side: int) -> dict[str, str]:
    """From the first side's shades to this one's."""
    return dict(zip(_SHADES[0], _SHADES[side % len(_SHADES)], strict=True))


def _in_shape_of(side: int, part: str) -> str:
    return compose(part, {"shape": compose(f"shape-{side % len(_SHADES)}")})


@cached(megabytes=4)
def base(side: int, size: int) -> Surface:
    """What a figure stands on, for a square `size` across. Centre it on the square."""
    return render(
        _in_shape_of(side, "base"), ViewBox(0, -FEET, 120), round(size * 1.2), recolouring(side)
    )


@cached(megabytes=4)
def prop(name: Literal["updraught", "cloud", "paddock"], size: int) -> Surface:
    """What lies under a figure besides its base. Centre it on the figure's feet."""
    return render(compose(name), ViewBox(0, 0, 100), size)


@cached(megabytes=2)
def emblem(side: int, size: int, blank: bool = False) -> Surface:
    """A `blank` one is there to be written on."""
    drawing = _in_shape_of(side, "blank-emblem" if blank else "emblem")
    return render(drawing, ViewBox(0, 0, 106), size, recolouring(side))
