"""The bars above and below the lab's board."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.battle.actions.end import End
from game.text.say import _, say, translate_name
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Dropdown,
    Row,
    Screen,
    Text,
    Viewport,
    Widget,
    theme,
)
from game.ui.panels.actions import action_bar
from game.ui.panels.track import track
from game.ui.screens.lab.dice_dialog import mode_names, mode_tips
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.dialogs.save import KeepScenario

_BESIDE_THE_TRACK, _BESIDE_THE_ACTIONS, _WIDEST_ACTIONS = 700, 250, 1200
"""In units. The minor actions stay in their list, to leave room for the dice."""


class Ways(NamedTuple):
    """What the top bar asks of the screen."""

    leave: Callback
    open: Callback
    export: Callback
    inspect: Callable[[str], object]


def top_bar(bench: LabModel, room: Viewport, ways: Ways, gap: float) -> Widget:
    session, wide = bench.session, not room.compact
    button = partial(Button, badge=False)
    title = Text(
        translate_name(session.info.title) + " •" * session.unsaved,
        style=theme.HEADING,
        color=theme.GOLD,
        lines=1,
        grow=0 if wide else 1,
        max_width=260 if wide else None,
        tooltip=translate_name(session.source.about) or None,
    )
    starts = _("A ready scene, a blank board, or any map, scenario or save")
    picture = _("Export the board as a PNG")
    return Row(
        button(
            "back", "", ways.leave, icon="arrow-left", variant="quiet", tooltip=_("Leave the lab")
        ),
        title,
        button(
            "open",
            _("Scenes") if wide else "",
            ways.open,
            icon="view-grid-outline",
            hotkey="ctrl+o",
            tooltip=starts,
        ),
        wide and track(bench.board.state, room.width - _BESIDE_THE_TRACK, ways.inspect),
        button(
            "undo",
            "",
            bench.undo,
            icon="undo",
            hotkey="ctrl+z",
            disabled=None if session.history else _("Nothing to undo"),
            tooltip=_("Undo, even across dice"),
        ),
        button(
            "redo",
            "",
            bench.redo,
            icon="redo",
            hotkey="ctrl+y",
            disabled=None if session.undone else _("Nothing to redo"),
            tooltip=_("Redo"),
        ),
        button("export", "", ways.export, icon="image-outline", hotkey="ctrl+e", tooltip=picture),
        button(
            "save",
            _("Save") if wide else "",
            lambda: bench.app.window.push(KeepScenario(bench)),
            icon="content-save-outline",
            hotkey="ctrl+s",
            tooltip=_("Save as a scenario"),
        ),
        gap=gap,
        min_height=40 if wide else None,
    )


def bottom_bar(bench: LabModel, screen: Screen, first: Child, gap: float) -> Widget:
    width = min(screen.viewport.width - _BESIDE_THE_ACTIONS, _WIDEST_ACTIONS)
    refusal = bench.session.battle.check(End())
    return Row(
        first,
        action_bar(bench.picker, width, bench.app.show_rule, screen),
        Dropdown(
            "dice",
            mode_names(),
            bench.dice,
            partial(setattr, bench, "dice"),
            tips=mode_tips(),
            tooltip=_("How the dice fall"),
            max_width=200,
        ),
        Button(
            "end",
            _("End turn"),
            partial(bench.picker.play, [End()]),
            hotkey=End.listing.hotkey,
            disabled=say(refusal) if refusal else None,
        ),
        gap=gap,
    )
