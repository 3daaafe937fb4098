"""Bonus dice on one roll, for a stunt or the like: the plus and minus under a preview."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.actions.react import CLASHES
from game.battle.lookahead.forecast import Forecast
from game.rules.blows import ATTACK_KINDS
from game.rules.bonus import MOST_BONUS, Bonus
from game.rules.dice import DEFENCELESS, Pool
from game.text import names
from game.text.say import _, number
from game.ui.board import BOARD
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Column,
    Flow,
    NumberField,
    Row,
    Screen,
    Text,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import note
from game.ui.screens.editing.editor import NO_BONUS, Editor


class BonusPanel:
    def __init__(self, editor: Editor) -> None:
        self.editor, self._open = editor, False

    def widget(self, compact: bool) -> Child:
        """Where there is no room for the fields, they are in a dialog."""
        editor = self.editor
        rolls = _rolls_in_preview(editor)
        given = [roll for roll in Bonus.__struct_fields__ if getattr(editor.bonus, roll)]
        if not (rolls or given):
            return None
        rolls = list(dict.fromkeys(rolls + given))
        shown, window = self._open and not compact, editor.app.window

        def back() -> None:
            """So that the next Enter plays the action."""
            editor.board.keyboard_cursor = False
            window.top.focus(BOARD)

        def unfold() -> None:
            self._open = not shown
            window.top.focus(f"bonus.{rolls[0]}", BOARD)

        toggle = Button(
            "bonus",
            Text(
                _terms(editor.bonus) or _("Bonus dice"),
                style=theme.SMALL,
                color=theme.GOLD if given else None,
                lines=1,
            ),
            partial(editor.app.window.push, _BonusDialog(editor, rolls)) if compact else unfold,
            hotkey="ctrl+b",
            badge=not compact,
            icon="plus-minus-variant",
            variant="quiet",
            selected=shown,
            padding=(6, 2),
            tooltip=_about(),
            grow=1,
        )
        clear = bool(given) and Button(
            "bonus.clear",
            on_press=partial(setattr, editor, "bonus", NO_BONUS),
            icon="close",
            variant="quiet",
            padding=(3, 0),
            height=24,
            tooltip=_("No bonus"),
        )
        return Column(
            Row(toggle, clear, gap=0), shown and _fields(editor, rolls, back), gap=theme.XS
        )


def bonus_reminder(bonus: Bonus) -> Child:
    """For the lab's tabs whose odds leave it out."""
    terms = _terms(bonus)
    return bool(terms) and warning(_("The bonus ({terms}) counts only under Odds.", terms=terms))


def _terms(bonus: Bonus) -> str:
    given = ((roll, getattr(bonus, roll)) for roll in Bonus.__struct_fields__)
    return ", ".join(f"{_name(roll)} {number(dice, '+')}" for roll, dice in given if dice)


class _BonusDialog(Screen):
    overlay = True

    def __init__(self, editor: Editor, rolls: list[str]) -> None:
        self.editor, self.rolls = editor, rolls
        self.first_focus = f"bonus.{rolls[0]}"

    def view(self) -> Widget:
        close = Button("bonus.close", _("Close"), self.close, hotkey="escape")
        return dialog(
            _("Bonus dice"),
            note(_about()),
            _fields(self.editor, self.rolls, self.close),
            buttons=[close],
        )


def _about() -> str:
    return _(
        "For a stunt or the like. It counts for the next action that is previewed here and played."
    )


def _fields(editor: Editor, rolls: list[str], on_enter: Callback) -> Widget:
    return bonus_fields(editor.bonus, rolls, partial(setattr, editor, "bonus"), on_enter)


def bonus_fields(
    bonus: Bonus,
    rolls: list[str],
    on_change: Callable[[Bonus], object],
    on_enter: Callback,
    id: str = "bonus",
) -> Widget:
    def change(roll: str, value: int) -> None:
        on_change(replace(bonus, **{roll: value}))

    def field(roll: str) -> Widget:
        value = NumberField(
            f"{id}.{roll}",
            getattr(bonus, roll),
            -MOST_BONUS,
            MOST_BONUS,
            partial(change, roll),
            on_enter=on_enter,
        )
        return Column(note(_name(roll)), value, gap=0)

    return Flow(*map(field, rolls), gap=theme.S)


def _name(roll: str) -> str:
    return _("Defence") if roll == "defence" else names.roll_name(roll)


def _rolls_in_preview(editor: Editor) -> list[str]:
    """An answer to an attack has only the target's own stunts: the attacker has had its say."""
    if pending := editor.state.pending:
        return ["defence", *(["clash"] if CLASHES.keys() & pending.offers else [])]
    plan = editor.picker.plan() if editor.picker.has_selection else None
    return list(_rolls(plan.forecast)) if plan and plan.forecast else []


def _rolls(forecast: Forecast) -> Iterator[str]:
    """The keys of a `Bonus` that would change this forecast."""
    if exchange := forecast.exchange:
        blow = exchange.blow
        yield from ["attack"] if blow.attack is not None else []
        yield from ["damage"] if blow.harm in ATTACK_KINDS else []
        yield from ["defence"] if blow.bar != DEFENCELESS else []
        yield from ["gambit", "control"] if blow.gambit else []
    elif contest := forecast.contest:
        pools = (each for each in (contest.pool, contest.opposition) if isinstance(each, Pool))
        yield from (pool.name for pool in pools if pool.name in Bonus.__struct_fields__)
