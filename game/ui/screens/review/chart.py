"""Each team's chance of winning over time, as bands that fill the chart, with a cursor."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.text.say import _
from game.ui.kit import Canvas, PointerEvent, Widget, draw_icon, draw_label, theme

_AXIS = theme.Style("regular", 12, theme.MUTED)


class ChartPoint(NamedTuple):
    """`chances` are None until they have been weighed. A `flag` is the colour of a marker."""

    round: int
    chances: Mapping[str, float] | None
    flag: theme.Color | None = None


class ChanceChart:
    """Keep one for the life of a screen. A click or a drag gives `on_move` the nearest point."""

    def __init__(self, on_move: Callable[[int], None]) -> None:
        self._on_move, self._plot = on_move, Rect()

    def widget(
        self,
        points: Sequence[ChartPoint],
        colours: Mapping[str, theme.Color],
        cursor: int,
        height: float,
    ) -> Widget:
        """The first of the teams in `colours` has the lowest band, and so reads off the axis."""
        self._points, self._colours, self._cursor = points, colours, cursor
        return Canvas("chart", self._paint, on_pointer=self._on_pointer, height=height)

    def _x(self, index: int) -> int:
        return self._plot.x + round(self._plot.w * index / max(1, len(self._points) - 1))

    def _y(self, chance: float) -> int:
        return self._plot.bottom - round(self._plot.h * chance)

    def _paint(self, surface: Surface, rect: Rect, scale: float) -> None:
        left, edge, below = (round(units * scale) for units in (36, 7, 17))
        plot = self._plot = Rect(
            rect.x + left, rect.y + edge, rect.w - left - edge, rect.h - edge - below
        )
        surface.fill(theme.WELL, plot)
        self._paint_bands(surface, scale)
        self._paint_axes(surface, scale)
        x, thick = self._x(self._cursor), round(2 * scale)
        pygame.draw.line(surface, theme.FOCUS, (x, plot.y - edge), (x, plot.bottom), thick)
        lowest = next(iter(self._colours), "")
        for index, point in enumerate(self._points):
            if point.flag and point.chances:
                spot = self._x(index), self._y(point.chances.get(lowest, 0))
                draw_icon(surface, "circle", round(15 * scale), theme.WELL, spot)
                draw_icon(surface, "circle", round(11 * scale), point.flag, spot)

    def _paint_bands(self, surface: Surface, scale: float) -> None:
        known = [(self._x(at), p.chances) for at, p in enumerate(self._points) if p.chances]
        if len(known) < 2:
            return
        teams = list(self._colours)
        for count in range(len(teams), 0, -1):
            colour = self._colours[teams[count - 1]]
            top = [(x, self._y(sum(c.get(team, 0) for team in teams[:count]))) for x, c in known]
            floor = [(top[-1][0], self._plot.bottom), (top[0][0], self._plot.bottom)]
            pygame.draw.polygon(surface, theme.mix(theme.WELL, colour, 0.45), [*top, *floor])
            if count < len(teams):
                for start, end in pairwise(top):
                    pygame.draw.aaline(surface, theme.TEXT, start, end, round(2 * scale))

    def _paint_axes(self, surface: Surface, scale: float) -> None:
        plot, gap = self._plot, round(4 * scale)
        pygame.draw.line(surface, theme.MUTED, plot.midleft, plot.midright)
        for chance in (0, 0.5, 1) if plot.h > 40 * scale else (0.5,):
            spot = plot.x - gap, self._y(chance)
            draw_label(surface, f"{chance:.0%}", _AXIS, scale, midright=spot)
        free_from, latest = 0, None
        for index, point in enumerate(self._points):
            if point.round != latest and (x := self._x(index)) >= free_from:
                pygame.draw.line(surface, theme.DISABLED, (x, plot.bottom), (x, plot.bottom + gap))
                spot = x + gap // 2, plot.bottom + 1
                name = str(point.round) if index else _("Round {round}", round=point.round)
                free_from = draw_label(surface, name, _AXIS, scale, topleft=spot).right + gap
            latest = point.round

    def _on_pointer(self, event: PointerEvent) -> bool:
        if event.kind not in ("press", "drag") or not self._plot.w:
            return False
        share = (event.position[0] - self._plot.x) / self._plot.w
        self._on_move(round(share * (len(self._points) - 1)))
        return True
