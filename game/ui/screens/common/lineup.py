"""Fighters standing in a row under a light, for the result of a battle."""

import math
from collections.abc import Callable, Sequence

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState, FighterState
from game.ui import art
from game.ui.art.cache import cached
from game.ui.board import look_of
from game.ui.kit import Canvas, Widget, theme

_MAX_FIGURES = 7
_RAYS = 14
_LIGHT_SIZE = 240
"""In pixels. The light is soft, so it is drawn small and stretched."""
_COLD_LIGHT = (70, 80, 112)
_IN_SHADOW = (130, 130, 145)


def lineup(
    state: BattleState,
    fighters: Sequence[FighterState],
    won: bool,
    entrance: Callable[[], float],
) -> Widget:
    """The first is largest and in the middle. They step up as `entrance` goes from 0 to 1."""

    light = theme.GOLD if won else _COLD_LIGHT

    def paint(surface: Surface, rect: Rect, _scale: float) -> None:
        glow = _light(light, (min(rect.w, 3 * rect.h), rect.h))
        surface.blit(glow, glow.get_rect(center=rect.center), special_flags=pygame.BLEND_RGB_ADD)
        shown = fighters[:_MAX_FIGURES]
        size = round(min(rect.h / 1.85, rect.w / (len(shown) + 1.5)))
        for place, fighter in reversed(list(enumerate(shown))):
            rank, side = (place + 1) // 2, 1 if place % 2 else -1
            risen = min(1, max(0, 1.6 * entrance() - 0.2 * rank))
            x = rect.centerx + side * size * (0.15 + 0.9 * rank) * bool(rank)
            y = rect.centery + size * (0.26 + 0.4 * (1 - risen) ** 2)
            own_size = round(size * 0.8) if rank else size
            look = look_of(state, fighter, facing_left=rank > 0 and side > 0)
            for picture in _pictures(look, own_size, fallen=not (won or fighter.position)):
                picture.set_alpha(round(255 * risen))
                surface.blit(picture, picture.get_rect(center=(x, y)))

    return Canvas("lineup", paint, grow=1, min_height=40, max_height=340)


def _pictures(look: art.Look, size: int, fallen: bool) -> list[Surface]:
    """Copies of its base and figure. The fallen lie in shadow."""
    look = replace(look, prone=fallen, mount=None if fallen else look.mount)
    pictures = [art.base(look.side, size).copy(), art.figure(look, size).copy()]
    for picture in pictures if fallen else ():
        picture.fill(_IN_SHADOW, special_flags=pygame.BLEND_RGB_MULT)
    return pictures


@cached(megabytes=4)
def _light(color: theme.Color, size: tuple[int, int]) -> Surface:
    """Rays that fade to black, to be added to what is there."""
    middle = _LIGHT_SIZE / 2
    rays, fade = (Surface((_LIGHT_SIZE, _LIGHT_SIZE)) for _layer in range(2))
    rays.fill(theme.mix((0, 0, 0), color, 0.6))
    for ray in range(_RAYS):
        edges = (math.tau * (ray + share) / _RAYS for share in (0, 0.5))
        tips = [(middle * (1 + 2 * math.cos(a)), middle * (1 + 2 * math.sin(a))) for a in edges]
        pygame.draw.polygon(rays, color, [(middle, middle), *tips])
    for radius in range(round(middle), 0, -1):
        level = round(255 * (1 - radius / middle) ** 1.3)
        pygame.draw.circle(fade, (level, level, level), (middle, middle), radius)
    rays.blit(fade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(pygame.transform.gaussian_blur(rays, 1), size)
