"""Every action, always listed: in the bar under the board, and in full in a list."""

from collections.abc import Callable
from functools import partial

from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.action import ActionSpec
from game.model.message import message
from game.text import names
from game.text.citations import action_citation
from game.text.say import _, say
from game.ui.board.picker import Picker
from game.ui.board.plans import Readiness
from game.ui.kit import (
    Button,
    Child,
    Column,
    Divider,
    Flow,
    Icon,
    KeyCap,
    Prerendered,
    Row,
    Screen,
    Text,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import ShowRule, rule_link, warning

_GROUPS = ("attack", "maneuver", "move", "grapple", "other")
_TILE_NAME = theme.Style("regular", 13)
_WIDE, _NARROW = 1240, 1000
"""The units that the bar needs for every action, and for the attacks and maneuvers alone."""


def _listed(picker: Picker) -> list[ActionSpec]:
    """By group."""
    actions = (action for action in picker.planner.actions if action.command is not End)
    return sorted(actions, key=lambda action: _GROUPS.index(action.listing.group))


def major_actions(picker: Picker) -> list[ActionSpec]:
    return [action for action in _listed(picker) if action.listing.group in _GROUPS[:2]]


def _minor_actions(picker: Picker) -> list[ActionSpec]:
    return [action for action in _listed(picker) if action.listing.group not in _GROUPS[:2]]


def action_hotkeys(picker: Picker) -> dict[str, Callable[[], object]]:
    """For when the bar has no room for an action's button."""
    return {action.listing.hotkey: partial(picker.arm, action) for action in _listed(picker)}


def readiness(picker: Picker, action: ActionSpec) -> Readiness:
    if not picker.enabled:
        return Readiness("never", message("picker.not_yours"))
    return picker.planner.readiness(action, picker.target)


def action_bar(picker: Picker, width: float, show_rule: ShowRule, screen: Screen) -> Widget:
    """`width` is that of the whole bar, in units."""

    def build() -> Widget:
        everything = Button(
            "actions",
            _("Actions") if width < _WIDE else "",
            lambda: screen.window.push(ActionList(picker)),
            icon="format-list-bulleted",
            hotkey="0",
            padding=(4, 2),
            height=None if width < _WIDE else 28,
            tooltip=_("Every action, with its rule"),
        )
        if width < _NARROW:
            return Row(everything)
        tiles = Row(
            *(_tile(picker, action, show_rule) for action in major_actions(picker)), gap=3, grow=1
        )
        if width < _WIDE:
            return Row(tiles, everything, gap=6)
        small = [
            *(_small(picker, action, show_rule) for action in _minor_actions(picker)),
            everything,
        ]
        half = (len(small) + 1) // 2
        rows = Row(*small[:half], gap=theme.XS), Row(*small[half:], gap=theme.XS)
        return Row(tiles, Divider(), Column(*rows, gap=theme.XS), gap=6)

    playing = (picker.planner, picker.target, picker.action) if picker.enabled else None
    return Prerendered(("actions", width, playing), build, grow=1)


def _button(
    picker: Picker, action: ActionSpec, show_rule: ShowRule, face: Widget, size: tuple[int, int]
) -> Button:
    """One that is in hand has no tooltip, which would cover the button that plays it."""
    ready, in_hand = readiness(picker, action), picker.enabled and picker.action == action
    return Button(
        f"action.{action.id}",
        face,
        partial(picker.arm, action),
        hotkey=action.listing.hotkey,
        badge=False,
        selected=in_hand,
        disabled=say(ready.refusal) if ready.refusal and ready.when == "never" else None,
        padding=(3, 3),
        tooltip=None if in_hand else lambda: _about(picker, action, ready, show_rule),
        grow=1,
        min_width=size[0],
        height=size[1],
    )


def _ink(ready: Readiness) -> theme.Color:
    return theme.DISABLED if ready.when == "never" else theme.TEXT


def _tile(picker: Picker, action: ActionSpec, show_rule: ShowRule) -> Widget:
    ready, listing = readiness(picker, action), action.listing
    ink = _ink(ready)
    top = Row(
        ready.when == "after_a_dash" and Icon("run", 13, theme.LINK),
        Icon(listing.icon, 22, theme.GOLD if ready.when == "now" else ink),
        Text(listing.hotkey.upper(), style=theme.LABEL, color=theme.mix(ink, theme.PANEL, 0.3)),
        gap=theme.XS,
        justify="center",
    )
    name = Text(names.action_name(action.id), style=_TILE_NAME, color=ink, align="center")
    face = Column(top, name, gap=theme.XS, justify="center")
    return _button(picker, action, show_rule, face, (54, 58))


def _small(picker: Picker, action: ActionSpec, show_rule: ShowRule) -> Widget:
    face = Icon(action.listing.icon, 19, _ink(readiness(picker, action)))
    return _button(picker, action, show_rule, face, (30, 28))


def cost_of(picker: Picker, action: ActionSpec) -> str:
    with picker.table.battle.opened() as world:
        active = world.order.active
        return names.cost_name(action.cost_for(world[active]) if active else action.cost)


def _about(picker: Picker, action: ActionSpec, ready: Readiness, show_rule: ShowRule) -> Widget:
    return Column(
        Text(names.action_name(action.id), style=theme.STRONG),
        Text(cost_of(picker, action), style=theme.CAPTION),
        Text(names.action_rule(action.id, picker.table.state.rules), style=theme.SMALL),
        rule_link(action_citation(action.id), show_rule),
        _after_a_dash(ready),
        gap=theme.XS,
    )


def _after_a_dash(ready: Readiness) -> Child:
    words = _("Possible after a dash, which the preview includes")
    return ready.when == "after_a_dash" and Text(words, style=theme.SMALL, color=theme.LINK)


def other_actions(picker: Picker, compact: bool = False) -> Child:
    """The minor actions that can be taken now, by name: the bar shows only their icons.

    With little room, just those that a grip calls for.
    """
    buttons = [
        Button(
            f"also.{action.id}",
            Text(names.action_name(action.id), style=theme.SMALL),
            partial(picker.arm, action),
            icon=action.listing.icon,
            hotkey=action.listing.hotkey,
            padding=(6, 3),
            tooltip=names.action_rule(action.id, picker.table.state.rules),
        )
        for action in _minor_actions(picker)
        if (action.listing.group == "grapple" if compact else action.command is not Dash)
        and readiness(picker, action).when != "never"
    ]
    return Flow(*buttons, gap=theme.S) if buttons else None


class ActionList(Screen):
    overlay = True

    def __init__(self, picker: Picker) -> None:
        self.picker = picker

    def view(self) -> Widget:
        rows: list[Widget] = []
        for group in _GROUPS:
            rows.append(Text(names.group_name(group), style=theme.LABEL))
            rows += (
                self._row(action)
                for action in _listed(self.picker)
                if action.listing.group == group
            )
        close = Button("actions.close", _("Close"), self.close, hotkey="escape")
        return dialog(_("Actions"), *rows, buttons=[close], width=620)

    def clicked_outside(self) -> None:
        self.close()

    def _row(self, action: ActionSpec) -> Widget:
        ready = readiness(self.picker, action)
        refusal = say(ready.refusal) if ready.refusal and ready.when == "never" else None
        words = Column(
            Row(
                Text(names.action_name(action.id), style=theme.STRONG, color=_ink(ready), grow=1),
                Text(cost_of(self.picker, action), style=theme.CAPTION),
                KeyCap(action.listing.hotkey),
            ),
            Text(names.action_rule(action.id, self.picker.table.state.rules), style=theme.CAPTION),
            warning(refusal) if refusal else _after_a_dash(ready),
            gap=theme.XS,
            grow=1,
        )
        return Button(
            f"action.{action.id}",
            Row(Icon(action.listing.icon, 26, _ink(ready)), words, gap=12),
            partial(self._choose, action),
            hotkey=action.listing.hotkey,
            badge=False,
            disabled=refusal,
        )

    def _choose(self, action: ActionSpec) -> None:
        self.close()
        self.picker.arm(action)
