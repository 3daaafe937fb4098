"""A first guess at a picture's grid, from the lines that are drawn on it.

Long straight lines are found along each axis. A grid shows as many pairs of them that lie a whole
number of squares apart.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from statistics import fmean, median, pstdev

from PIL import Image

from game.files.maps.values import Alignment

_BANDS = 24
_STRONGEST = 12
"""Of 255: a bold wall in one band counts for no more than a faint line."""
_MOST_LINES = 160
_FEWEST_LINES, _FAINTEST = 4, 0.15
_SMALLEST, _FEWEST_SQUARES = 14, 5
_CONVINCING = 6
"""In standard deviations."""
_USUAL_SQUARES = (50, 64, 70, 72, 100, 128, 140, 150, 200, 256, 300)
_USUAL_SQUARES_ACROSS = 30

_Line = tuple[float, float]
"""Its place in pixels, and its weight."""


def guess_alignment(picture: Image.Image, scale: float = 1) -> Alignment | None:
    """None if no grid stands out. The result is for a picture `scale` times as large as this."""
    grey = picture.convert("L")
    axes = _lines(grey), _lines(grey.transpose(Image.Transpose.TRANSPOSE))
    if (rough := _spacing(axes, min(grey.size))) is None:
        return None
    nearby = (rough * (1 + step / max(grey.size) / 8) for step in range(-24, 25))
    square = max(nearby, key=lambda each: sum(_phase(lines, each)[0] for lines in axes))
    square = _tidied(square * scale, [side * scale for side in grey.size])
    x, y = (_phase(lines, square / scale)[1] * scale for lines in axes)
    for lines, at in zip(axes, (x, y), strict=True):
        astray = (math.remainder(place - at / scale, square / scale) for place, _ in lines)
        if sum(abs(each) <= 2 for each in astray) < _FEWEST_LINES:
            return None
    if max(abs(x), abs(y)) <= 1.5 * scale:
        x = y = 0
    return Alignment(square, (round(x), round(y)))


def _lines(grey: Image.Image) -> list[_Line]:
    """The columns that are darker or lighter than those on both sides, from top to bottom."""
    width = grey.width
    bands = array("f", grey.convert("F").resize((width, _BANDS), Image.Resampling.BOX).tobytes())
    ridge = [0.0] * width
    for start in range(0, len(bands), width):
        band = bands[start : start + width]
        for x, (left, here, right) in enumerate(zip(band, band[2:], band[4:], strict=False), 2):
            ridge[x] += min(max(here - (left + right) / 2, -_STRONGEST), _STRONGEST)
    strength = list(map(abs, ridge))
    peaks = [
        x for x in range(2, width - 2) if 1 < strength[x] == max(strength[max(x - 4, 0) : x + 5])
    ]
    peaks = sorted(peaks, key=lambda x: -strength[x])[:_MOST_LINES]
    if len(peaks) < _FEWEST_LINES:
        return []
    # Far fainter than the boldest lines are the blocks that compression leaves.
    peaks = [x for x in peaks if strength[x] > _FAINTEST * strength[peaks[_FEWEST_LINES - 1]]]
    cap = 3 * median(strength[x] for x in peaks)
    return [(x + 0.5, min(strength[x], cap) / cap) for x in peaks]


def _spacing(axes: Sequence[list[_Line]], shortest_side: int) -> float | None:
    reach = shortest_side * 2 // 3
    gaps = [0.0] * (reach + 2)
    for lines in axes:
        for here, weight in lines:
            for there, other in lines:
                if 0 < (gap := round(there - here)) <= reach:
                    for near, share in ((gap - 1, 0.5), (gap, 1), (gap + 1, 0.5)):
                        gaps[near] += share * weight * other
    excess = [gap - fmean(gaps[max(at - 12, 0) : at + 13]) for at, gap in enumerate(gaps)]
    if not (noise := pstdev(excess[_SMALLEST:] or [0])):
        return None

    def score(spacing: float) -> float:
        """The root favours a grid's own spacing over both its half and its double."""
        count = int(reach / spacing)
        return sum(excess[round(n * spacing)] for n in range(1, count + 1)) / math.sqrt(count)

    best = max(_spacings(shortest_side / _FEWEST_SQUARES, reach), key=score, default=None)
    return best if best and score(best) > _CONVINCING * noise else None


def _spacings(largest: float, reach: int) -> Iterator[float]:
    """So close together that the farthest line moves by half a pixel from one to the next."""
    spacing = float(_SMALLEST)
    while spacing <= largest:
        yield spacing
        spacing *= 1 + 0.5 / reach


def _phase(lines: Sequence[_Line], spacing: float) -> tuple[float, float]:
    """How well the lines fit a grid of that spacing, and where its line nearest to 0 is."""
    fit = [0.0] * (bins := round(2 * spacing))
    for place, weight in lines:
        at = round(place / spacing * bins)
        for step in range(-3, 4):
            fit[(at + step) % bins] += weight * (4 - abs(step))
    best = max(range(bins), key=fit.__getitem__)
    return fit[best], math.remainder(best / bins * spacing, spacing)


def _tidied(square: float, sides: Sequence[float]) -> float:
    """A whole number of pixels, or of squares across, if that moves no line far."""
    count = sides[0] / square
    tidy = (round(square), sides[0] / round(count))
    near = (
        each for each in tidy if abs(each - square) * max(sides) / square <= max(sides) / 2000 + 0.5
    )
    return round(next(near, square), 2)


def usual_square(size: tuple[int, int]) -> int:
    """For a picture with no lines: a size that map makers use, if one divides it evenly."""
    likely = max(size) / _USUAL_SQUARES_ACROSS
    even = [each for each in _USUAL_SQUARES if size[0] % each == size[1] % each == 0]
    return min(even, key=lambda each: abs(math.log(each / likely)), default=round(likely))
