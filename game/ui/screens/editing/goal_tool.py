"""The tool that marks the squares of a goal."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.battle.edits import SetGoals
from game.model.grid import Square
from game.text.say import _
from game.ui.kit import Child
from game.ui.screens.editing.brush_tool import BrushTool
from game.ui.screens.editing.editor import Editor


class GoalTool(BrushTool):
    """A stroke that begins on a marked square rubs out."""

    icon = "flag-variant"

    def __init__(self, editor: Editor, goal: int) -> None:
        super().__init__(editor)
        self.goal = goal

    @property
    def has_goal(self) -> bool:
        """An undo may have taken it away."""
        goals = self.editor.state.goals.all
        return self.goal < len(goals) and goals[self.goal].has_place

    def name(self) -> str:
        return _("The goal's ground")

    def hint(self) -> str:
        return self.hint_for(self.name())

    def palette(self) -> Iterable[Child]:
        return [self.rectangle_button()]

    def paint(self, squares: Sequence[Square]) -> None:
        if not (squares and self.has_goal):
            return
        goals = list(self.editor.state.goals.all)
        marked = set(goals[self.goal].squares)
        marked = marked - set(squares) if squares[0] in marked else marked | set(squares)
        goals[self.goal] = replace(goals[self.goal], squares=tuple(sorted(marked)))
        self.editor.edit(SetGoals(goals=tuple(goals)))
