"""The dialog that lists every action with its rule."""

from functools import partial

from game.battle.commands.action import ActionSpec
from game.text import names
from game.text.say import _, say
from game.ui.board.picker import Picker
from game.ui.kit import (
    Button,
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
    cost_of,
    dash_note,
    listed_actions,
    readiness,
    text_color,
)
from game.ui.panels.explain import warning


class ActionListScreen(Screen):
    overlay = True

    def __init__(self, picker: Picker) -> None:
        self.picker = picker

    def view(self) -> Widget:
        rows: list[Widget] = []
        for group in GROUPS:
            rows.append(Text(names.group_name(group), style=theme.LABEL))
            rows += (
                self._row(action)
                for action in listed_actions(self.picker)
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
                Text(
                    names.action_name(action.id),
                    style=theme.STRONG,
                    color=text_color(ready),
                    grow=1,
                ),
                Text(cost_of(self.picker, action), style=theme.CAPTION),
                KeyCap(action.listing.hotkey),
            ),
            Text(names.action_rule(action.id, self.picker.owner.state.rules), style=theme.CAPTION),
            warning(refusal) if refusal else dash_note(ready),
            gap=theme.XS,
            grow=1,
        )
        return Button(
            f"action.{action.id}",
            Row(Icon(action.listing.icon, 26, text_color(ready)), words, gap=12),
            partial(self._choose, action),
            hotkey=action.listing.hotkey,
            badge=False,
            disabled=refusal,
        )

    def _choose(self, action: ActionSpec) -> None:
        self.close()
        self.picker.select_action(action)
