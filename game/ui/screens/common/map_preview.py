"""A still picture of a scenario's whole map, with everyone where its battle starts."""

import math
from collections.abc import Callable
from functools import partial
from typing import Unpack

import pygame
from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState
from game.files.scenario.scenario import Scenario
from game.model.grid import Grid
from game.play.match.match import MatchInfo
from game.play.match.scene import Scene, played_on
from game.ui import art
from game.ui.art.cache import cached
from game.ui.board import look_of
from game.ui.board.drawing.backdrop import Backdrop
from game.ui.board.drawing.camera import Camera
from game.ui.board.drawing.painter import BoardPainter
from game.ui.kit import Canvas, Picture, Widget, draw_box, theme
from game.ui.kit.widget import Box, PixelSize
from game.ui.panels.goals import goal_marks

_MIN_SQUARE_SIZE = 16
"""Smaller squares are drawn at this size and then shrunk, unless the map is huge."""
_MAX_RENDER_SIZE = 1024


class MapPreview:
    def __init__(self, scenario: Scenario, *, with_pieces: bool = True) -> None:
        start = played_on(scenario)
        self._state = start.position if isinstance(start, Scene) else start.setup.initial_state(0)
        self._info = MatchInfo.of(scenario)
        self._with_pieces = with_pieces
        self._cached: tuple[PixelSize, Surface] | None = None

    @property
    def setting(self) -> str | None:
        return self._info.setting

    def thumbnail(self, size: PixelSize, *, blank: bool = False) -> Widget:
        """A blank one is a placeholder, until there is time to draw the map."""
        if blank:
            return Canvas(None, _paint_background, width=size[0], height=size[1])
        return Picture(partial(_thumbnail, self._state.grid, self._info), size)

    def canvas(self, id: str | None = "preview", **box: Unpack[Box]) -> Widget:
        return Canvas(id, self.paint, **box)

    def paint(self, surface: Surface, rect: Rect, scale: float) -> None:
        state = self._state
        if not self._cached or self._cached[0] != rect.size:
            draw_overlay = partial(_draw_pieces, state) if self._with_pieces else None
            self._cached = rect.size, _render(state.grid, self._info, rect.size, draw_overlay)
        _paint_background(surface, rect, scale)
        surface.blit(self._cached[1], self._cached[1].get_rect(center=rect.center))


def _paint_background(surface: Surface, rect: Rect, scale: float) -> None:
    draw_box(surface, rect, theme.WELL, radius=round(theme.RADIUS * scale))


@cached(megabytes=4)
def _thumbnail(grid: Grid, info: MatchInfo, size: PixelSize) -> Surface:
    return _render(grid, info, size, None)


def _render(
    grid: Grid,
    info: MatchInfo,
    size: PixelSize,
    draw_overlay: Callable[[BoardPainter], None] | None,
) -> Surface:
    fit_scale = min(size[0] / grid.width, size[1] / grid.height)
    camera = Camera((grid.width, grid.height))
    min_size = min(_MIN_SQUARE_SIZE, _MAX_RENDER_SIZE // max(camera.squares))
    camera.size = max(math.ceil(fit_scale), min_size)
    full_size = Surface((grid.width * camera.size, grid.height * camera.size))
    Backdrop(grid, info).draw(full_size, camera, 0)
    if draw_overlay and camera.size >= _MIN_SQUARE_SIZE // 2:
        draw_overlay(BoardPainter(full_size, camera, 1))
    shrunk = max(1, round(grid.width * fit_scale)), max(1, round(grid.height * fit_scale))
    return pygame.transform.smoothscale(full_size, shrunk)


def _draw_pieces(state: BattleState, painter: BoardPainter) -> None:
    for mark in goal_marks(state, tagged=False):
        mark.draw(painter)
    for lying in state.ground.items:
        figure = art.gear_figure(state.armoury[lying.item.id])
        draw = art.mount if lying.item.id in state.armoury.mounts else art.item
        painter.draw_sprite(draw(figure, painter.size), lying.at)
    standing = [(each.position.square, each) for each in state.fighters if each.position]
    for square, fighter in sorted(standing, key=lambda pair: pair[0][1]):
        look = look_of(state, fighter, facing_left=2 * square[0] >= state.grid.width)
        # A figure is taller than its square, so in the top row it stands lower to keep its head.
        spot = square[0], max(square[1], -(art.extent(look).top + art.FEET) / 100 - 0.5)
        painter.draw_sprite(art.base(look.side, painter.size), spot)
        painter.draw_sprite(art.figure(look, painter.size), spot)
