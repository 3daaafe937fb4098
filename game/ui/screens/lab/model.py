"""The state that the lab's tabs and tools share: the session, the board and the selection."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.react import React
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command
from game.battle.edits import Edit, Place, Reseed
from game.battle.queries.movement import moving_might_cure
from game.battle.state.snapshot import BattleState, FighterState
from game.model.grid import Square
from game.model.message import Message
from game.play.lab.dice import DiceMode, next_roll, with_forced_outcome
from game.play.lab.options import targeted_actions
from game.play.lab.session import Session
from game.play.match.match import new_seed
from game.text.say import say
from game.ui.app import App
from game.ui.board import BoardView
from game.ui.board.picker import Picker
from game.ui.board.planner import KIND
from game.ui.kit import Child
from game.ui.panels.explain import warning
from game.ui.screens.lab.dice_dialog import DiceDialog

Tab = Literal["odds", "compare", "heat", "fighter", "rules", "simulation", "trace"]


class LabModel:
    """The selection is the action and target that were chosen last, in any tab."""

    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self.tab: Tab = "odds"
        self.dice: DiceMode = "seeded"
        self.inverted = False
        self.selected: str | None = None
        self._spec: ActionSpec = PlainAttack.built_in
        self._armed: ActionSpec | None = None
        self._target: str | None = None
        self._fields: dict[str, object] = {}
        self._refused: tuple[str, Message] | None = None
        self.rebuild_board()
        if session.source.featured_action:
            self.select_action(session.source.featured_action)

    def rebuild_board(self) -> None:
        self.board = BoardView(self.state, self.session.info)
        self.picker = Picker(self.session, self.board, self.play, self.inspect)

    @property
    def state(self) -> BattleState:
        return self.session.state

    @property
    def fighter(self) -> FighterState | None:
        """The fighter that is being edited."""
        by_id = {each.id: each for each in self.state.fighters}
        wanted = self.selected if self.selected in by_id else self.state.order.active
        return by_id.get(wanted or "") or next(iter(by_id.values()), None)

    def inspect(self, fighter: str) -> None:
        self.selected, self.tab = fighter, "fighter"

    # The selection

    def select_action(self, form: Action) -> None:
        """Select and preview this form of an action."""
        planner = self.picker.planner
        self._spec, self._target = planner.spec_of(form), form.target_id or self._target
        choices = planner.choices(self._spec, self.target) if self.targets else {}
        self._fields = {name: getattr(form, name) for name in choices}
        self.preview()

    def update_selection(self, action: ActionSpec | None = None, target: str | None = None) -> None:
        """Change the action or the target, keeping the kind of attack."""
        self._spec, self._target = action or self._spec, target or self._target
        self._fields = {name: value for name, value in self._fields.items() if name == KIND}
        self.preview()

    def preview(self) -> None:
        """Hand the selection to the picker, which shows its forecast."""
        picker = self.picker
        if picker.planner.active and self.target:
            picker.clear()
            is_targeted = self._spec.targeting == "enemy"
            picker.action, picker.target = self._spec, self.target if is_targeted else None
            self._armed = picker.action
            picker.kind = str(self._fields.get(KIND, ""))
            picker.fields = {name: value for name, value in self._fields.items() if name != KIND}

    def follow_picker(self) -> bool:
        """Select what was picked on the board or in the bar. True if it is a new action."""
        picker, before = self.picker, self._armed
        action = picker.action or PlainAttack.built_in
        if picker.planner and picker.target_id and action.targeting == "enemy":
            self._spec, self._target = action, picker.target_id
            self._fields = {**picker.fields, **({KIND: picker.kind} if picker.kind else {})}
        self._armed = picker.action
        return picker.action not in (None, before)

    @property
    def targeted_actions(self) -> list[ActionSpec]:
        """The actions that `selected_action` can return."""
        return targeted_actions(self.picker.planner.actions)

    @property
    def targets(self) -> list[str]:
        planner = self.picker.planner
        return list(map(str, planner.targets(PlainAttack.built_in))) if planner.active else []

    @property
    def target(self) -> str | None:
        targets = self.targets
        return self._target if self._target in targets else next(iter(targets), None)

    def selected_action(self) -> Action | None:
        """The form nearest to the selection that is legal, or might be after a move."""
        if self.target is None:
            return None
        action = self._spec if self._spec.targeting == "enemy" else PlainAttack.built_in
        forms = self.picker.planner.forms(action, self.target)

        def mismatch(form: Action) -> tuple[bool, int]:
            refusal = self.session.battle.check(form)
            unlike = sum(getattr(form, name, it) != it for name, it in self._fields.items())
            return bool(refusal and not moving_might_cure(refusal)), unlike

        return min(forms, key=mismatch)

    def _is_targeted(self, command: Command) -> bool:
        planner = self.picker.planner
        return isinstance(command, Action) and planner.spec_of(command).targeting == "enemy"

    # Changing the position

    def play(self, commands: Sequence[Command]) -> None:
        """Play in the current dice mode, stopping at a command that is no longer legal."""
        if not commands or self.session.battle.check(commands[0]):
            return
        command, rest = commands[0], commands[1:]
        if self.dice == "typed" and next_roll(self.state, command, ()):
            if self._is_targeted(command):
                self.preview()
            self.app.window.push(
                DiceDialog(self.state, command, lambda c: self._play_and_continue(c, rest))
            )
        elif self.dice == "hit" or self.dice == "miss":
            self._play_and_continue(with_forced_outcome(self.state, command, self.dice), rest)
        else:
            self._play_and_continue(command, rest)

    def _play_and_continue(self, command: Command, rest: Sequence[Command]) -> None:
        active = self.state.order.active
        if self.dice == "typed":
            self.picker.clear()
        self.board.playback.play(self.session.play(command), self.state)
        if self.state.pending:
            self.tab = "odds"
        if self.state.order.active == active:
            self.play(rest)

    def edit(self, edit: Edit, at: str | None = None, amend: bool = False) -> bool:
        """`at` is the id of the control that asked for it, under which a refusal is shown.

        With `amend` it replaces the last step, so that typing a name is one step to undo.
        """
        refusal = self.session.battle.check(edit)
        self._refused = (at, refusal) if at and refusal else None
        if refusal and not at:
            self.app.window.toast(say(refusal), "bad")
        if refusal is None:
            if amend:
                self.session.undo()
            self.session.play(edit)
            self.show()
        return refusal is None

    def try_from(self, square: Square) -> None:
        """Put the attacker there, or the target if the heat map is inverted."""
        mover = self.target if self.inverted else self.state.order.active
        if (there := self.picker.planner.occupants.get(square)) in self.targets:
            self.update_selection(target=there)
        elif mover and there is None:
            self.edit(Place(fighter=mover, at=square))

    def refusal_for(self, id: str) -> Child:
        """The warning to show under that control, if its last edit was refused."""
        refused = self._refused
        return warning(say(refused[1])) if refused and refused[0] == id else None

    def undo(self) -> None:
        last = self.session.history[-1].command
        self.session.undo()
        self.show()
        if self._is_targeted(last):
            self.preview()

    def roll_again(self) -> None:
        """The last step once more, with a new seed."""
        last = self.session.history[-1].command
        self.session.undo()
        self.edit(Reseed(seed=new_seed()))
        if isinstance(last, Action | React):
            last = replace(last, rolls={}, table=False)
        self.play([last])

    def redo(self) -> None:
        self.session.redo()
        self.picker.clear()
        self.show()

    def show(self) -> None:
        self._refused = None
        self.board.show(self.state)
