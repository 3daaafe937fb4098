"""A still picture of a scenario's whole map, with everyone at their start."""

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
from game.ui import art
from game.ui.art.cache import cached
from game.ui.board import Area, look_of
from game.ui.board.backdrop import Backdrop
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen
from game.ui.kit import Canvas, Picture, Widget, draw_box, theme
from game.ui.kit.widget import Box, PixelSize

_SHARP_SQUARE = 16
"""Smaller squares are drawn at this size and then shrunk, unless the map is huge."""
_MOST_PIXELS_ACROSS = 1024


class Preview:
    def __init__(self, scenario: Scenario, *, peopled: bool = True) -> None:
        self._state, self._venue = scenario.setup.mustered(0), MatchInfo.of(scenario)
        self._peopled = peopled
        self._shown: tuple[PixelSize, Surface] | None = None

    @property
    def setting(self) -> str | None:
        return self._venue.setting

    def thumbnail(self, size: PixelSize, *, blank: bool = False) -> Widget:
        """A blank one keeps its place until there is time to draw it."""
        if blank:
            return Canvas(None, _paint_well, width=size[0], height=size[1])
        return Picture(partial(_thumbnail, self._state.grid, self._venue), size)

    def canvas(self, id: str | None = "preview", **box: Unpack[Box]) -> Widget:
        return Canvas(id, self._paint, **box)

    def _paint(self, surface: Surface, rect: Rect, scale: float) -> None:
        state = self._state
        if not self._shown or self._shown[0] != rect.size:
            dress = partial(_people, state) if self._peopled else None
            self._shown = rect.size, _picture(state.grid, self._venue, rect.size, dress)
        _paint_well(surface, rect, scale)
        surface.blit(self._shown[1], self._shown[1].get_rect(center=rect.center))


def _paint_well(surface: Surface, rect: Rect, scale: float) -> None:
    draw_box(surface, rect, theme.WELL, radius=round(theme.RADIUS * scale))


@cached(megabytes=4)
def _thumbnail(grid: Grid, info: MatchInfo, size: PixelSize) -> Surface:
    return _picture(grid, info, size, None)


def _picture(
    grid: Grid, info: MatchInfo, size: PixelSize, dress: Callable[[Pen], None] | None
) -> Surface:
    fitting = min(size[0] / grid.width, size[1] / grid.height)
    camera = Camera((grid.width, grid.height))
    sharp = min(_SHARP_SQUARE, _MOST_PIXELS_ACROSS // max(camera.squares))
    camera.size = max(math.ceil(fitting), sharp)
    whole = Surface((grid.width * camera.size, grid.height * camera.size))
    Backdrop(grid, info).draw(whole, camera, 0)
    if dress and camera.size >= _SHARP_SQUARE // 2:
        dress(Pen(whole, camera, 1))
    shrunk = max(1, round(grid.width * fitting)), max(1, round(grid.height * fitting))
    return pygame.transform.smoothscale(whole, shrunk)


def _people(state: BattleState, pen: Pen) -> None:
    for goal in state.goals.all:
        Area(frozenset(goal.squares), theme.GOLD, pattern="stripes").draw(pen)
    for lying in state.ground.items:
        draw = art.mount if lying.item.id in state.armoury.mounts else art.item
        pen.stamp(draw(lying.item.id, pen.size), lying.at)
    standing = [(each.position.square, each) for each in state.fighters if each.position]
    for square, fighter in sorted(standing, key=lambda pair: pair[0][1]):
        look = look_of(state, fighter, facing_left=2 * square[0] >= state.grid.width)
        pen.stamp(art.base(look.side, pen.size), square)
        pen.stamp(art.figure(look, pen.size), square)
