"""Thin walls, fences and doors. With no setting they are light on dark, to read on any picture."""

import io
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Surface

from game.model.grid import Square
from game.ui.art.drawing import SHADOW, lit
from game.ui.art.relief.materials import CHALK, MATERIALS
from game.ui.art.relief.strokes import Part, Stroke
from game.ui.art.svg import INK

_DOOR, _IRON, _OPEN = "#d9772f", "#3a3440", "#9be8a8"
_SHUT = "#b3122e"
_SMALLEST_DETAILED_PX = 12
_FINEST_LINES_PX = 40
_MOST_DETAILED_STROKES = 600
"""In one block. More would be a blur, and slow."""


class _Coat(NamedTuple):
    """One pass of the pen over every stroke of a part. Lengths are in hundredths of a square."""

    part: Part
    colour: str
    width: float
    opacity: float = 1
    shift: tuple[float, float] = (0, 0)
    cap: str = "round"
    dashes: tuple[float, ...] = ()


def _pickets(width: float) -> tuple[float, ...]:
    """Dashes that put four short bars across each square's length of a line."""
    gap = (25 - width) / 2
    return 0.001, gap, width, gap


@cache
def _coats(setting: str | None) -> tuple[_Coat, ...]:
    if not setting:
        return (
            _Coat("wall", SHADOW, 17, 0.7),
            _Coat("wall", CHALK, 8.5, 0.9),
            _Coat("fence", SHADOW, 22, 0.7, cap="butt", dashes=_pickets(10)),
            _Coat("fence", SHADOW, 9, 0.7),
            _Coat("fence", CHALK, 16, 0.95, cap="butt", dashes=_pickets(4.5)),
            _Coat("fence", CHALK, 3.5, 0.95),
            _Coat("threshold", SHADOW, 11, 0.7, dashes=(0.1, 16.5)),
            _Coat("threshold", _OPEN, 6, dashes=(0.1, 16.5)),
            _Coat("leaf", SHADOW, 14, 0.8),
            _Coat("leaf", _OPEN, 7.5),
            _Coat("door", SHADOW, 31, 0.8, cap="butt"),
            _Coat("door", CHALK, 24, 0.9, cap="butt"),
            _Coat("door", _SHUT, 15, 0.95, cap="butt"),
            _Coat("jamb", SHADOW, 22, 0.8, cap="square"),
            _Coat("jamb", CHALK, 14, cap="square"),
        )
    made_of = MATERIALS[setting]
    wall, fence = made_of.wall, made_of.fence
    face = lit(made_of.cliff, -0.1)
    return (
        _Coat("wall", SHADOW, 24, 0.28, (9, 13), "square"),
        _Coat("door", SHADOW, 24, 0.28, (6, 9), "butt"),
        _Coat("leaf", SHADOW, 10, 0.28, (5, 7)),
        _Coat("fence", SHADOW, 22, 0.3, (5, 8)),
        _Coat("threshold", _OPEN, 5.5, 0.9, dashes=(0.1, 16.5)),
        _Coat("fence", INK, 30, cap="butt", dashes=_pickets(11)),
        _Coat("fence", lit(fence, 0.2), 24.5, cap="butt", dashes=_pickets(6)),
        _Coat("fence", INK, 12),
        _Coat("fence", fence, 7),
        _Coat("post", INK, 23),
        _Coat("post", lit(fence, -0.25), 18),
        _Coat("post", lit(fence, 0.3), 11, shift=(-1, -1.5)),
        _Coat("door", INK, 29, cap="butt"),
        _Coat("door", lit(_DOOR, -0.25), 23.5, cap="butt"),
        _Coat("door", lit(_DOOR, 0.12), 17, shift=(-1, -2), cap="butt"),
        _Coat("door", _IRON, 24, cap="butt", dashes=(0.01, 24, 5, 19.7, 2.5, 19.7, 5, 24.1)),
        _Coat("leaf", INK, 13),
        _Coat("leaf", lit(_DOOR, 0.08), 8),
        _Coat("wall", INK, 21, shift=(0, 6), cap="square"),
        _Coat("wall", INK, 21, shift=(0, -4), cap="square"),
        _Coat("wall", face, 17, shift=(0, 6), cap="square"),
        _Coat("wall", lit(wall, 0.36), 17, shift=(0, -4), cap="square"),
        _Coat("wall", wall, 11.5, shift=(0.5, -3.5), cap="square"),
        _Coat("wall", lit(wall, -0.4), 17, 0.8, (0, -4), "butt", (0.01, 23.99, 2, 24)),
        _Coat("jamb", INK, 28, cap="square"),
        _Coat("jamb", lit(made_of.rim, -0.35), 23, cap="square"),
        _Coat("jamb", made_of.rim, 17, shift=(-1.5, -2), cap="square"),
    )


