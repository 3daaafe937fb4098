"""Telling the player where their own files go."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from game.files.content.search_paths import FIGHTERS, MAPS, RULESETS, SCENARIOS
from game.files.io.data_folder import data_folder
from game.files.io.writing import write_error
from game.text.say import _, explain, sanitised
from game.ui.app import App
from game.ui.kit import Button, Column, Row, Text, Widget, theme
from game.ui.kit.screen import ScreenHost

_SEARCH_PATHS = (MAPS, SCENARIOS, RULESETS, FIGHTERS)


def own_folder_note(app: App) -> Widget:
    about = _(
        "Files of your own show up in the menus. They go in subfolders ({folders}) of:",
        folders=[search_path.name for search_path in _SEARCH_PATHS],
    )
    path = Text(sanitised(str(data_folder())), style=theme.SMALL, id="folder.path")
    own = [search_path.own_folder for search_path in _SEARCH_PATHS]
    launch = partial(open_folder, app.window, data_folder(), own)
    show = Button("folder.open", _("Open the folder"), launch, icon="folder_outline")
    return Column(Text(about, style=theme.CAPTION), path, Row(show), gap=6)


def folder_button(id: str, window: ScreenHost, folder: Path) -> Widget:
    launch = partial(open_folder, window, folder)
    return Button(id, "", launch, icon="folder_outline", tooltip=_("Open the folder"))


def open_folder(window: ScreenHost, folder: Path, subfolders: Iterable[Path] = ()) -> None:
    """In the system's file manager. It is made first, and so are its `subfolders`."""
    try:
        for each in (folder, *subfolders):
            each.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        window.toast(explain(write_error(error, folder)), "bad")
        return
    if click.launch(str(folder)):
        text = _("No file manager could be started. The folder is {path}", path=folder)
        window.toast(text, "bad")
