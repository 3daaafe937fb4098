"""What a game master has at hand in the middle of a battle: the lab's editors, on this match."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from game.battle.commands.action import ActionSpec
from game.battle.commands.command import Command
from game.play.lab.live_session import LiveSession
from game.text.say import _, in_context
from game.ui.board import BOARD, InputMode
from game.ui.board.picking.picker import Picker
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Flow,
    Panel,
    Row,
    Scroll,
    Spacer,
    Viewport,
    Widget,
    theme,
)
from game.ui.screens.battle.controller import MatchController
from game.ui.screens.editing.add_tool import AddTool
from game.ui.screens.editing.bonus import BonusPanel
from game.ui.screens.editing.editor import NO_BONUS, Editor
from game.ui.screens.editing.encounter import EncounterPanel, typed_dice_chooser
from game.ui.screens.editing.fighter import FighterPanel
from game.ui.screens.editing.goal_tool import GoalTool
from game.ui.screens.editing.move_tool import MoveTool
from game.ui.screens.editing.tool import Tool

EditPanel = Literal["fighter", "add", "encounter"]
_MIN_PANEL_WIDTH = 290


class GameMaster(Editor):
    """While one of its panels is open, the battle waits, and the board takes edits."""

    session: LiveSession

    def __init__(self, controller: MatchController, picker: Picker) -> None:
        super().__init__(controller.app, LiveSession(controller.match))
        self._controller, self.board, self.picker = controller, controller.board, picker
        self.panel: EditPanel | None = None
        self._armed: ActionSpec | None = None
        self.bonus_panel = BonusPanel(self)
        self._move_tool = MoveTool(self)
        self._tool: Tool = self._move_tool
        # Whoever comes back to a battle wants to see it before the computer plays on.
        match = controller.match
        controller.paused = (
            match.game_master and len(match.history) > 1 and not controller.human_decides
        )
        self._fighter = FighterPanel(self, self._start_placing)
        self._encounter = EncounterPanel(self, self._mark_goal)

    def play(self, commands: Sequence[Command]) -> None:
        """What a person has chosen stays in preview while its dice are typed, or called off."""
        before = self.state
        self._controller.play(commands, self.spend_bonus)
        if self.state is before and commands[-1].aim:
            self.picker.suggest(commands)

    # Editing

    def inspect(self, fighter: str) -> None:
        self.selected = fighter
        self._open("fighter")

    def open_editor(self, technique: str | None) -> None:
        self.app.routes.edit_in_lab(self.session).open_editor(technique)

    def show(self) -> None:
        super().show()
        self._controller.start_over()

    def undo(self) -> None:
        """The computer would otherwise play on at once, over what could be redone."""
        if self.session.can_undo:
            super().undo()
            self.picker.clear()
            self._controller.paused = not self._controller.human_decides

    def _open(self, panel: EditPanel | None) -> None:
        self.board.playback.skip()
        self.picker.clear()
        self._move_tool.cancel()
        self.panel, self._tool = panel, self._add_tool() if panel == "add" else self._move_tool
        if panel == "fighter":
            self._fighter.on_open()
        self.app.window.top.focus("fighter", "add.like", "gm.close", BOARD)

    def _add_tool(self) -> AddTool:
        """Reinforcements are more often the enemy's."""
        tool = AddTool(self)
        others = (side for side in self.state.sides if side not in self._controller.humans)
        tool.side = next(others, None) or (*self.state.sides, tool.side)[0]
        return tool

    def _toggle(self, panel: EditPanel) -> None:
        pointed = self.board.pointed
        self.selected = pointed and self.picker.planner.occupants.get(pointed)
        self._open(None if panel == self.panel else panel)

    def back(self) -> bool:
        """Esc. False if it has nothing to leave."""
        if self.panel is None:
            return False
        if self._tool.cancel():
            return True
        if self._marked_goal is None:
            self._open(None)
        else:
            self._mark_goal(None)
        return True

    def _start_placing(self, fighter: str, copying: bool) -> None:
        self._move_tool.take(fighter, copying)
        self.app.window.top.focus(BOARD)

    def _mark_goal(self, goal: int | None) -> None:
        self._tool = self._move_tool if goal is None else GoalTool(self, goal)
        if goal is not None:
            self.app.window.top.focus(BOARD)

    @property
    def _marked_goal(self) -> int | None:
        if isinstance(self._tool, GoalTool) and not self._tool.has_goal:
            self._tool = self._move_tool
        return self._tool.goal if isinstance(self._tool, GoalTool) else None

    # The view

    def input_mode(self) -> InputMode:
        """For each view. A game master who has been sent away leaves nothing behind."""
        if not self._controller.match.game_master:
            self.bonus, self.panel = NO_BONUS, None
        self.picker.bonus = None if self.bonus == NO_BONUS else self.bonus
        screen, armed, self._armed = self.app.window.top, self._armed, self.picker.action
        if self._armed not in (None, armed) and (screen.layer.focus or "").startswith("at_hand."):
            screen.focus(BOARD)  # Or Enter would untick a specialty, where it says that it attacks.
        return self._tool if self.panel else self.picker

    def bar(self, viewport: Viewport) -> Widget:
        controller, wide = self._controller, not viewport.compact

        def button(
            id: str, label: str, icon: str, key: str, tip: str, press: Callback, on: bool = False
        ) -> Widget:
            return Button(
                f"gm.{id}",
                label if wide else "",
                press,
                icon=icon,
                hotkey=key,
                badge=wide,
                selected=on,
                tooltip=tip if wide else f"{label}. {tip}",
                padding=(8, 3),
            )

        return Row(
            typed_dice_chooser(self, 300 if wide else 200),
            (controller.has_computer or controller.paused)
            and button(
                "pause",
                _("Go on") if controller.paused else _("Pause"),
                "play" if controller.paused else "pause",
                "f6",
                _("The computer waits until you let it go on"),
                self._toggle_pause,
                controller.paused,
            ),
            *self._tool_palette(),
            button(
                "fighter",
                in_context("tab", "Fighter"),
                "account-edit",
                "f7",
                _("Change anything about a fighter, or move it. A right click does the same"),
                partial(self._toggle, "fighter"),
                self.panel == "fighter",
            ),
            button(
                "add",
                in_context("tool", "Add"),
                "account-plus",
                "ctrl+3",
                _("Bring in reinforcements"),
                partial(self._toggle, "add"),
                self.panel == "add",
            ),
            button(
                "encounter",
                in_context("tab", "Encounter"),
                "flag-variant",
                "f8",
                _("Goals, alliances and who plays"),
                partial(self._toggle, "encounter"),
                self.panel == "encounter",
            ),
            button(
                "lab",
                _("Lab"),
                "flask-outline",
                "f9",
                _("Shape the ground, drop an item or change a rule, in this very battle"),
                partial(self.app.routes.edit_in_lab, self.session),
            ),
            Button(
                "gm.post",
                "",
                partial(self.app.routes.post, self.session.history, self.state, self.session.info),
                icon="share-variant-outline",
                hotkey="ctrl+p",
                badge=False,
                tooltip=_("Post a turn or a round in a chat"),
            ),
            gap=theme.S,
        )

    def _tool_palette(self) -> Iterator[Child]:
        if self._marked_goal is not None:
            yield from self._tool.palette()
        yield Spacer()

    def _toggle_pause(self) -> None:
        self._controller.paused = not self._controller.paused
        self._controller.start_over()

    def hint(self) -> str | None:
        """What a click on the board does, while a panel is open."""
        return self._tool.hint() if self.panel else None

    def side_panel(self, viewport: Viewport, width: float) -> Widget:
        compact = viewport.compact
        if self.panel == "fighter":
            body = self._fighter.widget(compact)
        elif isinstance(self._tool, AddTool):
            body = Scroll(
                "add", Flow(*self._tool.palette(), gap=theme.S), self._tool.card(), grow=1
            )
        else:
            body = Scroll("encounter", *self._encounter.rows(self._marked_goal), gap=6, grow=1)
        close = Button(
            "gm.close", _("Back to the battle"), partial(self._open, None), variant="primary"
        )
        width = max(width, _MIN_PANEL_WIDTH)
        return Panel(body, close, width=width, padding=6 if compact else 10, gap=theme.S)
