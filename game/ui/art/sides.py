"""The four sides, which differ in shape as well as colour."""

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


@cached(megabytes=2)
def shadow(size: int) -> Surface:
    """What a flyer leaves on the ground. Centre it on the square."""
    return render(compose("shadow"), ViewBox(0, -FEET, 100), size)


@cached(megabytes=2)
def emblem(side: int, size: int) -> Surface:
    return render(_in_shape_of(side, "emblem"), ViewBox(0, 0, 106), size, recolouring(side))
