"""The numbers of the columns and rows, by which the lab and a scenario name a square."""

from pygame import Rect, Surface

from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import outlined_text
from game.ui.board.marks.marks import GROUND_LAYER, LABEL_LAYER, Mark
from game.ui.kit import theme

_FONT_PIXELS = 12
_LINE_ALPHA, _MIN_RULED_PIXELS = 70, 10


class GridLines(Mark, frozen=True):
    """A map's picture need not show its squares."""

    layer = GROUND_LAYER

    def draw(self, painter: BoardPainter) -> None:
        camera, size = painter.camera, painter.size
        board = Rect(camera.origin, (camera.squares[0] * size + 1, camera.squares[1] * size + 1))
        seen = board.clip(camera.rect)
        if size < _MIN_RULED_PIXELS or not seen:
            return
        down, across = Surface((1, seen.h)), Surface((seen.w, 1))
        for line in (down, across):
            line.fill(theme.FOCUS)
            line.set_alpha(_LINE_ALPHA)
        painter.surface.fblits([(down, (x, seen.y)) for x in range(board.x, seen.right, size)])
        painter.surface.fblits([(across, (seen.x, y)) for y in range(board.y, seen.bottom, size)])


class Coordinates(Mark, frozen=True):
    """Along the top and the left of the board, or of the view if the board is larger."""

    layer = LABEL_LAYER

    def draw(self, painter: BoardPainter) -> None:
        camera, pixels = painter.camera, round(_FONT_PIXELS * painter.scale)
        view, (left, top), (across, down) = camera.rect, camera.origin, camera.squares
        every = 1 if painter.size >= 2 * pixels else 5 if painter.size * 5 >= 2 * pixels else 25
        edge = pixels * 3 // 4
        row, column = max(top - edge, view.top + edge), max(left - edge, view.left + edge)
        if top < view.top:
            painter.surface.fill(theme.BACKGROUND, (*view.topleft, view.w, 2 * edge))
        if left < view.left:
            painter.surface.fill(theme.BACKGROUND, (*view.topleft, 2 * edge, view.h))
        places = [(x, (camera.at((x, 0))[0], row)) for x in range(0, across, every)]
        places += [(y, (column, camera.at((0, y))[1])) for y in range(0, down, every)]
        for number, centre in places:
            if view.collidepoint(centre):
                image = outlined_text(str(number), theme.MUTED, pixels)
                painter.surface.blit(image, image.get_rect(center=centre))
