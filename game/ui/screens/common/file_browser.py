"""A dialog for picking a file from anywhere, by mouse or by keyboard."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import platformdirs

from game.files.content.search_paths import MAPS
from game.files.io.reading import list_folder
from game.model.message import BadInput
from game.text.say import _, explain, in_context, sanitised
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
    _last_folder: Path | None = None

    def __init__(
        self, title: str, about: str, suffixes: Collection[str], on_pick: Callable[[Path], object]
    ) -> None:
        self._title, self._about, self._suffixes, self._on_pick = title, about, suffixes, on_pick
        places = {
            _("Downloads"): platformdirs.user_downloads_path(),
            _("Pictures"): platformdirs.user_pictures_path(),
            _("Desktop"): platformdirs.user_desktop_path(),
            _("Documents"): platformdirs.user_documents_path(),
            _("Home folder"): Path.home(),
            _("Your maps"): MAPS.own_folder,
        }
        self._places = {name: path for name, path in places.items() if _is_folder(path)}
        self._enter(FileBrowser._last_folder or next(iter(self._places.values()), Path.cwd()))

    def view(self) -> Widget:
        folder, wanted = self._folder, self._typed.strip().casefold()
        found = [each for each in self._entries if wanted in each[0].name.casefold()]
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
        self._folder = FileBrowser._last_folder = folder
        self._typed, self._shown = "", _PAGE
        self._error: BadInput | None = None
        visible = ((p, _is_folder(p)) for p in list_folder(folder) if not p.name.startswith("."))
        self._entries = sorted(
            (each for each in visible if each[1] or each[0].suffix.lower() in self._suffixes),
            key=lambda each: (not each[1], each[0].name.casefold()),
        )

    def _submit(self, found: list[Path]) -> None:
        if typed := self._typed.strip().strip("\"'"):
            path = self._folder / os.path.expanduser(typed)  # noqa: PTH111 (this never raises)
            self._open(found[0] if found and not os.path.lexists(path) else path)

    def _open(self, path: Path) -> None:
        if _is_folder(path):
            self._enter(path.resolve())
            self.focus("browse.path")
            return
        self.close()
        try:
            self._on_pick(path)
        except BadInput as error:
            self._error = error
            self.window.push(self)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (`Path.is_dir` raises in a locked folder)
