"""The bar of actions under the board. One that cannot be played is disabled, not hidden."""

from collections.abc import Callable
from functools import partial

from game.battle.actions.dash import Dash
from game.battle.commands.action import ActionSpec
from game.text import names
from game.text.citations import action_citation
from game.text.say import _, say
from game.ui.board.picker import Picker
from game.ui.board.planner import Readiness
from game.ui.kit import (
    Button,
    Child,
    Column,
    Divider,
    Flow,
    Icon,
    Prerendered,
    Row,
    Screen,
    Text,
    Widget,
    theme,
)
from game.ui.panels.action_info import (
    cost_of,
    dash_note,
    listed_actions,
    major_actions,
    minor_actions,
    readiness,
    text_color,
)
from game.ui.panels.action_list import ActionListScreen
from game.ui.panels.explain import ShowRule, rule_link

_TILE_NAME = theme.Style("regular", 13)
_WIDE, _NARROW = 1240, 1000
"""The units that the bar needs for every action, and for the attacks and maneuvers alone."""


def action_hotkeys(picker: Picker) -> dict[str, Callable[[], object]]:
    """For when the bar has no room for an action's button."""
    return {
        action.listing.hotkey: partial(picker.select_action, action)
        for action in listed_actions(picker)
    }


def action_bar(picker: Picker, width: float, show_rule: ShowRule, screen: Screen) -> Widget:
    """`width` is that of the whole bar, in units."""

    def build() -> Widget:
        list_button = Button(
            "actions",
            _("Actions") if width < _WIDE else "",
            lambda: screen.window.push(ActionListScreen(picker)),
            icon="format-list-bulleted",
            hotkey="0",
            padding=(4, 2),
            height=None if width < _WIDE else 28,
            tooltip=_("Every action, with its rule"),
        )
        if width < _NARROW:
            return Row(list_button)
        tiles = Row(
            *(_tile_button(picker, action, show_rule) for action in major_actions(picker)),
            gap=3,
            grow=1,
        )
        if width < _WIDE:
            return Row(tiles, list_button, gap=6)
        small = [
            *(_icon_button(picker, action, show_rule) for action in minor_actions(picker)),
            list_button,
        ]
        half = (len(small) + 1) // 2
        rows = Row(*small[:half], gap=theme.XS), Row(*small[half:], gap=theme.XS)
        return Row(tiles, Divider(), Column(*rows, gap=theme.XS), gap=6)

    playing = (picker.planner, picker.target, picker.action) if picker.enabled else None
    return Prerendered(("actions", width, playing), build, grow=1)


def _button(
    picker: Picker, action: ActionSpec, show_rule: ShowRule, face: Widget, size: tuple[int, int]
) -> Button:
    """The selected one has no tooltip, which would cover the button that plays it."""
    ready, selected = readiness(picker, action), picker.enabled and picker.action == action
    return Button(
        f"action.{action.id}",
        face,
        partial(picker.select_action, action),
        hotkey=action.listing.hotkey,
        badge=False,
        selected=selected,
        disabled=say(ready.refusal) if ready.refusal and ready.when == "never" else None,
        padding=(3, 3),
        tooltip=None if selected else lambda: _tooltip(picker, action, ready, show_rule),
        grow=1,
        min_width=size[0],
        height=size[1],
    )


def _tile_button(picker: Picker, action: ActionSpec, show_rule: ShowRule) -> Widget:
    ready, listing = readiness(picker, action), action.listing
    color = text_color(ready)
    top = Row(
        ready.when == "after_a_dash" and Icon("run", 13, theme.LINK),
        Icon(listing.icon, 22, theme.GOLD if ready.when == "now" else color),
        Text(listing.hotkey.upper(), style=theme.LABEL, color=theme.mix(color, theme.PANEL, 0.3)),
        gap=theme.XS,
        justify="center",
    )
    name = Text(names.action_name(action.id), style=_TILE_NAME, color=color, align="center")
    face = Column(top, name, gap=theme.XS, justify="center")
    return _button(picker, action, show_rule, face, (54, 58))


def _icon_button(picker: Picker, action: ActionSpec, show_rule: ShowRule) -> Widget:
    face = Icon(action.listing.icon, 19, text_color(readiness(picker, action)))
    return _button(picker, action, show_rule, face, (30, 28))


def _tooltip(picker: Picker, action: ActionSpec, ready: Readiness, show_rule: ShowRule) -> Widget:
    return Column(
        Text(names.action_name(action.id), style=theme.STRONG),
        Text(cost_of(picker, action), style=theme.CAPTION),
        Text(names.action_rule(action.id, picker.owner.state.rules), style=theme.SMALL),
        rule_link(action_citation(action.id), show_rule),
        dash_note(ready),
        gap=theme.XS,
    )


def other_actions(picker: Picker, compact: bool = False) -> Child:
    """The minor actions that can be taken now, by name: the bar shows only their icons.

    With little room, just those that a grip calls for.
    """
    buttons = [
        Button(
            f"also.{action.id}",
            Text(names.action_name(action.id), style=theme.SMALL),
            partial(picker.select_action, action),
            icon=action.listing.icon,
            hotkey=action.listing.hotkey,
            padding=(6, 3),
            tooltip=names.action_rule(action.id, picker.owner.state.rules),
        )
        for action in minor_actions(picker)
        if (action.listing.group == "grapple" if compact else action.command is not Dash)
        and readiness(picker, action).when != "never"
    ]
    return Flow(*buttons, gap=theme.S) if buttons else None
