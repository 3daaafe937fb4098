"""The prompt before unsaved changes are discarded."""

from game.text.say import _, in_context
from game.ui.kit import Button, Callback, Screen, Text, Widget, dialog
from game.ui.screens.common.form_rows import note
from game.ui.screens.lab.dialogs.save_scene import save_scene
from game.ui.screens.lab.model import LabModel


class UnsavedDialog(Screen):
    overlay = True
    first_focus = "unsaved.save"

    def __init__(self, model: LabModel, proceed: Callback) -> None:
        self.model, self.proceed = model, proceed

    def view(self) -> Widget:
        buttons = [
            Button("unsaved.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
            Button("unsaved.discard", _("Don't save"), self._discard, variant="danger"),
            Button("unsaved.save", _("Save"), self._save, variant="primary"),
        ]
        text = Text(_("What you have changed and played here has not been saved."))
        path = self.model.session.own_file
        where = path is not None and note(_("It will be saved to {file}.", file=path.name))
        return dialog(_("Save it first?"), text, where, buttons=buttons)

    def _discard(self) -> None:
        self.close()
        self.proceed()

    def _save(self) -> None:
        self.close()
        save_scene(self.model, self.proceed)
