"""The Paint tool: change the terrain by clicking or dragging."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.battle import edits
from game.board.lines import lines
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.model.terrain import TERRAIN_KINDS, Terrain
from game.text import names
from game.text.say import _
from game.ui import art
from game.ui.board import Area, Mark
from game.ui.kit import Button, Child, Picture, Widget, theme
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tools.tool import Tool


class PaintTool(Tool):
    icon = "brush"

    def __init__(self, model: LabModel) -> None:
        super().__init__(model)
        self.terrain = Terrain.WALL
        self._stroke: list[Square] = []

    def name(self) -> str:
        return _("Paint")

    def hint(self) -> str:
        return _("{terrain}: click or drag.", terrain=names.terrain_name(self.terrain))

    def palette(self) -> Iterable[Child]:
        return map(self._swatch, Terrain)

    def _swatch(self, terrain: Terrain) -> Widget:
        setting, rules = self.model.board.backdrop.setting, self.model.state.rules
        return Button(
            f"paint.{terrain.word}",
            Picture(lambda size: art.terrain_swatch(terrain, setting, size[1]), (26, 26)),
            partial(setattr, self, "terrain", terrain),
            selected=terrain is self.terrain,
            padding=3,
            tooltip=f"{names.terrain_name(terrain)}: {names.terrain_effect(terrain, rules)}",
        )

    def marks(self) -> Iterator[Mark]:
        yield Area(frozenset(self._stroke), theme.GOLD, 0.45)

    def click(self, square: Square) -> None:
        if self.model.state.grid.at(square) is not self.terrain:
            self.model.edit(edits.Paint(terrain=self.terrain, squares=(square,)))

    def grab(self, square: Square) -> bool:
        self._stroke = [square]
        return True

    def point(self, square: Square | None) -> None:
        if self._stroke and square and square != self._stroke[-1]:
            self._stroke += lines(self._stroke[-1], square)[0]

    def drop(self, square: Square | None) -> None:
        """Squares are skipped where a fighter could not stand on the new terrain."""
        state, stroke, self._stroke = self.model.state, dict.fromkeys(self._stroke), []
        places = (each.position for each in state.fighters if each.position)
        kind = TERRAIN_KINDS[self.terrain]
        spared = {at.square for at in places if not can_stop_on(kind, at.height)}
        changed = [s for s in stroke if s not in spared and state.grid.at(s) is not self.terrain]
        if changed:
            self.model.edit(edits.Paint(terrain=self.terrain, squares=tuple(changed)))
