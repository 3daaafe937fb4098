"""The Size tool: make a board with no map larger or smaller."""

from collections.abc import Iterable

from game.battle import edits
from game.model.limits import MAP_SIDE
from game.text.say import _, in_context
from game.ui.kit import Child, NumberField, Text
from game.ui.screens.editing.tool import Tool


class SizeTool(Tool):
    icon = "resize"
    first_focus = "size.width"

    def name(self) -> str:
        return in_context("tool", "Size")

    def hint(self) -> str:
        return _("The top left corner stays.")

    def palette(self) -> Iterable[Child]:
        grid = self.editor.state.grid
        yield Text(_("Squares across"))
        yield NumberField("size.width", grid.width, 1, MAP_SIDE, lambda n: self._resize(width=n))
        yield Text(_("Squares down"))
        yield NumberField("size.height", grid.height, 1, MAP_SIDE, lambda n: self._resize(height=n))

    def _resize(self, width: int | None = None, height: int | None = None) -> None:
        grid, camera = self.editor.state.grid, self.editor.board.camera
        size = width or grid.width, height or grid.height
        changed = size != (grid.width, grid.height)
        if changed and self.editor.edit(edits.Resize(width=size[0], height=size[1])):
            camera.resize(size)
            camera.fit()
