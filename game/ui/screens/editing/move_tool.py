"""The Move tool: put a fighter on any square, ignoring the rules of movement."""

from game.battle import edits
from game.model.grid import Square
from game.text import names
from game.text.say import _, in_context
from game.ui.screens.editing.recruiting import unused_id_and_name
from game.ui.screens.editing.tool import Tool


class MoveTool(Tool):
    """It also places a copy, or a fighter that was out."""

    icon = "cursor-move"
    copying = False

    def name(self) -> str:
        return in_context("tool", "Move")

    def hint(self) -> str:
        if self.held is None:
            return _("Click a fighter, then any square. No rule of movement applies.")
        fighter = names.fighter_name(self.editor.state, self.held)
        if self.copying:
            return _("Click a square for the copy of {fighter}.", fighter=fighter)
        return _("Click a square for {fighter}.", fighter=fighter)

    def take(self, fighter: str | None, copying: bool = False) -> None:
        self.held, self.copying = fighter, copying

    def grab(self, square: Square) -> bool:
        self.copying = False
        return super().grab(square)

    def click(self, square: Square) -> None:
        editor, held = self.editor, self.held
        if self.occupant(square) or all(each.id != held for each in editor.state.fighters):
            self.take(self.occupant(square))
            editor.selected = self.held or editor.selected
        elif held and self.copying:
            new, name = unused_id_and_name(editor.state, editor.state[held].identity.name)
            self.held = (
                None
                if editor.edit(edits.Copy(fighter=held, id=new, name=name, at=square))
                else held
            )
        elif held and editor.edit(edits.Place(fighter=held, at=square)):
            self.held = None
