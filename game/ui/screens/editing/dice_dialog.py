"""The names of the dice modes, and the dialog in which rolls are typed in."""

from collections.abc import Callable
from functools import partial

from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.message import Message
from game.play.lab.dice import (
    DiceMode,
    can_hit_or_miss,
    most_successes,
    next_roll,
    parse_roll,
    with_forced_roll,
)
from game.rules.dice import Forced, Roll
from game.text.names import fighter_name, roll_name
from game.text.say import _, in_context, say
from game.text.terms import equation
from game.ui.kit import (
    Button,
    Column,
    Flow,
    NumberField,
    Row,
    Screen,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.kit.widget import UiContext
from game.ui.kit.widgets.edit_buffer import EditBuffer
from game.ui.panels.explain import warning


def mode_names() -> dict[DiceMode, str]:
    return {
        "seeded": _("Dice: rolled"),
        "hit": _("Dice: always hit"),
        "miss": _("Dice: always miss"),
        "typed": _("Dice: typed in"),
    }


def mode_tips() -> dict[DiceMode, str]:
    return {
        "seeded": _("From the seed: after an undo, the same action gives the same roll"),
        "hit": _("Every attack and opposed roll succeeds. Damage is still rolled"),
        "miss": _("Every attack and opposed roll fails"),
        "typed": _("You give each roll's successes, or the faces of real dice on your table"),
    }


class _SuccessesField(NumberField):
    """Enter submits it, as it does the field of faces."""

    def special_key(self, ui: UiContext, buffer: EditBuffer, key: str) -> bool:
        handled = super().special_key(ui, buffer, key)
        if key == "enter" and not buffer.error:
            ui.call(self.on_submit, buffer.text)
        return handled


class DiceDialog(Screen):
    """Asks for each roll of a command in turn, then passes it to `on_done` with them forced."""

    overlay = True
    first_focus = "dice.faces"

    def __init__(
        self, state: BattleState, command: Command, on_done: Callable[[Command], object]
    ) -> None:
        self._state, self._command, self._on_done = state, command, on_done
        self._unforced: list[str] = []
        self._roll = next_roll(state, command, ())
        self._faces, self._successes = "", 0
        self._error: Message | None = None

    def view(self) -> Widget:
        roll = self._roll
        assert roll
        pool = roll.pool
        title = _(
            "{roll}: {fighter} rolls {dice:die|dice}",
            roll=roll_name(pool.name),
            fighter=fighter_name(self._state, pool.by),
            dice=pool.dice.total,
        )
        labels: dict[Forced, str] = {"hit": _("Make it succeed"), "miss": _("Make it fail")}
        outcome_buttons = [
            Button(f"dice.{outcome}", label, partial(self._force, outcome))
            for outcome, label in labels.items()
            if can_hit_or_miss(roll)
        ]
        return dialog(
            title,
            Text(equation(pool.dice), style=theme.CAPTION),
            Text(_("It needs {n:success|successes}.", n=roll.bar.needed)) if roll.bar else None,
            self._faces_row(),
            self._successes_row(roll),
            Flow(
                *outcome_buttons,
                Button("dice.roll", _("Roll it"), self._leave_unforced, icon="dice-d10"),
            ),
            buttons=[
                Button("dice.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape")
            ],
            width=500,
        )

    def _faces_row(self) -> Widget:
        field = TextField(
            "dice.faces",
            self._faces,
            self._set_faces,
            placeholder="10 7 3 …",
            on_submit=lambda _text: self._use_faces(),
            max_length=1000,
            grow=1,
        )
        return Column(
            Text(_("The faces on your table, or one number for the successes"), style=theme.LABEL),
            Row(field, Button("dice.use_faces", _("Use"), self._use_faces, variant="primary")),
            warning(say(self._error)) if self._error else None,
            gap=theme.S,
        )

    def _successes_row(self, roll: Roll) -> Widget:
        most = most_successes(roll)
        field = _SuccessesField("dice.successes", self._successes, 0, most, self._set_successes)
        field.on_submit = lambda _text: self._force(self._successes)
        use = Button("dice.use_successes", _("Use"), lambda: self._force(self._successes))
        return Column(
            Text(_("Or count the successes here"), style=theme.LABEL),
            Row(field, use, align="start"),
            gap=theme.S,
        )

    def _set_faces(self, text: str) -> None:
        self._faces, self._error = text, None

    def _set_successes(self, successes: int) -> None:
        self._successes = successes

    def _use_faces(self) -> None:
        assert self._roll
        typed = parse_roll(self._faces, self._roll)
        if isinstance(typed, Message):
            self._error = typed
        else:
            self._force(typed)

    def _force(self, forced: Forced) -> None:
        assert self._roll
        self._command = with_forced_roll(self._command, self._roll, forced)
        self._next()

    def _leave_unforced(self) -> None:
        assert self._roll
        self._unforced.append(self._roll.pool.name)
        self._next()

    def _next(self) -> None:
        self._faces, self._successes, self._error = "", 0, None
        self._roll = next_roll(self._state, self._command, self._unforced)
        if self._roll is None:
            self.close()
            self._on_done(self._command)
