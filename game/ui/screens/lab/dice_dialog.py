"""Owning the dice: how they fall, and typing them in roll by roll."""

from collections.abc import Callable
from functools import partial

from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.message import Message
from game.play.lab.dice import (
    DiceMode,
    can_hit_or_miss,
    dictating,
    next_roll,
    typed_faces,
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


class TypedDice(Screen):
    """Asks for each roll of a command in turn, and hands the command on with them."""

    overlay = True
    first_focus = "dice.faces"

    def __init__(
        self, state: BattleState, command: Command, then: Callable[[Command], object]
    ) -> None:
        self._state, self._command, self._then = state, command, then
        self._left_to_seed: list[str] = []
        self._roll = next_roll(state, command, ())
        self._faces, self._successes = "", 0
        self._problem: Message | None = None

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
        fates = [
            Button(f"dice.{fate}", label, partial(self._dictate, fate))
            for fate, label in labels.items()
            if can_hit_or_miss(roll)
        ]
        return dialog(
            title,
            Text(equation(pool.dice), style=theme.CAPTION),
            Text(_("It needs {n:success|successes}.", n=roll.bar.needed)) if roll.bar else None,
            self._faces_row(),
            self._successes_row(roll),
            Flow(*fates, Button("dice.roll", _("Roll it"), self._leave_to_seed, icon="dice-d10")),
            buttons=[
                Button("dice.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape")
            ],
            width=500,
        )

    def _faces_row(self) -> Widget:
        field = TextField(
            "dice.faces",
            self._faces,
            self._type,
            placeholder="10 7 3 …",
            on_submit=lambda _text: self._use_faces(),
            max_length=1000,
            grow=1,
        )
        return Column(
            Text(_("The faces on your table"), style=theme.LABEL),
            Row(field, Button("dice.use_faces", _("Use"), self._use_faces, variant="primary")),
            warning(say(self._problem)) if self._problem else None,
            gap=theme.S,
        )

    def _successes_row(self, roll: Roll) -> Widget:
        most = roll.pool.dice.total * (2 if roll.pool.doubles else 1)
        use = Button("dice.use_successes", _("Use"), lambda: self._dictate(self._successes))
        return Column(
            Text(_("Or the number of successes"), style=theme.LABEL),
            Row(
                NumberField("dice.successes", self._successes, 0, most, self._count),
                use,
                align="start",
            ),
            gap=theme.S,
        )

    def _type(self, text: str) -> None:
        self._faces, self._problem = text, None

    def _count(self, successes: int) -> None:
        self._successes = successes

    def _use_faces(self) -> None:
        assert self._roll
        faces = typed_faces(self._faces, self._roll.pool.dice.total)
        if isinstance(faces, Message):
            self._problem = faces
        else:
            self._dictate(faces)

    def _dictate(self, forced: Forced) -> None:
        assert self._roll
        self._command = dictating(self._command, self._roll, forced)
        self._next()

    def _leave_to_seed(self) -> None:
        assert self._roll
        self._left_to_seed.append(self._roll.pool.name)
        self._next()

    def _next(self) -> None:
        self._faces, self._successes, self._problem = "", 0, None
        self._roll = next_roll(self._state, self._command, self._left_to_seed)
        if self._roll is None:
            self.close()
            self._then(self._command)
