"""The rail of tools, and the strip over the board that goes with the one in hand."""

from functools import partial

from game.ui.board import BOARD
from game.ui.kit import Callback, Child, Column, Dropdown, Flow, Row, Text, Widget, theme
from game.ui.screens.lab.tools.ground import Items, Paint, Ruler
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import tile
from game.ui.screens.lab.tools.fighters import Add, Arrange, Play, Tool


class Toolbox:
    def __init__(self, bench: LabModel) -> None:
        self._window = bench.app.window
        self._arrange = Arrange(bench)
        self._tools: dict[str, Tool] = {
            "play": Play(bench),
            "move": self._arrange,
            "add": Add(bench),
            "paint": Paint(bench),
            "items": Items(bench),
            "ruler": Ruler(bench),
        }
        self._keys = {key: f"ctrl+{number}" for number, key in enumerate(self._tools, 1)}
        self._chosen = "play" if bench.state.fighters else "add"

    @property
    def tool(self) -> Tool:
        return self._tools[self._chosen]

    def choose(self, key: str) -> None:
        self.tool.cancel()
        self._chosen = key
        self.tool.taken_up()

    def cancel(self) -> bool:
        """Let go of what the tool holds, or else of the tool. False if there is neither."""
        if self.tool.cancel():
            return True
        was, self._chosen = self._chosen, "play"
        return was != "play"

    def put_down(self, fighter: str, copying: bool) -> None:
        self._take_up("move")
        self._arrange.take(fighter, copying)

    def hotkeys(self) -> dict[str, Callback]:
        return {hotkey: partial(self._take_up, key) for key, hotkey in self._keys.items()}

    def _take_up(self, key: str) -> None:
        """The arrows and Enter then work on the board."""
        self.choose(key)
        self._window.top.focus(BOARD)

    def rail(self) -> Widget:
        tiles = (
            tile(
                f"tool.{key}",
                tool.icon,
                tool.name(),
                partial(self._take_up, key),
                tool is self.tool,
                self._keys[key],
                tool.hint(),
            )
            for key, tool in self._tools.items()
        )
        return Column(*tiles, gap=theme.S, width=58)

    def chooser(self) -> Widget:
        """In place of the rail, where there is no room for it."""
        names = {key: tool.name() for key, tool in self._tools.items()}
        return Dropdown("tool", names, self._chosen, self.choose, tooltip=self.tool.hint())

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
