"""The question before unsaved work is left."""

from game.ui.kit import Action, Button, Screen, Text, Widget, dialog
from game.ui.lab.bench import Bench
from game.ui.lab.keeping import KeepScenario
from game.words.say import _, in_context


class Unsaved(Screen):
    overlay = True
    first_focus = "unsaved.cancel"

    def __init__(self, bench: Bench, go_on: Action) -> None:
        self.bench, self.go_on = bench, go_on

    def view(self) -> Widget:
        buttons = [
            Button("unsaved.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
            Button("unsaved.discard", _("Don't save"), self._discard, variant="danger"),
            Button("unsaved.save", _("Save"), self._save, variant="primary"),
        ]
        text = Text(_("What you have changed and played here has not been saved."))
        return dialog(_("Save it first?"), text, buttons=buttons)

    def _discard(self) -> None:
        self.close()
        self.go_on()

    def _save(self) -> None:
        self.window.replace(KeepScenario(self.bench, self.go_on))
