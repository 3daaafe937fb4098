"""What every part of the lab works on: the position, its board, and the question being asked."""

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
from game.play.lab.dice import DiceMode, fated, next_roll
from game.play.lab.options import aimed
from game.play.lab.session import Session
from game.play.match.match import new_seed
from game.text.say import say
from game.ui.app import App
from game.ui.board import BoardView
from game.ui.board.picker import Picker
from game.ui.board.plans import KIND
from game.ui.kit import Child
from game.ui.panels.explain import warning
from game.ui.screens.lab.dice_dialog import TypedDice

Tab = Literal["odds", "compare", "heat", "fighter", "rules", "trial", "trace"]


class LabModel:
    """The question is the last action and target that were chosen, in any panel."""

    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self.tab: Tab = "odds"
        self.dice: DiceMode = "seeded"
        self.turned = False
        self.selected: str | None = None
        self._action: ActionSpec = PlainAttack.built_in
        self._armed: ActionSpec | None = None
        self._target: str | None = None
        self._fields: dict[str, object] = {}
        self._refused: tuple[str, Message] | None = None
        self.lay_board()
        if session.source.question:
            self.ask(session.source.question)

    def lay_board(self) -> None:
        self.board = BoardView(self.state, self.session.info)
        self.picker = Picker(self.session, self.board, self.play, self.inspect)

    @property
    def state(self) -> BattleState:
        return self.session.state

    @property
    def fighter(self) -> FighterState | None:
        """The one that is being edited."""
        by_id = {each.id: each for each in self.state.fighters}
        wanted = self.selected if self.selected in by_id else self.state.order.active
        return by_id.get(wanted or "") or next(iter(by_id.values()), None)

    def inspect(self, fighter: str) -> None:
        self.selected, self.tab = fighter, "fighter"

    # The question

    def ask(self, form: Action) -> None:
        """Preview this form of an action."""
        planner = self.picker.planner
        self._action, self._target = planner.spec_of(form), form.target_id or self._target
        choices = planner.choices(self._action, self.target) if self.targets else {}
        self._fields = {name: getattr(form, name) for name in choices}
        self.preview()

    def aim(self, action: ActionSpec | None = None, target: str | None = None) -> None:
        self._action, self._target = action or self._action, target or self._target
        self._fields = {name: value for name, value in self._fields.items() if name == KIND}
        self.preview()

    def preview(self) -> None:
        """Hand the question to the picker."""
        picker = self.picker
        if picker.planner.active and self.target:
            picker.clear()
            is_aimed = self._action.targeting == "enemy"
            picker.action, picker.target = self._action, self.target if is_aimed else None
            self._armed = picker.action
            picker.kind = str(self._fields.get(KIND, ""))
            picker.fields = {name: value for name, value in self._fields.items() if name != KIND}

    def follow_picker(self) -> bool:
        """Take up what has been chosen on the board or in the bar. True if it is a new action."""
        picker, before = self.picker, self._armed
        action = picker.action or PlainAttack.built_in
        if picker.planner and picker.target_id and action.targeting == "enemy":
            self._action, self._target = action, picker.target_id
            self._fields = {**picker.fields, **({KIND: picker.kind} if picker.kind else {})}
        self._armed = picker.action
        return picker.action not in (None, before)

    @property
    def aimed_actions(self) -> list[ActionSpec]:
        """Those that the question can be about."""
        return aimed(self.picker.planner.actions)

    @property
    def targets(self) -> list[str]:
        planner = self.picker.planner
        return list(map(str, planner.targets(PlainAttack.built_in))) if planner.active else []

    @property
    def target(self) -> str | None:
        targets = self.targets
        return self._target if self._target in targets else next(iter(targets), None)

    def question(self) -> Action | None:
        """The form that fits best: playable, or at least playable from elsewhere."""
        if self.target is None:
            return None
        action = self._action if self._action.targeting == "enemy" else PlainAttack.built_in
        forms = self.picker.planner.forms(action, self.target)

        def unfitness(form: Action) -> tuple[bool, int]:
            refusal = self.session.battle.check(form)
            unlike = sum(getattr(form, name, it) != it for name, it in self._fields.items())
            return bool(refusal and not moving_might_cure(refusal)), unlike

        return min(forms, key=unfitness)

    def _is_aimed(self, command: Command) -> bool:
        planner = self.picker.planner
        return isinstance(command, Action) and planner.spec_of(command).targeting == "enemy"

    # Changing the position

    def play(self, commands: Sequence[Command]) -> None:
        """With the dice as they are owned. It stops at a command that is no longer legal."""
        if not commands or self.session.battle.check(commands[0]):
            return
        command, rest = commands[0], commands[1:]
        if self.dice == "typed" and next_roll(self.state, command, ()):
            if self._is_aimed(command):
                self.preview()
            self.app.window.push(TypedDice(self.state, command, lambda c: self._go_on(c, rest)))
        elif self.dice == "hit" or self.dice == "miss":
            self._go_on(fated(self.state, command, self.dice), rest)
        else:
            self._go_on(command, rest)

    def _go_on(self, command: Command, rest: Sequence[Command]) -> None:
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

        To `amend` is to take the place of the last step, as one more letter of a name does.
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
        """Put the attacker there, or the target if the heat map is turned round."""
        mover = self.target if self.turned else self.state.order.active
        if (there := self.picker.planner.occupants.get(square)) in self.targets:
            self.aim(target=there)
        elif mover and there is None:
            self.edit(Place(fighter=mover, at=square))

    def refusal_at(self, id: str) -> Child:
        refused = self._refused
        return warning(say(refused[1])) if refused and refused[0] == id else None

    def undo(self) -> None:
        last = self.session.history[-1].command
        self.session.undo()
        self.show()
        if self._is_aimed(last):
            self.preview()

    def roll_again(self) -> None:
        """The last step once more, with a new seed."""
        last = self.session.history[-1].command
        self.session.undo()
        self.edit(Reseed(seed=new_seed()))
        self.play([replace(last, rolls={}) if isinstance(last, Action | React) else last])

    def redo(self) -> None:
        self.session.redo()
        self.picker.clear()
        self.show()

    def show(self) -> None:
        self._refused = None
        self.board.show(self.state)
