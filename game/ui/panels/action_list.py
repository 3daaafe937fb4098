"""The dialog that lists every action with its rule, and why those that cannot be taken cannot."""

from collections.abc import Iterator
from functools import partial

from game.battle.commands.action import ActionSpec
from game.text import names
from game.text.say import _, say
from game.ui.board.drawing.appearance import action_icon
from game.ui.board.picking.picker import Picker
from game.ui.kit import (
    Button,
    CardGrid,
    Column,
    Icon,
    KeyCap,
    Row,
    Screen,
    Text,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.action_info import (
    GROUPS,
    action_keys,
    cost_of,
    dash_note,
    is_technique,
    listed_actions,
    readiness,
    text_color,
)
from game.ui.panels.explain import warning


class ActionListScreen(Screen):
    overlay = True

    def __init__(self, picker: Picker) -> None:
        self.picker = picker
        self._keys = action_keys(picker.planner.actions)

    def view(self) -> Widget:
        close = Button("actions.close", _("Close"), self.close, hotkey="escape")
        return dialog(_("Actions"), *self._sections(), buttons=[close], width=1180)

    def clicked_outside(self) -> None:
        self.close()

    def _sections(self) -> Iterator[Widget]:
        titles = _("Techniques"), *map(names.group_name, GROUPS)
        sections: dict[str, list[Widget]] = {title: [] for title in titles}
        for action in listed_actions(self.picker):
            title = titles[0] if is_technique(action) else names.group_name(action.listing.group)
            sections[title].append(self._card(action))
        for title, cards in sections.items():
            if cards:
                yield Text(title, style=theme.LABEL)
                yield CardGrid(*cards, cell_width=350, gap=6)

    def _card(self, action: ActionSpec) -> Widget:
        ready, key = readiness(self.picker, action), self._keys.get(action)
        refusal = say(ready.refusal) if ready.refusal and ready.when == "never" else None
        color = text_color(ready)
        heading = Row(
            Icon(action_icon(action), 20, color if refusal else theme.GOLD),
            Text(
                names.action_name(action.id, self.picker.owner.state.repertoire),
                style=theme.STRONG,
                color=color,
                grow=1,
            ),
            Text(cost_of(self.picker, action), style=theme.CAPTION),
            KeyCap(key) if key else None,
        )
        rule = names.action_rule(action.id, self.picker.owner.state)
        return Button(
            f"action.{action.id}",
            Column(
                heading,
                Text(rule, style=theme.CAPTION),
                warning(refusal) if refusal else dash_note(ready),
                gap=theme.XS,
            ),
            partial(self._choose, action),
            hotkey=key,
            badge=False,
            disabled=refusal,
        )

    def _choose(self, action: ActionSpec) -> None:
        self.close()
        self.picker.select_action(action)
