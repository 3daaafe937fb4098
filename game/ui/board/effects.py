"""Short-lived pictures: floating words, missiles, sparks and flowing Initiative."""

import math
from collections.abc import Callable

import pygame

from game.ui import art
from game.ui.board.camera import Spot
from game.ui.board.pen import Pen, arc_rise, between, faded, shout
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

Flourish = Callable[[Pen, float], object]
"""Draws itself at that share of its time."""

_MOST_MOTES = 12
_TURN_STEP = 15


def floating(text: str, spot: Spot, color: Color, size: float, line: int, still: bool) -> Flourish:
    """`line` counts the words already floating there."""

    def draw(pen: Pen, time: float) -> None:
        image = shout(text, color, round(max(pen.size * 0.36, 17 * pen.scale) * size))
        rect = image.get_rect(midbottom=pen.camera.at((spot[0], spot[1] - 0.45)))
        rect.y -= line * round(max(pen.size * 0.44, 21 * pen.scale))
        rect.y -= 0 if still else round(pen.size * 0.3 * (1 - (1 - time) ** 3))
        pen.surface.blit(faded(image, (1 - time) * 4), rect.clamp(pen.camera.rect))

    return draw


def _degrees(start: Spot, end: Spot) -> int:
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return round(angle / _TURN_STEP) * _TURN_STEP


def missile(name: art.EffectName, start: Spot, end: Spot) -> Flourish:
    degrees = _degrees(start, end)
    return lambda pen, time: pen.stamp(
        art.effect(name, pen.size, degrees), between(start, end, time)
    )


def impact(name: art.EffectName, start: Spot, end: Spot, size: float) -> Flourish:
    degrees = _degrees(start, end)

    def draw(pen: Pen, time: float) -> None:
        picture = art.effect(name, pen.part(size), degrees)
        pen.stamp(pygame.transform.smoothscale_by(picture, 0.6 + 0.4 * time), end, (1 - time) * 2)

    return draw


def spinning(item: str, start: Spot, end: Spot, lost: bool) -> Flourish:
    def draw(pen: Pen, time: float) -> None:
        shrink = min(1, (1.02 - time) * 4) if lost else 1
        picture = pygame.transform.rotozoom(art.item(item, pen.part(0.8)), -720 * time, shrink)
        pen.stamp(picture, between(start, end, time, arc_rise(start, end)))

    return draw


def flowing(amount: int, start: Spot, end: Spot) -> Flourish:
    """A mote of gold for each point of Initiative."""
    count = min(amount, _MOST_MOTES)

    def draw(pen: Pen, time: float) -> None:
        for mote in range(count):
            share = (time - 0.45 * mote / count) / 0.55
            if 0 < share < 1:
                spot = between(start, end, share, rise=0.45 + mote % 3 * 0.25)
                pen.stamp(art.effect("mote", pen.part(0.5)), spot)

    return draw


def ripple(spot: Spot, color: Color = theme.GOLD, reach: float = 1.3) -> Flourish:
    def draw(pen: Pen, time: float) -> None:
        radius = pen.size * reach * (0.3 + 0.7 * (1 - (1 - time) ** 2))
        width = pen.part(0.16 * (1 - time))
        pygame.draw.aacircle(pen.surface, color, pen.camera.at(spot), radius, width)

    return draw
