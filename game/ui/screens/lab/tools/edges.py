"""The Edges tool: draw thin walls, fences and doors from corner to corner, and erase them."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import dist
from typing import Literal, get_args

from game.battle import edits
from game.model.edges import Edge, Point, filled_squares
from game.model.grid import Grid
from game.play.lab.edge_drawing import clearing, drawing
from game.text.say import _, say
from game.ui.board import Area, Mark
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.edge_picking import distance_to_line
from game.ui.board.marks.marks import AIR_LAYER, EdgeLine
from game.ui.kit import ARROWS, LEFT, RIGHT, Button, Child, PointerEvent, theme
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.tool import Tool

Pen = Literal["wall", "fence", "door", "open_door", "gap", "eraser"]
_PENS: dict[str, Pen] = {str(number): pen for number, pen in enumerate(get_args(Pen), 1)}
_ICONS: dict[Pen, str] = {
    "wall": "wall",
    "fence": "fence",
    "door": "door-closed",
    "open_door": "door-open",
    "gap": "content-cut",
    "eraser": "eraser",
}
_FINE_STEP, _ERASER_STEP, _ERASER_REACH = 0.25, 0.5, 0.4
"""In squares."""


class PenCursor(Mark, frozen=True):
    layer = AIR_LAYER
    point: Point
    color: theme.Color

    def draw(self, painter: BoardPainter) -> None:
        centre = painter.camera.at((self.point[0] - 0.5, self.point[1] - 0.5))
        painter.disc(centre, self.color, max(round(5 * painter.scale), painter.of_square(0.1)))


class EdgesTool(Tool):
    """Its cursor is a point, where that of the other tools is a square."""

    icon = "wall"
    shapes_ground = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.pen: Pen = "wall"
        self.fine = False
        self._cursor: Point | None = None
        self._begun: tuple[Point, Grid] | None = None
        self._pressed: Point | None = None
        self._dragging = False

    @property
    def _start(self) -> Point | None:
        """Of the line being drawn. An undo drops it."""
        begun = self._begun
        return begun[0] if begun and begun[1] == self.editor.state.grid else None

    def name(self) -> str:
        return _("Edges")

    def hint(self) -> str:
        if self.pen == "eraser":
            return _("Click a wall, a fence or a door to erase all of it.")
        if self._start:
            return _("{pen}: click its end. Click here again to stop.", pen=_pen_name(self.pen))
        return _("{pen}: click from corner to corner, or drag.", pen=_pen_name(self.pen))

    def palette(self) -> Iterable[Child]:
        for key, pen in _PENS.items():
            yield Button(
                f"pen.{pen}",
                "",
                partial(self._take, pen),
                icon=_ICONS[pen],
                selected=pen == self.pen,
                tooltip=f"{_pen_name(pen)} ({key}): {_pen_effect(pen)}",
            )
        yield Button(
            "pen.fine",
            "¼",
            partial(setattr, self, "fine", not self.fine),
            hotkey="ctrl+r",
            badge=False,
            selected=self.fine,
            tooltip=_("Quarters of a square, to follow a picture"),
        )

    def _take(self, pen: Pen) -> None:
        self.pen, self._begun = pen, None if pen == "eraser" else self._begun

    def on_select(self) -> None:
        self._cursor = None

    def cancel(self) -> bool:
        start, self._begun, self._pressed = self._start, None, None
        return start is not None

    def marks(self) -> Iterator[Mark]:
        start, cursor, grid = self._start, self._cursor, self.editor.state.grid
        if cursor is None:
            return
        color = theme.BAD if self.pen in ("gap", "eraser") else theme.GOLD
        if self.pen == "eraser" and (edge := self._nearest_edge(cursor)):
            yield EdgeLine(edge.line, color)
        if start and start != cursor:
            if edge := self._edge(start, cursor):
                filled = filled_squares([edge], grid.width, grid.height)
                yield Area(frozenset(filled), color, 0.4)
            yield EdgeLine((start, cursor), color)
        yield PenCursor(cursor, color if start else theme.FOCUS)

    # Input

    def on_pointer(self, event: PointerEvent) -> bool | None:
        """The wheel and the other buttons' drags are left to zoom and pan."""
        if event.kind == "click" and event.button == RIGHT:
            return self.cancel()
        if event.kind not in ("move", "leave") and event.button != LEFT:
            return None
        before, point = self._cursor, self.editor.board.camera.point_at(event.position)
        self._cursor = cursor = self._snapped(point)
        if event.kind == "leave":
            self._cursor = None
        elif event.kind == "press":
            self._pressed, self._dragging = cursor, False
        elif event.kind == "drag" and self._pressed not in (None, cursor) and not self._dragging:
            self._dragging = self.pen != "eraser"
            self._begin(self._pressed if self._dragging else None)
        elif event.kind == "release" and self._pressed:
            self._use(cursor)
            if self._dragging:
                self._begun = None
            self._pressed = None
        return event.kind != "move" or cursor != before

    def on_key(self, key: str) -> bool:
        board = self.editor.board
        if key in _PENS:
            self._take(_PENS[key])
        elif key in ARROWS or (key == "enter" and self._cursor is None):
            step = _FINE_STEP if self.fine else _ERASER_STEP if self.pen == "eraser" else 1
            x, y = self._cursor or board.camera.point_at(board.camera.rect.center)
            dx, dy = ARROWS[key] if self._cursor else (0, 0)
            self._cursor = x, y = self._on_board((x + dx * step, y + dy * step), step)
            grid = self.editor.state.grid
            board.look_at((min(int(x), grid.width - 1), min(int(y), grid.height - 1)))
        elif key == "enter" and self._cursor:
            self._use(self._cursor)
        else:
            return False
        return True

    def _snapped(self, point: Point) -> Point:
        """To the end of an edge, if that is the nearest, so that lines meet off the grid too."""
        if self.pen == "eraser":
            return point
        grid = self.editor.state.grid
        ends = (end for edge in grid.edges for end in (edge.line[0], edge.line[-1]))
        corner = self._on_board(point, _FINE_STEP if self.fine else 1)
        near = (end for end in ends if dist(end, point) < _FINE_STEP)
        return min([corner, *near], key=partial(dist, point))

    def _on_board(self, point: Point, step: float) -> Point:
        grid = self.editor.state.grid
        x, y = (round(each / step) * step for each in point)
        return min(max(x, 0), grid.width), min(max(y, 0), grid.height)

    # Editing

    def _begin(self, point: Point | None) -> None:
        self._begun = point and (point, self.editor.state.grid)

    def _use(self, point: Point) -> None:
        """A wall or a fence goes on from where it has got to."""
        start, editor = self._start, self.editor
        if self.pen == "eraser":
            if edge := self._nearest_edge(point):
                editor.edit(edits.EraseEdge(line=edge.line))
        elif start is None or start == point:
            self._begin(None if start else point)
        elif edge := self._edge(start, point):
            if editor.edit_as_one(drawing(editor.state.grid, edge)):
                self._begin(None if edge.kind == "door" else point)
        elif cuts := clearing(editor.state.grid, start, point):
            editor.edit_as_one(cuts)
        else:
            self._begin(None)
            editor.app.window.toast(say("bad_edit.no_edge"), "bad")

    def _edge(self, start: Point, end: Point) -> Edge | None:
        if self.pen == "gap" or self.pen == "eraser":
            return None
        if self.pen == "open_door":
            return Edge("door", (start, end), open=True)
        return Edge(self.pen, (start, end))

    def _nearest_edge(self, point: Point) -> Edge | None:
        """Of two on one line, the later."""
        edges = reversed(self.editor.state.grid.edges)
        nearest = min(edges, key=lambda edge: distance_to_line(point, edge.line), default=None)
        return (
            nearest if nearest and distance_to_line(point, nearest.line) <= _ERASER_REACH else None
        )


def _pen_name(pen: Pen) -> str:
    own = {"gap": _("Gap"), "eraser": _("Eraser"), "door": say("edge.closed_door")}
    return own.get(pen) or say(f"edge.{pen}")


def _pen_effect(pen: Pen) -> str:
    if pen == "gap":
        return _("takes away whatever lies along the line that you draw")
    if pen == "eraser":
        return _("takes away a whole wall, fence or door")
    return say(f"edge.{'closed_door' if pen == 'door' else pen}.effect")
