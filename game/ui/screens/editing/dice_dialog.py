"""The names of the dice modes, and the dialog in which rolls are typed in."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.battle.actions.react import React, attack_of
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.setup import Opening
from game.model.message import Message
from game.model.sections import DiceRules
from game.play.lab.dice import (
    DiceMode,
    RollQueue,
    can_hit_or_miss,
    most_successes,
    parse_roll,
    successes_in,
)
from game.play.match.match import Match
from game.rules.bonus import Bonus
from game.rules.dice import FACES, Forced, Roll
from game.text.chat import escaped
from game.text.names import command_name, fighter_name, roll_name
from game.text.say import _, in_context, say
from game.text.terms import equation
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Column,
    Flow,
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
from game.ui.panels.explain import warning
from game.ui.screens.editing.bonus import bonus_fields

OnCommands = Callable[[Sequence[Command]], object]
_EARLIER_SHOWN = 4
_ENTRY = "dice.faces"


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


class DiceDialog(Screen):
    """Asks for each roll of the queue in turn, beside the board. `on_done` gets its commands."""

    overlay = True
    dims = False
    first_focus = _ENTRY

    def __init__(
        self, queue: RollQueue, on_done: OnCommands, on_cancel: Callback = lambda: None
    ) -> None:
        self._queue, self._on_done, self._on_cancel = queue, on_done, on_cancel
        self._text, self._submitted = "", False

    def back(self) -> None:
        self.close()
        self._on_cancel()

    @property
    def _roll(self) -> Roll:
        assert self._queue.roll
        return self._queue.roll

    def view(self) -> Widget:
        roll, state = self._roll, self._queue.state
        labels: dict[Forced, str] = {"hit": _("Make it succeed"), "miss": _("Make it fail")}
        outcome_buttons = [
            Button(f"dice.{outcome}", label, partial(self._force, outcome))
            for outcome, label in labels.items()
            if can_hit_or_miss(roll)
        ]
        copy = Button(
            "dice.copy",
            "",
            self._copy_request,
            icon="share-variant-outline",
            hotkey="ctrl+p",
            badge=False,
            tooltip=_("Copy the call for this roll, for a chat"),
        )
        return dialog(
            self._title(),
            self._so_far(),
            Text(equation(roll.pool.dice), style=theme.CAPTION),
            Text(_what_counts(roll, state.rules[DiceRules]), style=theme.SMALL),
            self._entry(),
            self._bonus_row(),
            Flow(*outcome_buttons, gap=theme.S),
            buttons=[
                copy,
                Button("dice.roll", _("Roll it"), self._leave, icon="dice-d10", hotkey="ctrl+r"),
                Button("dice.cancel", in_context("dialog", "Cancel"), self.back, hotkey="escape"),
            ],
            width=400,
            x="end",
        )

    def _title(self) -> str:
        pool = self._roll.pool
        return _(
            "{roll}: {fighter} rolls {dice:die|dice}",
            roll=roll_name(pool.name),
            fighter=fighter_name(self._queue.state, pool.by),
            dice=pool.dice.total,
        )

    def _occasion(self) -> list[str]:
        """What is being rolled for, and how the rolls before this one went."""
        queue, state, lines = self._queue, self._queue.state, []
        action = attack_of(state.pending) if state.pending else queue.command
        if isinstance(action, Action):
            who = fighter_name(state, action.by or state.order.active or "")
            target = queue.affected or action.target_id
            whom = f" → {fighter_name(state, target)}" if target else ""
            lines.append(f"{who}{whom}: {command_name(action, state)}")
        for roll in queue.earlier[-_EARLIER_SHOWN:]:
            name, by = roll_name(roll.pool.name), fighter_name(state, roll.pool.by)
            lines.append(
                _(
                    "{roll} of {fighter}: {n:success|successes}",
                    roll=name,
                    fighter=by,
                    n=roll.successes,
                )
            )
        return lines

    def _so_far(self) -> Child:
        lines = [Text(line, style=theme.SMALL) for line in self._occasion()]
        return bool(lines) and Panel(*lines, fill=theme.WELL, gap=0, padding=theme.M)

    def _copy_request(self) -> None:
        counts = _what_counts(self._roll, self._queue.state.rules[DiceRules])
        lines = *self._occasion(), f"{self._title()}. {counts}"
        pygame.scrap.put_text("\n".join(map(escaped, lines)))
        self.window.toast(_("Copied. Paste it in your chat."), "good")

    def _bonus_row(self) -> Child:
        """A stunt is often described only as the dice are picked up."""
        queue, command, roll = self._queue, self._queue.command, self._roll
        repeated = any(each.pool.name == roll.pool.name for each in queue.earlier)
        if repeated or not isinstance(command, Action | React):
            return None
        keys = [roll.pool.name, *(["defence"] if roll.pool.name == "attack" and roll.bar else [])]
        back = partial(self.focus, _ENTRY)
        fields = bonus_fields(command.bonus or Bonus(), keys, queue.set_bonus, back, "dice.bonus")
        return Column(Text(_("Bonus dice"), style=theme.LABEL), fields, gap=theme.S)

    def _entry(self) -> Widget:
        """The buttons count successes, for those who have no keyboard at hand."""
        typed = parse_roll(self._text, self._roll)
        field = TextField(
            _ENTRY,
            self._text,
            self._set_text,
            placeholder="10 7 3 …",
            on_submit=lambda _text: self._use(),
            max_length=1000,
            grow=1,
        )
        less, more = (
            Button(f"dice.{id}", "", partial(self._count, by), icon=icon, tooltip=tip)
            for id, by, icon, tip in (
                ("less", -1, "minus", _("One success fewer")),
                ("more", 1, "plus", _("One success more")),
            )
        )
        use = Button("dice.use", _("Use"), self._use, variant="primary")
        if not isinstance(typed, Message):
            total = _("{n:success|successes}", n=self._successes(typed))
            status: Widget = Text(total, style=theme.SMALL, color=theme.GOLD)
        elif self._submitted:
            status = warning(say(typed))
        else:
            status = Text(say(typed) if self._text else " ", style=theme.CAPTION)
        return Column(
            Text(_("The faces on your table, or one number for the successes"), style=theme.LABEL),
            Row(field, less, more, use, gap=theme.XS),
            status,
            gap=theme.S,
        )

    def _successes(self, typed: Forced) -> int:
        return successes_in(typed, self._roll, self._queue.state.rules[DiceRules])

    def _set_text(self, text: str) -> None:
        self._text, self._submitted = text, False

    def _count(self, by: int) -> None:
        typed = parse_roll(self._text, self._roll)
        now = 0 if isinstance(typed, Message) else self._successes(typed)
        self._set_text(str(max(0, min(now + by, most_successes(self._roll)))))

    def _use(self) -> None:
        self._submitted = True
        if not isinstance(typed := parse_roll(self._text, self._roll), Message):
            self._force(typed)

    def _force(self, forced: Forced) -> None:
        self._queue.force(forced)
        self._next()

    def _leave(self) -> None:
        self._queue.leave()
        self._next()

    def _next(self) -> None:
        self._set_text("")
        if self._queue.roll:
            self.focus(_ENTRY)
        else:
            self.close()
            self._on_done(self._queue.commands)


def ask_for_join_battle(window: ScreenHost, match: Match, then: Callback) -> None:
    """A battle that has only just been made gets its Join Battle again, if any of it is typed."""
    opening = match.history[0].command if len(match.history) == 1 else None
    if match.file or not (match.typed_for and isinstance(opening, Opening)):
        then()
        return

    def begin(commands: Sequence[Command]) -> None:
        match.rewind(0)
        match.play_together(commands)
        then()

    ask_for_dice(window, RollQueue(match.state_at(0), [opening], match.typed_for), begin)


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
    if roll.pool.name in ("resist", "clash"):
        needs = _("It is an opposed roll: the more successes win.")
    return f"{needs} {counts}".strip()
