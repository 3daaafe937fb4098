"""The Play tool: clicks go to the action picker, as in a battle."""

from collections.abc import Iterator

from game.model.grid import Square
from game.text.say import _, in_context
from game.ui.board import Mark
from game.ui.screens.editing.tool import Tool
from game.ui.screens.lab.model import LabModel

_TRYING_TABS = ("heat", "invent")
"""In these a click plays nothing."""


class PlayTool(Tool):
    icon = "sword-cross"

    def __init__(self, model: LabModel) -> None:
        super().__init__(model)
        self.model = model

    def name(self) -> str:
        return in_context("tool", "Play")

    def hint(self) -> str:
        if self.model.tab in _TRYING_TABS and self.model.spec.targeting == "square":
            return _("Click a square to aim at it. Drag any fighter.")
        if self.model.tab == "invent":
            return _(
                "Click a fighter to aim at it, or a square to try from there. Drag any fighter."
            )
        if self.model.tab == "heat":
            return _("Point at a square to read it, and click to try from there. Drag any fighter.")
        if self.model.tab == "simulation":
            return _("Point at a square to read it. Drag any fighter, or click to edit it.")
        return _(
            "Pick an action below and a target. Drag a fighter anywhere; right-click to edit it."
        )

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        if not self.held and self.model.tab not in ("heat", "simulation"):
            yield from self.model.picker.marks()

    def click(self, square: Square) -> None:
        model = self.model
        if model.tab in _TRYING_TABS:
            model.try_from(square)
            return
        if model.tab == "simulation":
            self.right_click(square)
            return
        if model.tab != "compare" and self.occupant(square) in model.targets:
            model.tab = "odds"
        model.picker.click(square)
