"""The base class of the tools that paint squares, by strokes or by rectangles."""

from collections.abc import Iterator, Sequence
from itertools import product

from game.board.lines import lines
from game.model.grid import Square
from game.text.say import _
from game.ui.board import Area, Mark
from game.ui.kit import Button, Widget, theme
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.tool import Tool

_RECTANGLE_KEY = "ctrl+r"


class BrushTool(Tool):
    shapes_ground = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.rectangles = False
        self._stroke: list[Square] = []

    def paint(self, squares: Sequence[Square]) -> None:
        raise NotImplementedError

    def hint_for(self, paint: str) -> str:
        if self.rectangles:
            return _("{paint}: click two corners, or drag.", paint=paint)
        return _("{paint}: click or drag.", paint=paint)

    def rectangle_button(self) -> Widget:
        return Button(
            "brush.rectangle",
            "",
            self._toggle_rectangles,
            icon="vector-rectangle",
            hotkey=_RECTANGLE_KEY,
            badge=False,
            selected=self.rectangles,
            tooltip=_("Fill rectangles"),
        )

    def _toggle_rectangles(self) -> None:
        self.rectangles, self._stroke = not self.rectangles, []

    def cancel(self) -> bool:
        stroke, self._stroke = self._stroke, []
        return bool(stroke)

    def marks(self) -> Iterator[Mark]:
        yield Area(frozenset(self._covered()), theme.GOLD, 0.45)

    def click(self, square: Square) -> None:
        if self._stroke:
            self.point(square)
            self.drop(square)
        elif self.rectangles:
            self.grab(square)
        else:
            self.paint([square])

    def right_click(self, square: Square) -> None:
        if not self.cancel():
            super().right_click(square)

    def grab(self, square: Square) -> bool:
        self._stroke = [square]
        return True

    def point(self, square: Square | None) -> None:
        if self._stroke and square and square != self._stroke[-1]:
            self._stroke += lines(self._stroke[-1], square)[0]

    def drop(self, square: Square | None) -> None:
        covered, self._stroke = self._covered(), []
        self.paint([each for each in covered if each in self.editor.state.grid])

    def _covered(self) -> list[Square]:
        if not (self.rectangles and self._stroke):
            return list(dict.fromkeys(self._stroke))
        (left, right), (top, bottom) = map(
            sorted, zip(self._stroke[0], self._stroke[-1], strict=True)
        )
        return list(product(range(left, right + 1), range(top, bottom + 1)))
