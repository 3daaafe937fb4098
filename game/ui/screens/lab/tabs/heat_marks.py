"""How a heat map is drawn: a ramp that brightens with the value, and the value in each square."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from pygame import Rect, Surface, draw

from game.model.grid import Square
from game.play.lab.hazards import HazardKind
from game.play.lab.heat import HeatCell, HeatMap
from game.ui.board import Area, Mark, SquareNumber
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.marks.marks import GROUND_LAYER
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


class SquareFrames(Mark, frozen=True):
    """A colour round the rim of each square, which leaves its middle as it is."""

    layer = GROUND_LAYER
    squares: frozenset[Square]
    color: theme.Color

    def draw(self, painter: BoardPainter) -> None:
        for square in self.squares:
            rect = painter.camera.rect_of(square).inflate(-2, -2)
            draw.rect(painter.surface, self.color, rect, max(1, painter.of_square(0.1)))


def heat_marks(heat: HeatMap, format_value: ValueFormatter) -> Iterator[Mark]:
    """Squares that need a move first are paler than those that the action is made from.

    One where nothing can happen has no tint, and a fire has a frame, or it would look like water.
    """
    low, high = _range(heat)
    allowed = {square: cell for square, cell in heat.cells.items() if not cell.refusal}
    tints: dict[tuple[theme.Color, float], set[Square]] = defaultdict(set)
    frames: dict[theme.Color, set[Square]] = defaultdict(set)
    icons: dict[tuple[HazardKind, int], set[Square]] = defaultdict(set)
    for square, cell in allowed.items():
        if not cell.value and heat.query.measure != "reply":
            continue
        if heat.state.grid.kind_at(square).burns:
            frames[_colour(cell, low, high)].add(square)
        else:
            tints[_colour(cell, low, high), 0.45 if cell.via else 0.65].add(square)
        if cell.hazards and not cell.via:
            for place, hazard in enumerate(cell.hazards.chances):
                icons[hazard, place].add(square)
    yield Area(frozenset(heat.cells.keys() - allowed), _SHADE, 0.3, outlined=False)
    for (color, strength), squares in tints.items():
        yield Area(frozenset(squares), color, strength, outlined=False)
    yield from (SquareFrames(frozenset(squares), color) for color, squares in frames.items())
    yield from (HazardIcons(frozenset(squares), *key) for key, squares in icons.items())
    if heat.done and heat.varies:
        best = [square for square in heat.best() if not allowed[square].via]
        yield Area(frozenset(best), theme.FOCUS, 0)
    yield from (SquareNumber(square, format_value(cell.value)) for square, cell in allowed.items())


def legend(heat: HeatMap, format_value: ValueFormatter) -> Child:
    if heat.query.measure == "hazard":
        return bool(shown := heat.best_by_hazard()) and Flow(*map(hazard_key, shown), gap=theme.M)
    low, high = (Text(format_value(end), style=theme.SMALL) for end in _range(heat))
    return Row(low, Canvas(None, _paint_ramp, height=12, grow=1), high)


def _colour(cell: HeatCell, low: float, high: float) -> theme.Color:
    """A hazard keeps its own, which darkens as it grows less likely."""
    if cell.hazards and (hazard := cell.hazards.gravest):
        dimmed = 0.5 - round(cell.value * 4) / 8
        return theme.mix(HAZARD_COLOURS[hazard], _SHADE, dimmed)
    share = (cell.value - low) / (high - low) if high > low else 0
    return _RAMP[round(share * (len(_RAMP) - 1))]


def _range(heat: HeatMap) -> tuple[float, float]:
    """From the least value to the greatest, or from 0 if they are all one."""
    values = [cell.value for cell in heat.cells.values() if not cell.refusal] or [0]
    return min(values) if heat.varies else 0, max(values)


def _paint_ramp(surface: Surface, rect: Rect, _scale: float) -> None:
    for index, color in enumerate(_RAMP):
        left = rect.x + rect.w * index // len(_RAMP)
        surface.fill(color, Rect(left, rect.y, rect.right - left, rect.h).clip(surface.get_clip()))
