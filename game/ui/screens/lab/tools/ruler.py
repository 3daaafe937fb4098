"""The Ruler tool: distance and line of sight between two squares."""

from collections.abc import Iterator

from game.board.lines import lines, plain_length, steps_between
from game.board.sight import in_sight
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules
from game.text.say import _
from game.ui.board import Area, Mark, Reticle, Tag, Trail
from game.ui.kit import theme
from game.ui.screens.editing.tool import Tool


class RulerTool(Tool):
    icon = "ruler"
    start: Square | None = None
    end: Square | None = None

    def name(self) -> str:
        return _("Ruler")

    def hint(self) -> str:
        return self._measurement() or _("Click two squares, or drag from one to another.")

    def cancel(self) -> bool:
        start, self.start, self.end = self.start, None, None
        return start is not None

    def click(self, square: Square) -> None:
        self.start, self.end = (
            (self.start, square) if self.start and not self.end else (square, None)
        )

    def grab(self, square: Square) -> bool:
        self.start, self.end = square, None
        return True

    def drop(self, square: Square | None) -> None:
        self.end = square

    def marks(self) -> Iterator[Mark]:
        start, end = self.start, self.end or self.editor.board.pointed
        if start:
            yield Reticle(start, theme.GOLD)
        if start and end and start != end:
            yield Area(frozenset(lines(start, end)[0]), theme.GOLD, 0.18, outlined=False)
            yield Trail((start, end), theme.GOLD)
            yield Tag(end, _("{metres} m", metres=self._metres(start, end)), theme.GOLD, self.icon)

    def _metres(self, start: Square, end: Square) -> int:
        return plain_length(start, end, self.editor.state.rules[BoardRules])

    def _measurement(self) -> str:
        start, end = self.start, self.end or self.editor.board.pointed
        if not start or not end or start == end:
            return ""
        clear = in_sight(self.editor.state.grid, Position(start), Position(end))
        return _(
            "{metres} m, {steps:square|squares}, {sight}",
            metres=self._metres(start, end),
            steps=steps_between(start, end),
            sight=_("in sight") if clear else _("out of sight"),
        )
