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
from game.ui.panels.action_bar import action_bar
from game.ui.panels.initiative_track import initiative_track
from game.ui.screens.editing.dice_dialog import mode_names, mode_tips
from game.ui.screens.lab.dialogs.save_scene import save_scene
from game.ui.screens.lab.model import LabModel

_WIDTH_BESIDE_TRACK, _WIDTH_BESIDE_ACTIONS, _MAX_ACTIONS_WIDTH = 780, 250, 1200
"""In units. The minor actions stay in their list, to leave room for the dice."""


class TopBarCallbacks(NamedTuple):
    """What the top bar's buttons call on the screen."""

    leave: Callback
    open: Callback
    export: Callback
    save_as: Callback
    fight: Callback
    inspect: Callable[[str], object]


def top_bar(model: LabModel, viewport: Viewport, callbacks: TopBarCallbacks, gap: float) -> Widget:
    session, wide = model.session, not viewport.compact
    button, own_file = partial(Button, badge=False), session.own_file
    title = Text(
        translate_name(session.info.title) + " •" * session.unsaved,
        style=theme.HEADING,
        color=theme.GOLD,
        lines=1,
        grow=0 if wide else 1,
        max_width=260 if wide else None,
        tooltip=translate_name(session.source.about) or None,
    )
    open_tip = _("A ready scene, a blank board, or any map, scenario or save")
    export_tip = _("Export the board as a PNG")
    return Row(
        button(
            "back",
            "",
            callbacks.leave,
            icon="arrow-left",
            variant="quiet",
            tooltip=_("Back to the battle") if model.is_live else _("Leave the lab"),
        ),
        title,
        not model.is_live
        and button(
            "open",
            _("Scenes") if wide else "",
            callbacks.open,
            icon="view-grid-outline",
            hotkey="ctrl+o",
            tooltip=open_tip,
        ),
        wide
        and initiative_track(
            model.board.state, viewport.width - _WIDTH_BESIDE_TRACK, callbacks.inspect
        ),
        *model.undo_buttons(),
        button(
            "export",
            "",
            callbacks.export,
            icon="image-outline",
            hotkey="ctrl+e",
            tooltip=export_tip,
        ),
        button(
            "post",
            "",
            partial(model.app.routes.post, session.history, session.state, session.info),
            icon="share-variant-outline",
            hotkey="ctrl+p",
            tooltip=_("Post a turn or a round in a chat"),
        ),
        not model.is_live
        and button(
            "save",
            _("Save") if wide else "",
            partial(save_scene, model),
            icon="content-save-outline",
            hotkey="ctrl+s",
            tooltip=_("Save to {file}", file=own_file.name)
            if own_file
            else _("Save as a scenario"),
        ),
        own_file is not None
        and button(
            "save_as",
            "",
            callbacks.save_as,
            icon="content-save-edit-outline",
            hotkey="ctrl+shift+s",
            tooltip=_("Save under another name, or with other choices"),
        ),
        model.is_live
        and button(
            "to_battle",
            _("Back to the battle") if wide else "",
            callbacks.leave,
            icon="sword-cross",
            hotkey="ctrl+f",
            variant="primary",
            tooltip=_("Whatever you change or play here holds in the battle"),
        ),
        model.is_bare_ground
        and not model.is_live
        and button(
            "fight",
            _("Fight on it") if wide else "",
            callbacks.fight,
            icon="sword-cross",
            hotkey="ctrl+f",
            variant="primary",
            tooltip=_("Choose squads and rules for a battle on this ground"),
        ),
        gap=gap,
        min_height=40 if wide else None,
    )


def bottom_bar(model: LabModel, screen: Screen, tool_chooser: Child, gap: float) -> Widget:
    width = min(screen.viewport.width - _WIDTH_BESIDE_ACTIONS, _MAX_ACTIONS_WIDTH)
    refusal = model.session.battle.check(End())
    return Row(
        tool_chooser,
        action_bar(model.picker, width, model.app.routes.show_rule, screen),
        model.tab != "encounter"  # which has the dice of the battle to come
        and Dropdown(
            "dice",
            mode_names(),
            model.dice,
            partial(setattr, model, "dice"),
            tips=mode_tips(),
            tooltip=_("How the dice fall"),
            max_width=200,
        ),
        Button(
            "end",
            _("End turn"),
            partial(model.picker.play, [End()]),
            hotkey=End.listing.hotkey,
            disabled=say(refusal) if refusal else None,
        ),
        gap=gap,
    )
