"""How a heat map is drawn: a ramp that brightens with the value, and the value in each square."""

from collections.abc import Callable, Iterator

from pygame import Rect, Surface

from game.model.grid import Square
from game.play.lab.heat import HeatMap
from game.ui.board import Area, Figure, Mark
from game.ui.kit import Canvas, Row, Text, Widget, theme

_RAMP: tuple[theme.Color, ...] = (
    (46, 62, 140),
    (104, 62, 160),
    (168, 60, 140),
    (222, 84, 92),
    (246, 142, 52),
    (255, 214, 70),
)
_SHADE = (8, 8, 14)

Shown = Callable[[float], str]


def heat_marks(heat: HeatMap, shown: Shown) -> Iterator[Mark]:
    low, high = _range(heat)
    bands: list[set[Square]] = [set() for _color in _RAMP]
    for square, cell in heat.cells.items():
        if not cell.refusal:
            share = (cell.value - low) / (high - low) if high > low else 0
            bands[round(share * (len(_RAMP) - 1))].add(square)
            yield Figure(square, shown(cell.value))
    refused = frozenset(square for square, cell in heat.cells.items() if cell.refusal)
    yield Area(refused, _SHADE, 0.22, outlined=False)
    for color, squares in zip(_RAMP, bands, strict=True):
        yield Area(frozenset(squares), color, 0.6, outlined=False)
    if heat.done and heat.varies:
        yield Area(frozenset(heat.best()), theme.FOCUS, 0)


def legend(heat: HeatMap, shown: Shown) -> Widget:
    low, high = (Text(shown(end), style=theme.SMALL) for end in _range(heat))
    return Row(low, Canvas(None, _paint_ramp, height=12, grow=1), high)


def _range(heat: HeatMap) -> tuple[float, float]:
    """From the least value to the greatest, or from 0 if they are all one."""
    values = [cell.value for cell in heat.cells.values() if not cell.refusal] or [0]
    return min(values) if heat.varies else 0, max(values)


def _paint_ramp(surface: Surface, rect: Rect, _scale: float) -> None:
    for index, color in enumerate(_RAMP):
        left = rect.x + rect.w * index // len(_RAMP)
        surface.fill(color, Rect(left, rect.y, rect.right - left, rect.h).clip(surface.get_clip()))
