"""Short-lived visual effects: missiles, sparks and flowing Initiative."""

import math
from collections.abc import Callable, Sequence

import pygame

from game.model.grid import Square
from game.ui import art
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.tween import arc_rise, between
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

VisualEffect = Callable[[BoardPainter, float], object]
"""Draws itself at a progress from 0 to 1."""

_MAX_PARTICLES = 12
_ANGLE_STEP = 15


def _degrees(start: Spot, end: Spot) -> int:
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return round(angle / _ANGLE_STEP) * _ANGLE_STEP


def missile(name: art.EffectName, start: Spot, end: Spot) -> VisualEffect:
    degrees = _degrees(start, end)
    return lambda painter, progress: painter.draw_sprite(
        art.effect(name, painter.size, degrees), between(start, end, progress)
    )


def impact(name: art.EffectName, start: Spot, end: Spot, size: float) -> VisualEffect:
    degrees = _degrees(start, end)

    def draw(painter: BoardPainter, progress: float) -> None:
        picture = art.effect(name, painter.of_square(size), degrees)
        painter.draw_sprite(
            pygame.transform.smoothscale_by(picture, 0.6 + 0.4 * progress), end, (1 - progress) * 2
        )

    return draw


def spinning_item(item: str, start: Spot, end: Spot, lost: bool) -> VisualEffect:
    def draw(painter: BoardPainter, progress: float) -> None:
        shrink = min(1, (1.02 - progress) * 4) if lost else 1
        picture = pygame.transform.rotozoom(
            art.item(item, painter.of_square(0.8)), -720 * progress, shrink
        )
        painter.draw_sprite(picture, between(start, end, progress, arc_rise(start, end)))

    return draw


def initiative_flow(amount: int, start: Spot, end: Spot) -> VisualEffect:
    """A gold particle for each point of Initiative."""
    count = min(amount, _MAX_PARTICLES)

    def draw(painter: BoardPainter, progress: float) -> None:
        for particle in range(count):
            share = (progress - 0.45 * particle / count) / 0.55
            if 0 < share < 1:
                spot = between(start, end, share, rise=0.45 + particle % 3 * 0.25)
                painter.draw_sprite(art.effect("mote", painter.of_square(0.5)), spot)

    return draw


def ripple(spot: Spot, color: Color = theme.GOLD, reach: float = 1.3) -> VisualEffect:
    def draw(painter: BoardPainter, progress: float) -> None:
        radius = painter.size * reach * (0.65 + 0.35 * (1 - (1 - progress) ** 2))
        width = painter.of_square(0.1 * (1 - progress))
        pygame.draw.aacircle(painter.surface, color, painter.camera.at(spot), radius, width)

    return draw


def wave(centre: Spot, squares: Sequence[Square], color: Color) -> VisualEffect:
    """Light that runs out from the centre over some squares, and fades behind."""
    farthest = max(math.dist(centre, square) for square in squares) or 1

    def draw(painter: BoardPainter, progress: float) -> None:
        tile = pygame.Surface((painter.size, painter.size))
        tile.fill(theme.mix(color, theme.FOCUS, 0.35))
        for square in squares:
            share = (progress - 0.35 * math.dist(centre, square) / farthest) / 0.65
            if 0 < share < 1:
                tile.set_alpha(round(190 * (1 - share)))
                painter.surface.blit(tile, painter.camera.rect_of(square))
        ripple(centre, color, (farthest + 0.5) * (0.3 + 0.7 * progress))(painter, progress)

    return draw


def tether(start: Spot, end: Spot, color: Color = theme.FOCUS) -> VisualEffect:
    """A line that is cast from one spot to another."""

    def draw(painter: BoardPainter, progress: float) -> None:
        ends = (start, between(start, end, min(1, 0.1 + 1.4 * progress)))
        painter.line([painter.camera.at(each) for each in ends], color, painter.of_square(0.05))

    return draw


def sparkles(spot: Spot, color: Color) -> VisualEffect:
    """They rise round a fighter."""

    def draw(painter: BoardPainter, progress: float) -> None:
        for index in range(7):
            share = (progress - index * 0.382 % 0.4) / 0.6
            if 0 < share < 1:
                at = painter.camera.at((spot[0] + (index - 3) * 0.12, spot[1] + 0.3 - 0.8 * share))
                painter.disc(at, color, painter.of_square(0.06 * (1.2 - share)))

    return draw
