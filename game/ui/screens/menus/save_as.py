"""Saving a battle under a name."""

from os.path import exists

from game.files.user.saves.folder import named_file
from game.model.message import BadInput
from game.play.match.match import Match
from game.play.match.saving import save_named
from game.text.say import _, explain, in_context, translate_name
from game.ui.app import App
from game.ui.kit import Button, ConfirmDialog, Screen, Text, TextField, Widget, dialog, theme

_MAX_NAME_LENGTH = 80


class SaveAsDialog(Screen):
    overlay = True
    first_focus = "save.name"

    def __init__(self, app: App, match: Match) -> None:
        self.app, self.match = app, match
        title, number = translate_name(match.info.title)[:60], match.state.order.round
        self._default_name = _("{battle}, round {round}", battle=title, round=number)
        self._typed = ""
        self._error: BadInput | None = None

    def view(self) -> Widget:
        field = TextField(
            "save.name",
            self._typed,
            self._set_typed,
            placeholder=self._default_name,
            on_submit=lambda _text: self._submit(),
            max_length=_MAX_NAME_LENGTH,
        )
        note = _("The battle saves itself as you play. A named save keeps this moment for good.")
        return dialog(
            _("Save the battle as"),
            field,
            Text(explain(self._error), color=theme.BAD)
            if self._error
            else Text(note, style=theme.CAPTION),
            buttons=[
                Button("save.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
                Button("save.ok", _("Save"), self._submit, variant="primary"),
            ],
        )

    @property
    def _name(self) -> str:
        return self._typed.strip() or self._default_name

    def _set_typed(self, text: str) -> None:
        self._typed = text

    def _submit(self) -> None:
        if exists(named_file(self._name)):  # noqa: PTH110 (`Path.exists` raises in a locked folder)
            question = _("There is already a save called “{name}”.", name=self._name)
            replace = ConfirmDialog(
                _("Replace it?"), question, _("Replace"), self._save, danger=True
            )
            self.window.push(replace)
        else:
            self._save()

    def _save(self) -> None:
        try:
            save_named(self.match, self._name)
        except BadInput as error:
            self._error = error
        else:
            self.close()
            self.window.toast(_("Saved as “{name}”", name=self._name), "good")
