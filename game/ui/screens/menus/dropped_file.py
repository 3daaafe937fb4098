"""A file that is dropped on the window."""

from functools import partial
from pathlib import Path

from game.model.message import BadInput
from game.play.launch import open_target
from game.text.say import _, explain
from game.ui.app import App
from game.ui.kit import ConfirmDialog, MessageDialog
from game.ui.screens.common.dropped_techniques import DroppedTechniques, dropped_techniques
from game.ui.screens.common.page import MenuPage


def open_dropped(app: App, path: Path) -> None:
    """Nothing on the screen is touched until the file is known to be good."""
    try:
        if new := dropped_techniques(path):
            app.window.push(DroppedTechniques(path, new, partial(_try_in_lab, app, path)))
            return
        target = open_target(path, names=app.settings.names)
    except BadInput as error:
        app.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))
        return
    if all(screen.overlay or isinstance(screen, MenuPage) for screen in app.window.screens):
        app.routes.launch(target)
        return
    if app.unsaved_matches():
        text = _(
            "This leaves what you are doing. The battle could not be saved, so it waits under"
            " Continue only until you quit."
        )
    else:
        text = _(
            "This leaves what you are doing. A battle in progress is kept, under Saves and replays."
        )
    title = _("Open {file}?", file=path.name)
    app.window.push(
        ConfirmDialog(title, text, _("Open the file"), lambda: app.routes.launch(target))
    )


def _try_in_lab(app: App, path: Path) -> None:
    from game.play.lab.sources import read_source  # lazy, for start-up

    try:
        app.routes.open_lab(source=read_source(path))
    except BadInput as error:
        app.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))
