"""How a heat map is drawn: a ramp that brightens with the value, and the value in each square."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from pygame import Rect, Surface

from game.model.grid import Square
from game.play.lab.hazards import HAZARDS, HazardKind
from game.play.lab.heat import HeatCell, HeatMap
from game.ui.board import Area, Mark, SquareNumber
from game.ui.kit import Canvas, Child, Flow, Row, Text, theme
from game.ui.screens.lab.tabs.hazard_marks import HAZARD_COLOURS, HazardIcons, hazard_key

_RAMP: tuple[theme.Color, ...] = (
    (46, 62, 140),
    (104, 62, 160),
    (168, 60, 140),
    (222, 84, 92),
    (246, 142, 52),
    (255, 214, 70),
)
_SHADE = (8, 8, 14)

ValueFormatter = Callable[[float], str]


def heat_marks(heat: HeatMap, format_value: ValueFormatter) -> Iterator[Mark]:
    """Squares that need a move first are paler than those that the action is made from."""
    low, high = _range(heat)
    allowed = {square: cell for square, cell in heat.cells.items() if not cell.refusal}
    tints: dict[tuple[theme.Color, float], set[Square]] = defaultdict(set)
    for square, cell in allowed.items():
        tints[_colour(cell, low, high), 0.45 if cell.via else 0.65].add(square)
    yield Area(frozenset(heat.cells.keys() - allowed), _SHADE, 0.3, outlined=False)
    for (color, strength), squares in tints.items():
        yield Area(frozenset(squares), color, strength, outlined=False)
    for hazard, met in _by_hazard(heat).items():
        yield HazardIcons(frozenset(at for at in met if not allowed[at].via), hazard)
    if heat.done and heat.varies:
        best = [square for square in heat.best() if not allowed[square].via]
        yield Area(frozenset(best), theme.FOCUS, 0)
    yield from (SquareNumber(square, format_value(cell.value)) for square, cell in allowed.items())


def legend(heat: HeatMap, format_value: ValueFormatter) -> Child:
    if heat.query.measure == "hazard":
        return bool(shown := _by_hazard(heat)) and Flow(*map(hazard_key, shown), gap=theme.M)
    low, high = (Text(format_value(end), style=theme.SMALL) for end in _range(heat))
    return Row(low, Canvas(None, _paint_ramp, height=12, grow=1), high)


def _colour(cell: HeatCell, low: float, high: float) -> theme.Color:
    """A hazard keeps its own, which darkens as it grows less likely."""
    if cell.hazards:
        hazard = cell.hazards.gravest
        dimmed = 0.5 - round(cell.value * 4) / 8
        return theme.mix(HAZARD_COLOURS[hazard], _SHADE, dimmed) if hazard else _RAMP[0]
    share = (cell.value - low) / (high - low) if high > low else 0
    return _RAMP[round(share * (len(_RAMP) - 1))]


def _by_hazard(heat: HeatMap) -> dict[HazardKind, list[Square]]:
    """The squares where each is the gravest."""
    found: dict[HazardKind, list[Square]] = {hazard: [] for hazard in HAZARDS}
    for square, cell in heat.cells.items():
        if cell.hazards and (gravest := cell.hazards.gravest):
            found[gravest].append(square)
    return {hazard: squares for hazard, squares in found.items() if squares}


def _range(heat: HeatMap) -> tuple[float, float]:
    """From the least value to the greatest, or from 0 if they are all one."""
    values = [cell.value for cell in heat.cells.values() if not cell.refusal] or [0]
    return min(values) if heat.varies else 0, max(values)


def _paint_ramp(surface: Surface, rect: Rect, _scale: float) -> None:
    for index, color in enumerate(_RAMP):
        left = rect.x + rect.w * index // len(_RAMP)
        surface.fill(color, Rect(left, rect.y, rect.right - left, rect.h).clip(surface.get_clip()))
