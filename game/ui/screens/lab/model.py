"""The state that the lab's tabs and tools share: the session, the board and the selection."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.react import React
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command, Target
from game.battle.edits import Place, Reseed
from game.battle.queries.movement import moving_might_cure
from game.model.grid import Square
from game.play.lab.dice import DiceMode, RollQueue, with_forced_outcome
from game.play.lab.live_session import LiveSession
from game.play.lab.options import aim_for, is_selectable, selectable_actions
from game.play.lab.session import Session
from game.play.match.match import new_seed
from game.ui.app import App
from game.ui.board.picking.picker import Picker
from game.ui.board.picking.planner import KIND
from game.ui.screens.editing.dice_dialog import ask_for_dice
from game.ui.screens.editing.editor import Editor
from game.ui.screens.lab.board import LabBoardView

Tab = Literal[
    "odds", "compare", "heat", "fighter", "rules", "simulation", "trace", "invent", "encounter"
]
_LARGEST_SHOWN_WHOLE = 100
"""In squares. With nobody to look at, the middle of a map may well be empty."""


class LabModel(Editor):
    """The selection is the action and target that were chosen last, in any tab."""

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session)
        self.tab: Tab = "odds"
        self.dice: DiceMode = "typed" if session.match.typed_for else "seeded"
        self.inverted = False
        self.technique: str | None = None
        """The id of the one in the editor."""
        self._spec: ActionSpec = PlainAttack.built_in
        self._armed: ActionSpec | None = None
        self._target: str | None = None
        self._aim: Target | None = None
        self._fields: dict[str, object] = {}
        self.rebuild_board()
        if session.source.featured_action:
            self.select_action(session.source.featured_action)
        if session.source.featured_technique:
            self.open_editor(session.source.featured_technique)

    def rebuild_board(self) -> None:
        self.board = LabBoardView(self.state, self.session.info)
        self.picker = Picker(self.session, self.board, self.play, self.inspect)
        grid = self.state.grid
        is_bare_map = self.is_bare_ground and self.session.info.map_path
        if is_bare_map and max(grid.width, grid.height) <= _LARGEST_SHOWN_WHOLE:
            self.board.camera.fit()
        elif squares := [each.position.square for each in self.state.fighters if each.position]:
            self.board.camera.centre_on(squares)

    @property
    def is_live(self) -> bool:
        """Whether this is a battle that is being played, which its game master is editing."""
        return isinstance(self.session, LiveSession)

    @property
    def is_bare_ground(self) -> bool:
        return not self.state.fighters

    def inspect(self, fighter: str) -> None:
        self.selected, self.tab = fighter, "fighter"

    def open_editor(self, technique: str | None) -> None:
        self.technique, self.tab = technique, "invent"

    def focus(self, *ids: str) -> None:
        """For the keyboard, when a panel turns to another page."""
        self.app.window.top.focus(*ids)

    # The selection

    def select_action(self, form: Action) -> None:
        """Select and preview this form of an action."""
        planner = self.picker.planner
        self._spec = planner.spec_of(form)
        self._take_aim(form.aim)
        choices = planner.choices(self._spec, self.aim) if planner.active else {}
        self._fields = {name: getattr(form, name) for name in choices}
        self.preview()

    def update_selection(
        self, action: ActionSpec | None = None, target: Target | None = None
    ) -> None:
        """Change the action or the target, keeping the kind of attack."""
        self._spec = action or self._spec
        self._take_aim(target)
        self._fields = {name: value for name, value in self._fields.items() if name == KIND}
        self.preview()

    def _take_aim(self, aim: Target | None) -> None:
        if isinstance(aim, str) and aim in self.targets:
            self._target, self._aim = aim, None
        else:
            self._aim = aim or self._aim

    def preview(self) -> None:
        """Hand the selection to the picker, which shows its forecast."""
        picker = self.picker
        if picker.planner.active and (self.target or self.spec.technique):
            picker.clear()
            picker.action, picker.target = self.spec, self.aim if is_selectable(self.spec) else None
            self._armed = picker.action
            picker.kind = str(self._fields.get(KIND, ""))
            picker.fields = {name: value for name, value in self._fields.items() if name != KIND}

    def follow_picker(self) -> bool:
        """Select what was picked on the board or in the bar. True if it is a new action."""
        picker, before = self.picker, self._armed
        action = picker.action or PlainAttack.built_in
        if picker.planner and (picker.target or action.technique) and is_selectable(action):
            self._spec = action
            self._take_aim(picker.target)
            self._fields = {**picker.fields, **({KIND: picker.kind} if picker.kind else {})}
        self._armed = picker.action
        return picker.action not in (None, before)

    @property
    def selectable_actions(self) -> list[ActionSpec]:
        """The actions that `selected_action` can return."""
        return selectable_actions(self.picker.planner.actions)

    @property
    def spec(self) -> ActionSpec:
        """The selected action. A technique may since have been changed, or be another's."""
        if self._spec.technique is None:
            return self._spec
        same = (each for each in self.picker.planner.actions if each.id == self._spec.id)
        return next(same, PlainAttack.built_in)

    @property
    def targets(self) -> list[str]:
        """The enemies."""
        planner = self.picker.planner
        return list(map(str, planner.targets(PlainAttack.built_in))) if planner.active else []

    @property
    def target(self) -> str | None:
        targets = self.targets
        return self._target if self._target in targets else next(iter(targets), None)

    @property
    def aim(self) -> Target | None:
        """The `target`, unless a technique is selected that is not for an enemy."""
        spec, planner = self.spec, self.picker.planner
        if spec.technique is None or spec.targeting == "enemy" or planner.active is None:
            return self.target
        if self._aim in planner.targets(spec):
            return self._aim
        with self.session.battle.opened() as world:
            return aim_for(world, spec, world[planner.active], world[self.target or planner.active])

    def selected_action(self) -> Action | None:
        """The form nearest to the selection that is legal, or might be after a move."""
        action, aim = self.spec if is_selectable(self.spec) else PlainAttack.built_in, self.aim
        if not self.picker.planner.active or (aim is None and action.targeting != "none"):
            return None

        def mismatch(form: Action) -> tuple[bool, int]:
            refusal = self.session.battle.check(form)
            unlike = sum(getattr(form, name, it) != it for name, it in self._fields.items())
            return bool(refusal and not moving_might_cure(refusal)), unlike

        return min(self.picker.planner.forms(action, aim), key=mismatch)

    @property
    def turned_round(self) -> bool:
        """Whether the heat map is. Only one of an action against an enemy can be."""
        return self.inverted and (self.spec.targeting == "enemy" or not self.spec.technique)

    def _is_targeted(self, command: Command) -> bool:
        return isinstance(command, Action) and is_selectable(self.picker.planner.spec_of(command))

    # Changing the position

    def play(self, commands: Sequence[Command]) -> None:
        """In the current dice mode."""
        if self.dice == "typed":
            queue = RollQueue(self.state, commands)
            if queue.roll and len(commands) == 1 and self._is_targeted(commands[0]):
                self.preview()
            ask_for_dice(self.app.window, queue, self._play_settled)
        elif self.dice == "seeded":
            self._play_settled(commands)
        else:
            self._play_settled(with_forced_outcome(self.state, commands, self.dice))

    def _play_settled(self, commands: Sequence[Command]) -> None:
        """It stops at a command that is no longer legal."""
        active = self.state.order.active
        if self.dice == "typed":
            self.picker.clear()
        for command in commands:
            if self.state.order.active != active or self.session.battle.check(command):
                break
            self.spend_bonus([command])
            self.board.playback.play(self.session.play(command), self.state)
        if self.state.pending:
            self.tab = "odds"

    def roll_again(self) -> None:
        """The last step once more, with a new seed."""
        last = self.session.history[-1].command
        self.session.undo()
        self.edit(Reseed(seed=new_seed()))
        if isinstance(last, Action | React):
            last = replace(last, rolls={}, table=False)
        self.play([last])

    def try_from(self, square: Square) -> None:
        """Aim there if it can be. Else put the attacker there, or the target if turned round."""
        planner = self.picker.planner
        mover = self.target if self.turned_round else planner.active
        there, aimed = planner.occupants.get(square), mover and planner.target_at(self.spec, square)
        if aimed or there in self.targets:
            self.update_selection(target=aimed or there)
        elif mover and there is None and self.spec.targeting != "square":
            self.edit(Place(fighter=mover, at=square))

    def undo(self) -> None:
        last = self.session.history[-1].command
        super().undo()
        if self._is_targeted(last):
            self.preview()

    def show(self) -> None:
        super().show()
        actions, armed = self.picker.planner.actions, self.picker.action
        if armed and armed not in actions:  # a technique that has been changed
            self.picker.clear()
            self.preview()
