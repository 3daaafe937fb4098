"""A progress bar and small charts, in which nothing is told by colour alone."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, Unpack

import pygame
from pygame import Rect, Surface

from game.text.say import number
from game.ui.kit.graphics import theme
from game.ui.kit.graphics.fonts import text_width
from game.ui.kit.graphics.paint import draw_box, draw_icon, draw_label
from game.ui.kit.graphics.theme import Color
from game.ui.kit.widget import NamedBox, PixelSize, UiContext, Widget
from game.ui.kit.widgets.layout import Column, Flow
from game.ui.kit.widgets.table import Table, TableCell, TableColumn
from game.ui.kit.widgets.text import Span, Text

_MARKERS = ("circle", "square", "triangle", "rhombus", "star", "close_thick", "plus_thick", "heart")
_AXIS = theme.Style("regular", 12, theme.MUTED)


class ProgressBar(Widget):
    """A bar filled to `share` of 1, with whiskers at `interval` if there is one."""

    def __init__(
        self,
        share: float,
        color: Color = theme.GOLD,
        interval: tuple[float, float] | None = None,
        **box: Unpack[NamedBox],
    ) -> None:
        super().__init__(**box)
        self.share, self.color, self.interval = share, color, interval

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return min(limit, ui.px(120)), ui.px(10)

    def min_content_width(self, ui: UiContext) -> int:
        return ui.px(32)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        x, y, width, height = self.rect

        def reach(share: float) -> int:
            return math.ceil(width * min(1, max(0, share)))

        draw_box(surface, self.rect, theme.RAISED, radius=ui.px(3))
        draw_box(surface, Rect(x, y, reach(self.share), height), self.color, radius=ui.px(3))
        if self.interval:
            thick = ui.px(2)
            low, high = (x + min(reach(end), width - thick) for end in self.interval)
            draw_box(surface, Rect(low, y + (height - thick) // 2, high - low, thick), theme.FOCUS)
            for end in (low, high):
                draw_box(surface, Rect(end, y, thick, height), theme.FOCUS)


class ChartBar(NamedTuple):
    label: str
    value: float
    text: str = ""
    """The value as it is to be read."""
    color: Color = theme.GOLD
    interval: tuple[float, float] | None = None


class BarChart(Table):
    """Labelled horizontal bars. A full bar is `top`, or else the largest value."""

    def __init__(
        self, bars: Sequence[ChartBar], top: float | None = None, **box: Unpack[NamedBox]
    ) -> None:
        full = top or max((max(bar.interval or (bar.value,)) for bar in bars), default=0) or 1
        rows: list[list[TableCell]] = []
        for bar in bars:
            interval = bar.interval and (bar.interval[0] / full, bar.interval[1] / full)
            rows.append([bar.label, ProgressBar(bar.value / full, bar.color, interval), bar.text])
        columns = [TableColumn(), TableColumn(align="stretch", grow=1), TableColumn(align="end")]
        super().__init__(columns, rows, style=theme.SMALL, gap=theme.M, padding=(0, 2), **box)


class Histogram(Widget):
    """Vertical bars, each with its label below and its text above, thinned out when crowded."""

    def __init__(self, bars: Sequence[ChartBar], **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self.bars = bars

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return min(limit, ui.px(240)), ui.px(84)

    def min_content_width(self, ui: UiContext) -> int:
        return ui.px(80)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        if not self.bars:
            return
        plot = self.rect.inflate(0, -2 * ui.px(16))
        slot = min(plot.w / len(self.bars), ui.px(48))
        top = max(bar.value for bar in self.bars) or 1
        labels = _stride(ui, [bar.label for bar in self.bars], slot)
        texts = _stride(ui, [bar.text for bar in self.bars], slot)
        tallest = max(range(len(self.bars)), key=lambda index: self.bars[index].value)
        for index, bar in enumerate(self.bars):
            height = math.ceil(plot.h * bar.value / top)
            width = max(1, int(slot) - ui.px(2))
            rect = Rect(plot.x + round(index * slot), plot.bottom - height, width, height)
            draw_box(surface, rect, bar.color, radius=ui.px(2))
            if index % labels == 0:
                draw_label(surface, bar.label, _AXIS, ui.scale, midtop=rect.midbottom)
            if texts == 1 or index == tallest:
                draw_label(surface, bar.text, _AXIS, ui.scale, theme.TEXT, midbottom=rect.midtop)
        draw_box(surface, Rect(plot.x, plot.bottom, plot.w, ui.hairline), theme.LINE)


class Series(NamedTuple):
    label: str
    points: Sequence[tuple[float, float]]
    color: Color | None = None


class LineChart(Column):
    """Lines, each with its own marker, over a legend. `marks` names places on the x axis."""

    def __init__(
        self,
        series: Sequence[Series],
        *,
        marks: Sequence[tuple[float, str]] = (),
        x_label: Callable[[float], str] = lambda x: number(x, "g"),
        y_label: Callable[[float], str] = lambda y: number(y, "g"),
        **box: Unpack[NamedBox],
    ) -> None:
        looks = [
            (line.color or theme.SERIES[i % len(theme.SERIES)], _MARKERS[i % len(_MARKERS)])
            for i, line in enumerate(series)
        ]
        legend = (
            Text(Span(icon=marker, color=color), " ", line.label, style=theme.SMALL, lines=1)
            for line, (color, marker) in zip(series, looks, strict=True)
        )
        plot = _Plot(series, looks, marks, (x_label, y_label))
        super().__init__(plot, Flow(*legend, justify="center"), gap=theme.S, **box)


class _Plot(Widget):
    grow = 1

    def __init__(
        self,
        series: Sequence[Series],
        looks: Sequence[tuple[Color, str]],
        marks: Sequence[tuple[float, str]],
        labels: tuple[Callable[[float], str], Callable[[float], str]],
    ) -> None:
        self.series, self.looks, self.marks, self.labels = series, looks, marks, labels

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return min(limit, ui.px(360)), ui.px(160)

    def min_content_width(self, ui: UiContext) -> int:
        return ui.px(120)

    def min_content_height(self, ui: UiContext, width: int) -> int:
        return ui.px(80)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        points = [point for line in self.series for point in line.points] or [(0, 0)]
        xs = _ticks([x for x, _ in points], max(2, self.rect.w // ui.px(64)))
        ys = _ticks([y for _, y in points], max(2, self.rect.h // ui.px(36)))
        x_label, y_label = self.labels
        margin = max(_width(ui, y_label(y)) for y in ys) + ui.px(8)
        x, y, width, height = self.rect
        plot = Rect(x + margin, y + ui.px(16), width - margin - ui.px(14), height - ui.px(36))

        def at(across: float, up: float) -> tuple[int, int]:
            return (
                round(plot.x + plot.w * (across - xs[0]) / (xs[-1] - xs[0])),
                round(plot.bottom - plot.h * (up - ys[0]) / (ys[-1] - ys[0])),
            )

        for tick in ys:
            level, color = at(0, tick)[1], theme.RAISED if tick else theme.DISABLED
            pygame.draw.line(surface, color, (plot.x, level), (plot.right, level), ui.hairline)
            draw_label(surface, y_label(tick), _AXIS, ui.scale, midright=(plot.x - ui.px(6), level))
        for tick in xs:
            below = at(tick, 0)[0], plot.bottom + ui.px(4)
            draw_label(surface, x_label(tick), _AXIS, ui.scale, midtop=below)
        for place, name in self.marks:
            across, half = at(place, 0)[0], _width(ui, name) // 2
            pygame.draw.line(surface, theme.MUTED, (across, plot.y), (across, plot.bottom))
            above = min(max(across, x + half), self.rect.right - half), plot.y
            draw_label(surface, name, _AXIS, ui.scale, theme.TEXT, midbottom=above)
        for line, (color, marker) in zip(self.series, self.looks, strict=True):
            path = [at(*point) for point in line.points]
            for start, end in pairwise(path):
                pygame.draw.aaline(surface, color, start, end, ui.px(2))
            for point in path[:: -max(1, len(path) * ui.px(28) // max(1, plot.w))]:
                draw_icon(surface, marker, ui.px(11), color, point)


def _width(ui: UiContext, text: str) -> int:
    return text_width(text, _AXIS.face, ui.px(_AXIS.size))


def _stride(ui: UiContext, texts: Sequence[str], slot: float) -> int:
    """How many slots the widest of these needs."""
    return max(1, math.ceil((max(_width(ui, text) for text in texts) + ui.px(2)) / max(1, slot)))


def _ticks(values: Sequence[float], about: int) -> list[float]:
    """Round numbers that span the values; whole ones if the values are whole."""
    low, high = min(values), max(values)
    rough = ((high - low) or 1) / about
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    if all(value == int(value) for value in values):
        step = max(1, step)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(first + 1, math.ceil(high / step)) + 1)]
