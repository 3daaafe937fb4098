"""The names of the dice modes, and the dialog in which rolls are typed in."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.actions.react import React, attack_of
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.model.message import Message
from game.model.sections import DiceRules
from game.play.lab.dice import (
    DiceMode,
    RollQueue,
    can_hit_or_miss,
    most_successes,
    parse_roll,
)
from game.rules.bonus import Bonus
from game.rules.dice import FACES, Forced, Roll
from game.text.names import command_name, fighter_name, roll_name
from game.text.say import _, in_context, say
from game.text.terms import equation
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Column,
    Flow,
    NumberField,
    Panel,
    Row,
    Screen,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.kit.screen import ScreenHost
from game.ui.kit.widget import UiContext
from game.ui.kit.widgets.edit_buffer import EditBuffer
from game.ui.panels.explain import warning
from game.ui.screens.editing.bonus import bonus_fields

OnCommands = Callable[[Sequence[Command]], object]
_EARLIER_SHOWN = 4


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
    """Asks for each roll of the queue in turn, then passes its commands to `on_done`."""

    overlay = True
    first_focus = "dice.faces"

    def __init__(
        self, queue: RollQueue, on_done: OnCommands, on_cancel: Callback = lambda: None
    ) -> None:
        self._queue, self._on_done, self._on_cancel = queue, on_done, on_cancel
        self._faces, self._successes = "", 0
        self._error: Message | None = None

    def back(self) -> None:
        self.close()
        self._on_cancel()

    def view(self) -> Widget:
        queue, roll = self._queue, self._queue.roll
        assert roll
        pool = roll.pool
        title = _(
            "{roll}: {fighter} rolls {dice:die|dice}",
            roll=roll_name(pool.name),
            fighter=fighter_name(queue.state, pool.by),
            dice=pool.dice.total,
        )
        labels: dict[Forced, str] = {"hit": _("Make it succeed"), "miss": _("Make it fail")}
        outcome_buttons = [
            Button(f"dice.{outcome}", label, partial(self._force, outcome))
            for outcome, label in labels.items()
            if can_hit_or_miss(roll)
        ]
        leave = Button(
            "dice.roll", _("Roll it"), self._leave_unforced, icon="dice-d10", hotkey="ctrl+r"
        )
        return dialog(
            title,
            self._so_far(),
            Text(equation(pool.dice), style=theme.CAPTION),
            Text(_what_counts(roll, queue.state.rules[DiceRules])),
            self._faces_row(),
            self._successes_row(roll),
            self._bonus_row(roll),
            Flow(*outcome_buttons, leave),
            buttons=[
                Button("dice.cancel", in_context("dialog", "Cancel"), self.back, hotkey="escape")
            ],
            width=520,
        )

    def _so_far(self) -> Child:
        """What is being rolled for, and how the rolls before this one went."""
        state, command = self._queue.state, self._queue.command
        action = attack_of(state.pending) if state.pending else command
        lines = []
        if isinstance(action, Action):
            who = fighter_name(state, action.by or state.order.active or "")
            whom = f" → {fighter_name(state, action.target_id)}" if action.target_id else ""
            lines.append(Text(f"{who}{whom}: {command_name(action, state)}", style=theme.STRONG))
        for roll in self._queue.earlier[-_EARLIER_SHOWN:]:
            text = _(
                "{roll} of {fighter}: {n:success|successes}",
                roll=roll_name(roll.pool.name),
                fighter=fighter_name(state, roll.pool.by),
                n=roll.successes,
            )
            lines.append(Text(text, style=theme.SMALL))
        return bool(lines) and Panel(*lines, fill=theme.WELL, gap=0, padding=theme.M)

    def _bonus_row(self, roll: Roll) -> Child:
        """A stunt is often described only as the dice are picked up."""
        queue, command = self._queue, self._queue.command
        repeated = any(each.pool.name == roll.pool.name for each in queue.earlier)
        if repeated or not isinstance(command, Action | React):
            return None
        keys = [roll.pool.name, *(["defence"] if roll.pool.name == "attack" and roll.bar else [])]
        fields = bonus_fields(command.bonus or Bonus(), keys, queue.set_bonus, "dice.bonus")
        return Column(Text(_("Bonus dice"), style=theme.LABEL), fields, gap=theme.S)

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
        assert self._queue.roll
        typed = parse_roll(self._faces, self._queue.roll)
        if isinstance(typed, Message):
            self._error = typed
        else:
            self._force(typed)

    def _force(self, forced: Forced) -> None:
        self._queue.force(forced)
        self._next()

    def _leave_unforced(self) -> None:
        self._queue.leave()
        self._next()

    def _next(self) -> None:
        self._faces, self._successes, self._error = "", 0, None
        self.focus("dice.faces")
        if self._queue.roll is None:
            self.close()
            self._on_done(self._queue.commands)


def ask_for_dice(
    window: ScreenHost, queue: RollQueue, on_done: OnCommands, on_cancel: Callback = lambda: None
) -> None:
    """With nothing to ask for, it is done at once."""
    if queue.roll:
        window.push(DiceDialog(queue, on_done, on_cancel))
    else:
        on_done(queue.commands)


def _what_counts(roll: Roll, rules: DiceRules) -> str:
    counts = (
        _(
            "{success} or more is a success, and {double} counts twice.",
            success=rules.success,
            double=rules.double,
        )
        if roll.pool.doubles and rules.double <= FACES[-1]
        else _("{success} or more is a success, and nothing counts twice.", success=rules.success)
    )
    needs = _("It needs {n:success|successes}.", n=roll.bar.needed) if roll.bar else ""
    return f"{needs} {counts}".strip()
