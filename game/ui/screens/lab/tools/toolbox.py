"""The active tool, the toolbar that selects it, and its palette above the board."""

from functools import partial

from game.files.maps.formats import PICTURE_SUFFIXES
from game.model.grid import Grid
from game.model.terrain import Terrain
from game.ui.kit import Callback, Child, Column, Dropdown, Flow, Row, Text, Widget, theme
from game.ui.screens.editing.add_tool import AddTool
from game.ui.screens.editing.goal_tool import GoalTool
from game.ui.screens.editing.move_tool import MoveTool
from game.ui.screens.editing.tool import Tool
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tools.edges import EdgesTool
from game.ui.screens.lab.tools.items import ItemsTool
from game.ui.screens.lab.tools.levels import LevelsTool
from game.ui.screens.lab.tools.paint import PaintTool
from game.ui.screens.lab.tools.play import PlayTool
from game.ui.screens.lab.tools.ruler import RulerTool
from game.ui.screens.lab.tools.size import SizeTool
from game.ui.screens.lab.widgets import tile_button

_MIN_HEIGHT_FOR_NAMES = 660


class Toolbox:
    def __init__(self, model: LabModel) -> None:
        self._model, self._window = model, model.app.window
        self._goal_tool: GoalTool | None = None
        """It stands in for the selected tool while the Encounter tab has a goal marked."""
        self._move_tool = MoveTool(model)
        self._tools: dict[str, Tool] = {
            "play": PlayTool(model),
            "move": self._move_tool,
            "add": AddTool(model),
            "paint": PaintTool(model),
            "items": ItemsTool(model),
            "ruler": RulerTool(model),
            "levels": LevelsTool(model),
            "edges": EdgesTool(model),
        }
        if model.session.info.map_path is None:
            self._tools["size"] = SizeTool(model)
        self._keys = {key: f"ctrl+{number}" for number, key in enumerate(self._tools, 1)}
        self._selected = "play" if model.state.fighters else "add"
        path = model.session.info.map_path
        is_picture = path and path.suffix.lower() in PICTURE_SUFFIXES
        if model.is_bare_ground and path and (is_picture or _is_all_open(model.state.grid)):
            self._selected = "edges"

    @property
    def tool(self) -> Tool:
        if self._goal_tool and not (self._model.tab == "encounter" and self._goal_tool.has_goal):
            self._goal_tool = None
        return self._goal_tool or self._tools[self._selected]

    @property
    def marked_goal(self) -> int | None:
        return self.tool.goal if isinstance(self.tool, GoalTool) else None

    def mark_goal(self, goal: int | None) -> None:
        self.tool.cancel()
        self._goal_tool = None if goal is None else GoalTool(self._model, goal)
        if self._goal_tool:
            self._window.top.focus(self._goal_tool.first_focus)

    def select(self, key: str) -> None:
        self.tool.cancel()
        self._selected, self._goal_tool = key, None
        self.tool.on_select()

    def cancel(self) -> bool:
        """Cancel the tool's operation, or else go back to Play. False if there is nothing to do."""
        if self.tool.cancel():
            return True
        if self._goal_tool:
            self._goal_tool = None
            return True
        was, self._selected = self._selected, "play"
        return was != "play"

    def start_placing(self, fighter: str, copying: bool) -> None:
        self._select_and_focus("move")
        self._move_tool.take(fighter, copying)

    def hotkeys(self) -> dict[str, Callback]:
        return {hotkey: partial(self._select_and_focus, key) for key, hotkey in self._keys.items()}

    def _select_and_focus(self, key: str) -> None:
        """Focus the board, so that the arrows and Enter work on it."""
        self.select(key)
        self._window.top.focus(self.tool.first_focus)

    def toolbar(self, height: float) -> Widget:
        """In a low window the names move into the tooltips."""
        named = height >= _MIN_HEIGHT_FOR_NAMES
        tiles = (
            tile_button(
                f"tool.{key}",
                tool.icon,
                tool.name() if named else "",
                partial(self._select_and_focus, key),
                tool is self.tool,
                self._keys[key],
                tool.hint() if named else f"{tool.name()}. {tool.hint()}",
            )
            for key, tool in self._tools.items()
        )
        return Column(*tiles, gap=theme.S, width=58)

    def dropdown(self) -> Widget:
        """In place of the toolbar, where there is no room for it."""
        names = {key: tool.name() for key, tool in self._tools.items()}
        return Dropdown("tool", names, self._selected, self.select, tooltip=self.tool.hint())

    def palette(self, compact: bool) -> Child:
        tool = self.tool
        if compact:
            parts = list(tool.palette())
            return bool(parts) and Flow(*parts, gap=theme.XS)
        hint = Text(tool.hint(), style=theme.CAPTION, lines=1, grow=1, id="hint")
        return Row(
            *tool.palette(),
            hint,
            gap=theme.S,
            padding=(theme.S, 0),
            min_height=theme.CONTROL_HEIGHT + theme.XS,
        )


def _is_all_open(grid: Grid) -> bool:
    """As a map is that brings no walls."""
    return grid.is_plain and not any(row.strip(Terrain.OPEN) for row in grid.rows)
