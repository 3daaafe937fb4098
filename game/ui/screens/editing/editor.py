"""A battle that a game master may change at will, with the board that shows it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.battle.actions.react import React
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.edits import Edit
from game.battle.state.snapshot import BattleState, FighterState
from game.model.message import Message
from game.play.lab.session import Session
from game.rules.bonus import Bonus
from game.text.say import _, say
from game.ui.app import App
from game.ui.board import BoardView
from game.ui.board.picking.picker import Picker
from game.ui.kit import Button, Child, Widget
from game.ui.panels.explain import warning

NO_BONUS = Bonus()


class Editor:
    board: BoardView
    picker: Picker

    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self.bonus = NO_BONUS
        """For the next action that is played."""
        self.selected: str | None = None
        self._refused: tuple[str, Message] | None = None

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
        """Show its panel."""
        raise NotImplementedError

    def open_editor(self, technique: str | None) -> None:
        """The editor of techniques. With none, on the list of them."""
        raise NotImplementedError

    def change_options(self, **changes: object) -> None:
        self.session.set_options(replace(self.session.options, **changes))
        self.show()

    def spend_bonus(self, commands: Sequence[Command]) -> None:
        if any(isinstance(each, Action | React) and each.bonus for each in commands):
            self.bonus = NO_BONUS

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

    def edit_all(self, edits: Iterable[Edit]) -> bool:
        """Stops at the first that is refused."""
        return all(map(self.edit, list(edits)))

    def edit_as_one(self, edits: Sequence[Edit]) -> bool:
        """All of them or none, and one step to undo."""
        if refusal := self.session.play_as_one(edits):
            self.app.window.toast(say(refusal), "bad")
        self.show()
        return refusal is None

    def refusal_for(self, id: str) -> Child:
        """The warning to show under that control, if its last edit was refused."""
        refused = self._refused
        return warning(say(refused[1])) if refused and refused[0] == id else None

    def undo(self) -> None:
        self.session.undo()
        self.show()

    def redo(self) -> None:
        self.session.redo()
        self.picker.clear()
        self.show()

    def undo_buttons(self) -> Iterator[Widget]:
        button = partial(Button, badge=False)
        yield button(
            "undo",
            "",
            self.undo,
            icon="undo",
            hotkey="ctrl+z",
            disabled=None if self.session.can_undo else _("Nothing to undo"),
            tooltip=_("Undo, even across dice"),
        )
        yield button(
            "redo",
            "",
            self.redo,
            icon="redo",
            hotkey="ctrl+y",
            disabled=None if self.session.can_redo else _("Nothing to redo"),
            tooltip=_("Redo"),
        )

    def show(self) -> None:
        self._refused = None
        self.board.show(self.state)
