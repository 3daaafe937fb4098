"""The dialog that asks for a name, and writes a file by it."""

from collections.abc import Callable
from functools import partial
from os.path import exists
from pathlib import Path

from game.files.content.writer import id_for
from game.files.io.data_folder import exports_folder
from game.model.message import BadInput
from game.text.say import _, explain, in_context, sanitised
from game.ui.kit import (
    Button,
    Child,
    Column,
    ConfirmDialog,
    Row,
    Screen,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import note
from game.ui.screens.common.own_folder import folder_button

_MAX_NAME_LENGTH = 60


class SaveDialog(Screen):
    """Asks for a name, shows the resulting path, and confirms before overwriting a file."""

    overlay = True
    first_focus = "save.name"

    def __init__(self, title: str, about: str, name: str) -> None:
        self.title, self.about, self.name = title, about, name[:_MAX_NAME_LENGTH]
        self.error: BadInput | None = None

    def path(self) -> Path:
        raise NotImplementedError

    def write(self) -> None:
        raise NotImplementedError

    def would_replace(self) -> bool:
        return exists(self.path())  # noqa: PTH110 (`Path.exists` raises in a locked folder)

    def extra_fields(self) -> Child:
        return None

    def after_save(self) -> None:
        self.window.toast(_("Written to {file}", file=str(self.path())), "good")

    def view(self) -> Widget:
        field = TextField(
            "save.name",
            self.name,
            partial(setattr, self, "name"),
            on_submit=lambda _text: self._submit(),
            max_length=_MAX_NAME_LENGTH,
        )
        nameless = None if self.name.strip() else _("Give it a name")
        return dialog(
            self.title,
            Text(self.about, style=theme.SMALL),
            field,
            self.extra_fields(),
            Row(
                Column(note(sanitised(str(self.path()))), grow=1),
                folder_button("save.folder", self.window, self.path().parent),
            ),
            warning(explain(self.error)) if self.error else None,
            buttons=[
                Button("save.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
                Button("save.ok", _("Save"), self._submit, variant="primary", disabled=nameless),
            ],
            width=520,
        )

    def _submit(self) -> None:
        if not self.name.strip():
            return
        self.name = self.name.strip()
        if self.would_replace():
            question = _("There is already a file called {file}.", file=self.path().name)
            self.window.push(
                ConfirmDialog(_("Replace it?"), question, _("Replace"), self._write, danger=True)
            )
        else:
            self._write()

    def _write(self) -> None:
        try:
            self.write()
        except BadInput as error:
            self.error = error
        else:
            self.close()
            self.after_save()


class ExportDialog(SaveDialog):
    """`write_to` makes a file with that suffix."""

    def __init__(
        self, title: str, about: str, name: str, suffix: str, write_to: Callable[[Path], object]
    ) -> None:
        super().__init__(title, about, name)
        self.suffix, self.write_to = suffix, write_to

    def path(self) -> Path:
        return exports_folder() / f"{id_for(self.name)}{self.suffix}"

    def write(self) -> None:
        self.write_to(self.path())
