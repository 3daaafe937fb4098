"""The bar under the board: what can be done now. The rest is in the list of actions."""

from collections.abc import Callable, Sequence
from functools import partial

from game.battle.actions.dash import Dash
from game.battle.commands.action import ActionSpec
from game.text import names
from game.text.citations import action_citation
from game.text.say import _, say
from game.ui.board.drawing.appearance import action_icon
from game.ui.board.picking.picker import Picker
from game.ui.kit import (
    Button,
    Child,
    Column,
    Icon,
    KeyCap,
    Prerendered,
    Row,
    Screen,
    Spacer,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.kit.keys import key_label
from game.ui.kit.widget import PixelSize, UiContext
from game.ui.panels.action_info import (
    action_keys,
    cost_of,
    dash_note,
    is_technique,
    listed_actions,
    readiness,
    text_color,
)
from game.ui.panels.action_list import ActionListScreen
from game.ui.panels.explain import ShowRule, rule_link
from game.ui.panels.technique_text import uses_left

# What nearly every turn offers is packed against the two ends, so that it keeps its place while
# techniques and the actions of the moment come and go between them.
_LEFT = ("attack", "grapple", "feint", "disarm", "trip", "sunder", "hold", "shove")
_RIGHT = ("wait", "flurry", "sprint", "guard")

_NAME = theme.Style("regular", 13)
_TILE_WIDTH, _TILE_HEIGHT, _GAP = 60, 58, 2
_MAX_TECHNIQUES_AS_TILES = 3
_MAX_NAME = 110
"""In units. A longer name is cut short, and whole in the tooltip."""


def bar_height(screen: Screen) -> float:
    return theme.CONTROL_HEIGHT if screen.viewport.compact else _TILE_HEIGHT


def action_hotkeys(picker: Picker) -> dict[str, Callable[[], object]]:
    """The key of an action that is not on the bar previews it, or says why it cannot be taken."""
    keys = action_keys(picker.planner.actions)
    return {
        keys[action]: partial(picker.select_action, action)
        for action in listed_actions(picker)
        if action in keys
    }


def action_bar(
    picker: Picker, width: float, show_rule: ShowRule, screen: Screen, origins: bool = True
) -> Widget:
    """`width` is that of the whole bar, in units; `origins` as for `rule_link`."""
    playing = (picker.planner, picker.target_id, picker.action) if picker.enabled else None
    build = partial(_ActionBar, picker, show_rule, screen, origins)
    return Prerendered(("actions", width, playing), build, grow=1)


def _place(action: ActionSpec) -> tuple[int, int]:
    if action.id in _LEFT:
        return 0, _LEFT.index(action.id)
    if action.id in _RIGHT:
        return 3, _RIGHT.index(action.id)
    return (1 if is_technique(action) else 2), 0


def _claim_to_room(action: ActionSpec) -> int:
    """The lowest stay on a bar that is too short for all."""
    if action.id == _LEFT[0] or action.listing.group == "grapple":
        return 0
    if is_technique(action):
        return 1
    return 3 if action.listing.group == "other" or action.id in _RIGHT else 2


class _ActionBar(Widget):
    """A row of tiles; with many techniques, two rows of chips; with large text, one."""

    def __init__(self, picker: Picker, show_rule: ShowRule, screen: Screen, origins: bool) -> None:
        self._picker, self._show_rule, self._origins = picker, show_rule, origins
        self._screen, self._height = screen, bar_height(screen)
        planner, compact = picker.planner, screen.viewport.compact
        self._keys = action_keys(planner.actions)
        crowded = sum(map(is_technique, planner.actions)) > _MAX_TECHNIQUES_AS_TILES
        self._tiles = not (compact or crowded)
        self._rows = 2 if crowded and not compact else 1
        # A technique keeps its place while it rests, and says why it cannot be used.
        kept = (
            each
            for each in planner.actions
            if each.technique and not (crowded or planner.state.pending)
        )
        useful = dict.fromkeys([*kept, *planner.useful_actions]) if picker.enabled else {}
        shown = (each for each in useful if each.command is not Dash and picker.offers(each))
        self._buttons = {action: self._button(action) for action in sorted(shown, key=_place)}

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return self._list_button(len(self._buttons)).size(ui, limit)[0], ui.px(self._height)

    def arrange(self, ui: UiContext) -> None:
        kept = sorted(self._buttons, key=_claim_to_room)
        while True:
            list_button = self._list_button(len(self._buttons) - len(kept))
            room = self.rect.w - list_button.size(ui, self.rect.w)[0] - ui.px(theme.S)
            lines = self._lines(ui, [each for each in self._buttons if each in kept], room)
            if len(lines) <= self._rows:
                break
            kept.pop()
        rows = Column(*map(self._row, lines), gap=_GAP, justify="center", grow=1)
        ui.place(Row(rows, list_button, gap=theme.S, align="stretch"), self.rect, self)

    def _lines(
        self, ui: UiContext, actions: Sequence[ActionSpec], room: int
    ) -> list[list[ActionSpec]]:
        lines: list[list[ActionSpec]] = []
        left = 0
        for action in actions:
            width = self._buttons[action].size(ui, self.rect.w)[0] + ui.px(_GAP)
            if width > room:
                return [[]] * (self._rows + 1)
            if width > left:
                lines.append([])
                left = room
            lines[-1].append(action)
            left -= width
        return lines

    def _row(self, actions: Sequence[ActionSpec]) -> Widget:
        left = (self._buttons[each] for each in actions if each.id not in _RIGHT)
        right = (self._buttons[each] for each in actions if each.id in _RIGHT)
        return Row(*left, Spacer(), *right, gap=_GAP)

    def _list_button(self, left_out: int) -> Widget:
        label = _("{count} more", count=left_out) if left_out else _("All actions")
        icon = Icon("dots-horizontal", 22 if self._tiles else 18)
        name = Text(label, style=_NAME, align="center")
        tall = self._height == _TILE_HEIGHT
        return Button(
            "actions",
            _tile(name, icon, KeyCap("0")) if tall else Row(icon, name, gap=_GAP),
            lambda: self._screen.window.push(ActionListScreen(self._picker)),
            hotkey="0",
            badge=False,
            variant="quiet",
            padding=(5, 3),
            tooltip=_("Every action, with its rule"),
        )

    def _button(self, action: ActionSpec) -> Widget:
        """It is grey if the chosen target rules it out. The selected one needs no tooltip."""
        picker, key = self._picker, self._keys.get(action)
        ready, selected = readiness(picker, action), picker.action == action
        color, name = text_color(ready), names.action_name(action.id, picker.owner.state.repertoire)
        runner = ready.when == "after_a_dash" and Icon("run", 13, theme.LINK)
        lit = theme.GOLD if ready.when == "now" else color
        lit = theme.TECHNIQUE if action.technique and ready.when != "never" else lit
        label = Text(name, style=_NAME, color=color, align="center", lines=1, max_width=_MAX_NAME)
        icon, cap = Icon(action_icon(action), 22 if self._tiles else 18, lit), _key_text(key, color)
        counter = self._counter(action)
        face = (
            _tile(label, runner, icon, cap, counter)
            if self._tiles
            else Row(icon, label, cap, counter, gap=3)
        )
        return Button(
            f"action.{action.id}",
            face,
            partial(picker.select_action, action),
            # The bar may lag by a few frames, so these keys fall to `action_hotkeys`.
            hotkey=None if action.technique or ready.when == "never" else key,
            badge=False,
            selected=selected,
            disabled=say(ready.refusal) if ready.refusal and ready.when == "never" else None,
            padding=(4, 3),
            tooltip=None if selected else partial(self._tooltip, action),
            min_width=_TILE_WIDTH,
            height=(self._height + _GAP) / self._rows - _GAP,
        )

    def _counter(self, action: ActionSpec) -> Child:
        """The turns that a technique still rests, or else the uses that it has left."""
        planner, technique = self._picker.planner, action.technique
        if not (technique and planner.active):
            return None
        user = planner.state[planner.active]
        rest, left = user.usage.of(technique.id).rest, uses_left(technique, user)
        if rest and left != 0:
            turns = str(min(rest, technique.cooldown))
            return Text(" ", Span(icon="timer-sand"), turns, style=theme.LABEL, color=theme.WARNING)
        return left is not None and Text(f"×{left}", style=theme.LABEL, color=theme.LINK)

    def _tooltip(self, action: ActionSpec) -> Widget:
        picker = self._picker
        return Column(
            Text(names.action_name(action.id, picker.owner.state.repertoire), style=theme.STRONG),
            Text(cost_of(picker, action), style=theme.CAPTION),
            Text(names.action_rule(action.id, picker.owner.state), style=theme.SMALL),
            rule_link(action_citation(action.id), self._show_rule, self._origins),
            dash_note(readiness(picker, action)),
            gap=theme.XS,
        )


def _tile(name: Widget, *above: Child) -> Widget:
    return Column(
        Row(*above, gap=theme.XS, justify="center"),
        name,
        gap=theme.XS,
        justify="center",
        align="center",
    )


def _key_text(key: str | None, color: theme.Color) -> Child:
    if key is None:
        return None
    held, _plus, base = key.rpartition("+")
    shift = [Span(icon="apple-keyboard-shift")] if held else []
    return Text(
        *shift, key_label(base), style=theme.LABEL, color=theme.mix(color, theme.PANEL, 0.3)
    )
