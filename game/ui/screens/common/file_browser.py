"""A dialog for picking a file from anywhere, by mouse or by keyboard."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import platformdirs

from game.files.content.search_paths import MAPS
from game.files.io.reading import is_file, list_folder
from game.model.message import BadInput
from game.text.say import _, explain, in_context, sanitised
from game.ui.app import App
from game.ui.kit import (
    Button,
    CardGrid,
    Column,
    Flow,
    Icon,
    Row,
    Screen,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import warning

_PAGE = 120


class FileBrowser(Screen):
    """It stays open, with the error, if `on_pick` raises `BadInput`."""

    overlay = True
    first_focus = "browse.path"

    def __init__(
        self,
        app: App,
        title: str,
        about: str,
        suffixes: Collection[str],
        on_pick: Callable[[Path], object],
    ) -> None:
        self._title, self._about, self._suffixes, self._on_pick = title, about, suffixes, on_pick
        self._app = app
        places = {
            _("Downloads"): platformdirs.user_downloads_path(),
            _("Pictures"): platformdirs.user_pictures_path(),
            _("Desktop"): platformdirs.user_desktop_path(),
            _("Documents"): platformdirs.user_documents_path(),
            _("Home folder"): Path.home(),
            _("Your maps"): MAPS.own_folder,
        }
        self._places = {name: path for name, path in places.items() if _is_folder(path)}
        self._listing: tuple[Path, list[tuple[Path, bool]]] | None = None
        last = app.settings.folder
        first = next(iter(self._places.values()), Path.cwd())
        self._enter(Path(last) if last and _is_folder(Path(last)) else first)

    def leave(self) -> None:
        if str(self._folder) != self._app.settings.folder:
            self._app.change_settings(folder=str(self._folder))

    def view(self) -> Widget:
        folder, wanted = self._typed_place()
        found = [each for each in self._entries_of(folder) if wanted in each[0].name.casefold()]
        at_top = _("There is no folder above this one") if folder.parent == folder else None
        up = partial(self._enter, folder.parent)
        places = (
            Button(f"browse.place.{n}", name, partial(self._enter, path), selected=path == folder)
            for n, (name, path) in enumerate(self._places.items())
        )
        field = TextField(
            "browse.path",
            self._typed,
            partial(setattr, self, "_typed"),
            on_submit=lambda _text: self._submit([path for path, _folder in found]),
            placeholder=_("Type part of a name, or a whole path, and press Enter"),
            max_length=1000,
        )
        cards = [self._card(*each) for each in found[: self._shown]]
        more = partial(setattr, self, "_shown", self._shown + _PAGE)
        return dialog(
            self._title,
            Text(self._about, style=theme.CAPTION),
            Flow(*places),
            Row(
                Button("browse.up", _("Folder above"), up, icon="arrow_up", disabled=at_top),
                Text(sanitised(str(folder)), style=theme.SMALL, lines=2, grow=1),
            ),
            field,
            warning(explain(self._error)) if self._error else None,
            Column(
                CardGrid(*cards, cell_width=260)
                if cards
                else Text(_("Nothing here can be opened."), style=theme.CAPTION),
                len(found) > self._shown and Row(Button("browse.more", _("More files"), more)),
                min_height=None if self.viewport.compact else 300,
            ),
            buttons=[
                Button("browse.close", in_context("dialog", "Cancel"), self.close, hotkey="escape")
            ],
            width=900,
        )

    def _card(self, path: Path, is_folder: bool) -> Widget:
        name = sanitised(path.name)
        icon = Icon("folder_outline", color=theme.GOLD) if is_folder else Icon("map_outline")
        face = Row(icon, Text(name, lines=1, grow=1))
        return Button(f"browse.file.{path.name}", face, partial(self._open, path), tooltip=name)

    def _enter(self, folder: Path) -> None:
        self._folder, self._listing = folder, None
        self._typed, self._shown = "", _PAGE
        self._error: BadInput | None = None

    def _typed_path(self) -> tuple[str, Path]:
        typed = self._typed.strip().strip("\"'")
        return typed, self._folder / os.path.expanduser(typed)  # noqa: PTH111 (this never raises)

    def _typed_place(self) -> tuple[Path, str]:
        """The folder to list as a path is typed, and the part of a name to look for in it."""
        typed, path = self._typed_path()
        is_name = Path(typed).name == typed and typed not in ("..", "~")
        if is_name:
            return self._folder, typed.casefold()
        if _is_folder(path):
            return Path(os.path.normpath(path)), ""
        return Path(os.path.normpath(path.parent)), path.name.casefold()

    def _entries_of(self, folder: Path) -> list[tuple[Path, bool]]:
        """Each with whether it is a folder. Those come first."""
        if not self._listing or self._listing[0] != folder:
            visible = (
                (p, _is_folder(p)) for p in list_folder(folder) if not p.name.startswith(".")
            )
            usable = [
                each for each in visible if each[1] or each[0].suffix.lower() in self._suffixes
            ]
            usable.sort(key=lambda each: (not each[1], each[0].name.casefold()))
            self._listing = folder, usable
        return self._listing[1]

    def _submit(self, found: list[Path]) -> None:
        typed, path = self._typed_path()
        if typed:
            self._open(found[0] if found and not os.path.lexists(path) else path)

    def _open(self, path: Path) -> None:
        if _is_folder(path):
            self._enter(path.resolve())
            self.focus("browse.path")
            return
        if is_file(path) and path.parent != self._folder:
            self._enter(path.parent.resolve())
        self.close()
        try:
            self._on_pick(path)
        except BadInput as error:
            self._error = error
            self.window.push(self)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (`Path.is_dir` raises in a locked folder)
