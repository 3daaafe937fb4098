"""The current turn: what is left of it, what it must still do, and what others may do meanwhile."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from game.battle.actions import actions_of
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.commands.action import Action, mains_left
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.message import message
from game.text import names
from game.text.say import _, say
from game.ui.board.picking.picker import Picker
from game.ui.board.picking.planner import Planner
from game.ui.kit import (
    Button,
    Child,
    Column,
    ConfirmDialog,
    Flow,
    Screen,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.explain import ShowRule, sum_tooltip, warning
from game.ui.panels.fighter_widgets import fighter_card


def turn_card(planner: Planner, shown: BattleState, show_rule: ShowRule) -> Iterator[Child]:
    """The active fighter, with its metres and actions. Its card is of the state `shown`."""
    if planner.active is None:
        return
    fighter, sheet = planner.state[planner.active], planner.sheet(planner.active)
    yield fighter_card(shown, shown[planner.active], sheet, show_rule)
    moved = fighter.stride.metres
    left = _("{metres} m left", metres=sheet.metres_left)
    metres = f"{_('moved {metres} m', metres=moved)} · {left}" if moved else left

    def move_tooltip() -> Widget:
        rule = Text(names.action_rule("dash", planner.state), style=theme.SMALL)
        pips = Text(_("A square with a pip leaves a further dash."), style=theme.CAPTION)
        return Column(sum_tooltip(_("Move"), sheet.move, show_rule), rule, pips)

    yield Flow(
        Text(Span(metres, icon="run"), style=theme.Style("bold", 14), tooltip=move_tooltip),
        _token(_("Main"), _mains_left(planner) > 0),
        _token(_("Extra"), not fighter.turn.extra),
        gap=theme.M,
        id="turn",
    )
    refusal = planner.battle.check(End())
    yield warning(say(refusal), "alert") if refusal and not planner.state.pending else None


def _mains_left(planner: Planner) -> int:
    with planner.battle.opened() as world:
        return mains_left(world[planner.active or ""])


def _token(name: str, unspent: bool) -> Widget:
    icon, color = ("circle", theme.GOLD) if unspent else ("circle-off-outline", theme.DISABLED)
    tooltip = _("Still to be spent") if unspent else _("Spent")
    text = Span(f" {name}", None if unspent else theme.DISABLED)
    return Text(Span(icon=icon, color=color), text, style=theme.SMALL, tooltip=tooltip)


def end_turn_button(picker: Picker, screen: Screen) -> Widget:
    """It asks first if the Main action could still strike an enemy."""
    planner = picker.planner
    refusal = planner.battle.check(End()) if picker.enabled else message("picker.not_yours")

    def end() -> None:
        picker.skip_playback()
        finish = partial(picker.play, [End()])
        if not planner.is_ready(PlainAttack.built_in):
            finish()
            return
        text = _("Your Main action is unspent, and an enemy is in reach.")
        screen.window.push(ConfirmDialog(_("End the turn?"), text, _("End turn"), finish))

    spent = not refusal and _mains_left(planner) <= 0
    return Button(
        "end",
        _("End turn"),
        end,
        hotkey=End.listing.hotkey,
        variant="primary" if spent and not picker.has_selection else "normal",
        disabled=say(refusal) if refusal else None,
        padding=(8, 3),
    )


def out_of_turn(
    planner: Planner, fighters: Collection[str], play: Callable[[Sequence[Command]], object]
) -> Iterator[Widget]:
    """A button for whatever these fighters may do during another's turn."""
    state = planner.state
    with planner.battle.opened() as world:
        commands: list[Action] = [
            action.aimed(by=fighter.id)
            for fighter in world.standing()
            if fighter.id in fighters and fighter.id != planner.active and fighter.statuses
            for action in actions_of(world, fighter)
            if action.command.out_of_turn(fighter)
        ]
    for command in commands:
        if planner.battle.check(command) is None:
            who = names.fighter_name(state, command.by or "")
            title = _(
                "{fighter}, out of turn: {action}",
                fighter=who,
                action=names.action_name(command.action_id, state.repertoire),
            )
            yield Button(
                f"interrupt.{command.action_id}.{command.by}",
                Column(
                    Text(title, style=theme.Style("bold", 14)),
                    Text(names.action_rule(command.action_id, state), style=theme.CAPTION),
                    gap=0,
                ),
                partial(play, [command]),
                icon=command.listing.icon,
            )
