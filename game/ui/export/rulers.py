"""The numbers of a poster's columns and rows, so that a player in a chat can name a square."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect, Surface

from game.ui.board import BoardView
from game.ui.kit import Canvas, Column, Row, Widget, draw_label, theme

_RULER_WIDTH, _RULER_HEIGHT = 26, 18


def with_rulers(board: BoardView, canvas: Widget) -> Widget:
    """The numbers are beside the board, where they cover nothing: x above it, and y to its left."""
    top = Canvas("ruler.x", partial(_paint, board, 0), height=_RULER_HEIGHT)
    left = Canvas("ruler.y", partial(_paint, board, 1), width=_RULER_WIDTH)
    return Column(top, Row(left, canvas, align="stretch", gap=0, grow=1), gap=0, grow=1)


def ruler_numbers(board: BoardView, axis: int) -> Iterator[tuple[int, int]]:
    """Each column or row whose middle is well in view, with the pixel of that middle."""
    camera, grid = board.camera, board.state.grid
    view = camera.rect.inflate(-camera.size // 3, -camera.size // 3)
    for index in range((grid.width, grid.height)[axis]):
        middle = camera.rect_of((index, index)).center[axis]
        if view.topleft[axis] <= middle < view.bottomright[axis]:
            yield index, middle


def _paint(board: BoardView, axis: int, surface: Surface, rect: Rect, scale: float) -> None:
    for index, middle in ruler_numbers(board, axis):
        centre = (rect.centerx, middle) if axis else (middle, rect.centery)
        draw_label(surface, str(index), theme.LABEL, scale, theme.TEXT, center=centre)
