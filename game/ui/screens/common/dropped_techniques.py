"""A file of techniques that is dropped on the window: what it holds, and what to do with it."""

from collections.abc import Iterator
from pathlib import Path

from game.files.content.technique_files import read_technique_file
from game.files.io.error_location import located
from game.files.user.own_techniques import keep_technique, kept_id, own_techniques
from game.model.message import BadInput
from game.model.techniques import Repertoire
from game.play.launch import file_kind
from game.text.say import _, explain, in_context, sanitised, translate_name
from game.text.techniques import technique_sentences
from game.ui.kit import Button, Callback, Child, Column, Row, Screen, Text, Widget, dialog, theme
from game.ui.panels.explain import warning
from game.ui.screens.common.technique_title import technique_title


def dropped_techniques(path: Path) -> Repertoire | None:
    """None if it is another kind of file. Raises `BadInput`."""
    with located(path):
        return read_technique_file(path) if file_kind(path) == "techniques" else None


def for_everyone_warning() -> Widget:
    text = _("It is for everyone: once kept, every fighter has it in every new battle but a drill.")
    return warning(text, "alert")


class DroppedTechniques(Screen):
    """It shows what each really does, whatever its author says about it."""

    overlay = True
    first_focus = "dropped.try"

    def __init__(self, path: Path, new: Repertoire, try_out: Callback) -> None:
        self.path, self.new, self.try_out = path, new, try_out
        self._own = own_techniques()
        self._error: BadInput | None = None

    def view(self) -> Widget:
        return dialog(
            sanitised(self.path.name),
            warning(explain(self._error)) if self._error else None,
            *self._entries(),
            buttons=[
                Button(
                    "dropped.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"
                ),
                Button("dropped.keep", _("Add to your techniques"), self._keep),
                Button("dropped.try", _("Try in the lab"), self._try, variant="primary"),
            ],
            width=560,
        )

    def _entries(self) -> Iterator[Child]:
        for key, technique in self.new.techniques.items():
            own = self._own.get(kept_id(key))
            differs = own and own.repertoire != self.new.only([key])
            yield Column(
                Row(technique_title(technique)),
                Text(technique_sentences(technique, self.new), style=theme.SMALL),
                technique.everyone and for_everyone_warning(),
                warning(
                    _(
                        "Adding it replaces your {technique}.",
                        technique=translate_name(own.technique.name),
                    ),
                    "alert",
                )
                if own and differs
                else None,
                gap=theme.XS,
            )

    def _keep(self) -> None:
        try:
            for key, technique in self.new.techniques.items():
                keep_technique(technique, self.new, key)
        except BadInput as error:
            self._error = error
            return
        self.close()
        self.window.toast(_("Added. The lab lists your techniques under Invent."), "good")

    def _try(self) -> None:
        self.close()
        self.try_out()
