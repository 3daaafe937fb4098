"""The named colours, text styles and spacings. Sizes are in units: pixels at 1280 × 720, 100%."""

from typing import Literal, NamedTuple

Color = tuple[int, int, int]
FontFace = Literal["regular", "bold", "italic", "serif", "icon"]

BACKGROUND: Color = (17, 18, 23)
WELL: Color = (12, 13, 17)
PANEL: Color = (28, 30, 37)
RAISED: Color = (43, 46, 56)
LINE: Color = (60, 63, 75)
TEXT: Color = (234, 229, 217)
MUTED: Color = (160, 160, 168)
DISABLED: Color = (112, 114, 124)
GOLD: Color = (230, 183, 84)
GOLD_SHADE: Color = (66, 55, 35)
ON_GOLD: Color = (33, 25, 10)
INITIATIVE = GOLD
WOUND: Color = (222, 84, 76)
TECHNIQUE: Color = (206, 168, 240)
GOOD: Color = (130, 200, 130)
BAD: Color = (242, 126, 112)
WARNING: Color = (240, 160, 84)
LINK: Color = (134, 188, 238)
FOCUS: Color = (255, 244, 214)
SERIES: tuple[Color, ...] = (GOLD, LINK, BAD, GOOD, (196, 156, 232), (112, 208, 200))

XS, S, M, L, XL = 2, 4, 8, 16, 24
RADIUS = 6
CONTROL_HEIGHT = 32


class Style(NamedTuple):
    face: FontFace
    size: int
    color: Color = TEXT


BODY = Style("regular", 16)
STRONG = Style("bold", 16)
SMALL = Style("regular", 14)
CAPTION = Style("regular", 14, MUTED)
LABEL = Style("bold", 13, MUTED)
FIGURE = Style("bold", 22)
HEADING = Style("serif", 20)
TITLE = Style("serif", 28, GOLD)
DISPLAY = Style("serif", 60, GOLD)


def mix(base: Color, other: Color, share: float) -> Color:
    """`base` moved that share of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
