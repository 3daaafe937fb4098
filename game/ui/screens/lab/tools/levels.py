"""The Levels tool: raise and lower the ground."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from game.battle import edits
from game.model.grid import Grid, Square
from game.model.limits import TOP_LEVEL
from game.model.sections import BoardRules
from game.text.say import _
from game.ui.art.tiles import visible_squares
from game.ui.board import Mark
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import outlined_text
from game.ui.kit import Button, Child, theme
from game.ui.screens.editing.brush_tool import BrushTool

_LEVELS = {str(level): level for level in range(TOP_LEVEL + 1)}
_MIN_SQUARE_PIXELS = 24


class LevelNumbers(Mark, frozen=True):
    """On every raised square in view, at the top, clear of the heat map's numbers."""

    grid: Grid

    def draw(self, painter: BoardPainter) -> None:
        if painter.size < _MIN_SQUARE_PIXELS:
            return
        camera, grid = painter.camera, self.grid
        seen = visible_squares(grid, painter.surface, camera.origin, painter.size)
        for square in product(range(seen.left, seen.right), range(seen.top, seen.bottom)):
            if level := grid.level_at(square):
                image = outlined_text(str(level), theme.GOLD, max(11, painter.of_square(0.28)))
                corner = camera.rect_of(square).move(-2, 0).topright
                painter.surface.blit(image, image.get_rect(topright=corner))


class LevelsTool(BrushTool):
    icon = "stairs"
    level = 1

    def name(self) -> str:
        return _("Levels")

    def hint(self) -> str:
        return self.hint_for(self._level_name(self.level))

    def _level_name(self, level: int) -> str:
        metres = level * self.editor.state.rules[BoardRules].level
        return _("Level {level} ({metres} m)", level=level, metres=metres)

    def palette(self) -> Iterable[Child]:
        for key, level in _LEVELS.items():
            tip = _(
                "{level}. One level from its neighbour is a slope, and more a cliff",
                level=self._level_name(level),
            )
            choose = partial(setattr, self, "level", level)
            yield Button(f"level.{key}", key, choose, selected=level == self.level, tooltip=tip)
        yield self.rectangle_button()

    def on_key(self, key: str) -> bool:
        self.level = _LEVELS.get(key, self.level)
        return key in _LEVELS

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        if (grid := self.editor.state.grid).levels:
            yield LevelNumbers(grid)

    def paint(self, squares: Sequence[Square]) -> None:
        grid = self.editor.state.grid
        if changed := tuple(each for each in squares if grid.level_at(each) != self.level):
            self.editor.edit(edits.SetLevel(level=self.level, squares=changed))
