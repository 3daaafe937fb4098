"""Widgets drawn on a surface of their own, and that surface as a file."""

import io
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Surface

from game.files.io.writing import write_atomically
from game.ui.kit import Widget, theme
from game.ui.kit.layer import Layer
from game.ui.kit.widget import PixelSize, PopupView


class Offscreen:
    """Stands in for the window, as the host of one layer that gets no input."""

    def __init__(self, view: Callable[[], Widget], size: PixelSize, scale: float) -> None:
        self.size, self.scale = size, scale
        self._layer, self._surface = Layer(self, view), Surface(size)

    def lay_out(self) -> None:
        self._layer.rebuild()

    def draw(self) -> Surface:
        """The surface is drawn on again by the next call."""
        if self._layer.stale:
            self.lay_out()
        self._surface.fill(theme.BACKGROUND)
        self._layer.draw(self._surface)
        return self._surface

    def refresh(self, only_pointer_moved: bool = False) -> None:
        self._layer.stale = True

    def repaint(self) -> None:
        """Every frame is drawn whole."""

    def show_tooltip(self, owner: Widget) -> None:
        """Nothing points at anything here."""

    def open_popup(self, view: PopupView, focus: str) -> None:
        """Nor is anything pressed."""


def save_png(picture: Surface, path: Path) -> None:
    file = io.BytesIO()
    pygame.image.save(picture, file, "picture.png")
    write_atomically(path, file.getvalue())
