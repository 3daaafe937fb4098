"""The Items tool: drop items on the ground, or clear them."""

from collections.abc import Iterable
from functools import partial

from game.battle import edits
from game.model.gear import UNARMED
from game.model.grid import Square
from game.text.say import _
from game.ui.kit import Child, Dropdown
from game.ui.screens.editing.fields import gear_options
from game.ui.screens.editing.tool import Tool


class ItemsTool(Tool):
    icon = "barrel"
    item = "barrel"
    _CLEAR = ""

    def name(self) -> str:
        return _("Items")

    def hint(self) -> str:
        if self.item == self._CLEAR:
            return _("Click a square to clear it.")
        return _("Click a square to drop it there; right-click to clear one.")

    def palette(self) -> Iterable[Child]:
        state = self.editor.state
        items = gear_options(state, (each for each in state.armoury.ids() if each != UNARMED))
        options = {self._CLEAR: _("Take things away"), **items}
        yield Dropdown("items.item", options, self.item, partial(setattr, self, "item"), width=190)

    def click(self, square: Square) -> None:
        if self.item == self._CLEAR:
            self.right_click(square)
        else:
            self.editor.edit(edits.Drop(item=self.item, at=square))

    def right_click(self, square: Square) -> None:
        self.editor.edit(edits.Clear(at=square))