def draw_strokes(
    picture: Surface, setting: str | None, strokes: Sequence[Stroke], corner: Square, size: int
) -> None:
    """`corner` is the square at the picture's top left."""
    if size < _SMALLEST_DETAILED_PX or len(strokes) > _MOST_DETAILED_STROKES:
        _draw_plainly(picture, setting, strokes, corner, size)
        return
    paths: defaultdict[Part, str] = defaultdict(str)
    pen: dict[Part, object] = {}
    for part, start, end in strokes:
        x0, y0, x1, y1 = (100 * (at[axis] - corner[axis]) for at in (start, end) for axis in (0, 1))
        if pen.get(part) != start or start == end:
            paths[part] += f"M{x0:.1f} {y0:.1f}"
        # A line of no length would not be drawn, and a post is one.
        paths[part] += f"L{x1 + (start == end):.1f} {y1:.1f}"
        pen[part] = end
    # Light lines grow bolder on small squares, or they would be less than a pixel wide.
    boldness = 1 if setting else min(max(_FINEST_LINES_PX / size, 1), 1.5)
    coats = (coat for coat in _coats(setting) if coat.part in paths)
    drawing = "".join(_path(coat, paths[coat.part], boldness) for coat in coats)
    # A margin, cut off afterwards, keeps the rasteriser's soft rim out of the seams.
    margin = 2
    document = (
        f'<svg width="{picture.width + 2 * margin}" height="{picture.height + 2 * margin}">'
        f'<g transform="translate({margin} {margin}) scale({size / 100})">{drawing}</g></svg>'
    )
    lines = pygame.image.load(io.BytesIO(document.encode()), "edges.svg").convert(picture)
    picture.blit(lines.premul_alpha(), (-margin, -margin), special_flags=pygame.BLEND_PREMULTIPLIED)


def _path(coat: _Coat, path: str, boldness: float) -> str:
    dashes = f' stroke-dasharray="{",".join(map(str, coat.dashes))}"' if coat.dashes else ""
    return (
        f'<path d="{path}" transform="translate({coat.shift[0]} {coat.shift[1]})" fill="none"'
        f' stroke="{coat.colour}" stroke-width="{coat.width * boldness}" opacity="{coat.opacity}"'
        f' stroke-linecap="{coat.cap}" stroke-linejoin="round"{dashes}/>'
    )


def _draw_plainly(
    picture: Surface, setting: str | None, strokes: Sequence[Stroke], corner: Square, size: int
) -> None:
    wall, fence = (INK, MATERIALS[setting].fence) if setting else (CHALK + "e0", CHALK + "90")
    named = {"wall": wall, "fence": fence, "door": _DOOR if setting else _SHUT, "leaf": _OPEN}
    colours = {part: pygame.Color(colour).premul_alpha() for part, colour in named.items()}
    width, (left, top) = max(1, size // (6 if setting else 12)), corner
    casing = dict.fromkeys(colours, pygame.Color(SHADOW + "b0").premul_alpha())
    for inks, wider in ((colours, 0),) if setting else ((casing, 2), (colours, 0)):
        for part, first, last in strokes:
            if part in inks:
                start, end = (((x - left) * size, (y - top) * size) for x, y in (first, last))
                pygame.draw.line(picture, inks[part], start, end, width + wider + (part == "door"))
