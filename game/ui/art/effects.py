"""Small pictures for animations, dice and the window's icon."""

from typing import Literal

from pygame import Color, Surface
from pygame.typing import ColorLike

from game.ui.art.cache import cached
from game.ui.art.svg import ViewBox, compose, render, transformed

EffectName = Literal["arrow", "bolt", "slash", "burst", "mote"]
_FULL_VIEW = ViewBox(0, 0, 100)


@cached(megabytes=12)
def effect(name: EffectName, size: int, degrees: int = 0) -> Surface:
    """It points right, and is turned clockwise by `degrees`."""
    return render(transformed(compose(f"effect-{name}"), f"rotate({degrees})"), _FULL_VIEW, size)


def die(size: int, colour: ColorLike = "#e8dcc2") -> Surface:
    """A blank d10, whose number goes at the centre."""
    return _die(size, Color(colour).hex[:7])


@cached(megabytes=2)
def _die(size: int, colour: str) -> Surface:
    return render(f'<g fill="{colour}">{compose("die")}</g>', _FULL_VIEW, size)


def window_icon(size: int = 64) -> Surface:
    return render(compose("icon"), _FULL_VIEW, size)
