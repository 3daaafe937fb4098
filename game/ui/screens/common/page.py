"""The base class of menu pages, and small widgets for laying them out."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.text.say import _
from game.ui.app import App
from game.ui.art import title_backdrop
from game.ui.art.cache import cached
from game.ui.kit import (
    Button,
    Callback,
    Canvas,
    Child,
    Column,
    Panel,
    Row,
    Screen,
    Stack,
    Text,
    Widget,
    theme,
)

_BACKDROP_TINT = (52, 48, 62)
_BLUR_SIZE = 48, 27


class MenuPage(Screen):
    """A page of the menus: nothing is lost when it is closed."""

    def __init__(self, app: App) -> None:
        self.app = app

    def page(self, title: str, *body: Child, tools: Sequence[Child] = ()) -> Widget:
        """`tools` go at the right of the heading."""
        compact = self.viewport.compact
        style = theme.HEADING if compact else theme.TITLE
        heading = Text(title, style=style, color=theme.GOLD, lines=1, grow=1)
        content = Column(
            Row(back_button(self), heading, *tools, gap=theme.M if compact else 12),
            *body,
            gap=theme.M if compact else 12,
            padding=theme.M if compact else (theme.XL, theme.L),
        )
        return Stack(Canvas(None, _paint_backdrop), content)


def back_button(screen: Screen) -> Widget:
    label, tip = ("", _("Back")) if screen.viewport.compact else (_("Back"), None)
    return Button("back", label, screen.back, icon="arrow_left", hotkey="escape", tooltip=tip)


def tool_button(
    screen: Screen, id: str, label: str, icon: str, action: Callback, tip: str | None = None
) -> Widget:
    """In a small window it is only its icon."""
    if screen.viewport.compact:
        return Button(id, on_press=action, icon=icon, tooltip=tip or label)
    return Button(id, label, action, icon=icon, tooltip=tip)


def section(title: str, *body: Child, grow: float = 0) -> Widget:
    return Panel(Text(title, style=theme.HEADING), *body, padding=(theme.L, 12), grow=grow)


def labelled(label: str, control: Widget, grow: float = 0) -> Widget:
    return Column(Text(label, style=theme.LABEL), control, gap=theme.S, grow=grow)


def _paint_backdrop(surface: Surface, rect: Rect, _scale: float) -> None:
    surface.blit(_blurred_backdrop(rect.size), rect)


@cached(megabytes=40)
def _blurred_backdrop(size: tuple[int, int]) -> Surface:
    """The title's picture, dimmed and out of focus."""
    small = pygame.transform.smoothscale(title_backdrop((320, 180)), _BLUR_SIZE)
    soft = pygame.transform.gaussian_blur(pygame.transform.smoothscale(small, (320, 180)), 12)
    soft.fill(_BACKDROP_TINT, special_flags=pygame.BLEND_RGB_MULT)
    soft.fill((10, 10, 14), special_flags=pygame.BLEND_RGB_ADD)
    return pygame.transform.smoothscale(soft, size)
