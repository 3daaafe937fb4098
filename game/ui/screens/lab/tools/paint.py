"""The Paint tool: change the terrain by clicking or dragging."""

from collections.abc import Iterable, Sequence
from functools import partial

from game.battle import edits
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.model.terrain import TERRAIN_KINDS, Terrain
from game.text import names
from game.text.say import _
from game.ui import art
from game.ui.kit import Button, Child, Picture, Widget
from game.ui.screens.editing.brush_tool import BrushTool


class PaintTool(BrushTool):
    icon = "brush"
    terrain = Terrain.WALL

    def name(self) -> str:
        return _("Paint")

    def hint(self) -> str:
        return self.hint_for(names.terrain_name(self.terrain))

    def palette(self) -> Iterable[Child]:
        return *map(self._swatch, Terrain), self.rectangle_button()

    def _swatch(self, terrain: Terrain) -> Widget:
        setting, rules = self.editor.board.backdrop.setting, self.editor.state.rules
        return Button(
            f"paint.{terrain.word}",
            Picture(lambda size: art.terrain_swatch(terrain, setting, size[1]), (26, 26)),
            partial(setattr, self, "terrain", terrain),
            selected=terrain is self.terrain,
            padding=3,
            tooltip=f"{names.terrain_name(terrain)}: {names.terrain_effect(terrain, rules)}",
        )

    def on_key(self, key: str) -> bool:
        numbered = {str(number): each for number, each in enumerate(Terrain, 1)}
        self.terrain = numbered.get(key, self.terrain)
        return key in numbered

    def paint(self, squares: Sequence[Square]) -> None:
        """A stroke skips the squares where a fighter could not stand on the new terrain."""
        state, kind = self.editor.state, TERRAIN_KINDS[self.terrain]
        places = (each.position for each in state.fighters if each.position and len(squares) > 1)
        spared = {at.square for at in places if not can_stop_on(kind, at.height)}
        changed = [s for s in squares if s not in spared and state.grid.at(s) is not self.terrain]
        if changed:
            self.editor.edit(edits.Paint(terrain=self.terrain, squares=tuple(changed)))
