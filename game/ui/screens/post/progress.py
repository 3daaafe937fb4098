"""Saving an animation: its name, and then its progress."""

from pathlib import Path
from time import perf_counter

from game.files.io.writing import check_writable, write_atomically
from game.model.message import BadInput
from game.text.say import _, explain, in_context
from game.ui.export.animation import AnimationExport, AnimationFormat
from game.ui.export.poster import Poster
from game.ui.kit import Button, MessageDialog, ProgressBar, Screen, Text, Widget, dialog, theme
from game.ui.screens.common.save_dialog import ExportDialog

_SLICE_SECONDS = 0.02


class AnimationNameDialog(ExportDialog):
    def __init__(self, about: str, name: str, poster: Poster, format: AnimationFormat) -> None:
        super().__init__(_("Save the animation"), about, name, f".{format}", check_writable)
        self._poster, self._format = poster, format

    def after_save(self) -> None:
        export = AnimationExport(self._poster, self._format)
        self.window.push(RecordingDialog(export, self.path()))


class RecordingDialog(Screen):
    """Nothing is written until the animation is whole, so leaving at any time is safe."""

    overlay = True
    first_focus = "recording.cancel"

    def __init__(self, export: AnimationExport, path: Path) -> None:
        self._export, self._path, self._percent = export, path, 0

    def view(self) -> Widget:
        again = _("It came out too large for a chat, so it is being made again, smaller.")
        cancel = in_context("dialog", "Cancel")
        return dialog(
            _("Recording…"),
            ProgressBar(self._percent / 100, id="recording.progress"),
            self._export.attempts > 1 and Text(again, style=theme.CAPTION),
            buttons=[Button("recording.cancel", cancel, self.close, hotkey="escape")],
        )

    def update(self, now_ms: int) -> int | None:
        until = perf_counter() + _SLICE_SECONDS
        for share in self._export.steps:
            if round(100 * share) != self._percent:
                self._percent = round(100 * share)
                self.refresh()
            if perf_counter() > until:
                return now_ms
        self.close()
        self._write()
        return None

    def leave(self) -> None:
        self._export.steps.close()

    def _write(self) -> None:
        try:
            write_atomically(self._path, self._export.data)
        except BadInput as error:
            self.window.push(MessageDialog(_("Save the animation"), explain(error)))
        else:
            self.window.toast(_("Written to {file}", file=str(self._path)), "good")
