"""The technique in the editor, which reaches the battle with every change that makes sense."""

from typing import Any

from msgspec.structs import replace

from game.battle.edits import Invent
from game.files.user.own_techniques import status_id_for
from game.model.technique_checks import Contradiction, contradictions
from game.model.techniques import CustomStatus, Repertoire, StatModifiers, Technique
from game.play.lab.technique_form import without_idle_keys
from game.text.say import _
from game.ui.screens.lab.model import LabModel


class TechniqueDraft:
    """While its keys contradict each other, the battle keeps the last version that was sound."""

    def __init__(self, model: LabModel, technique_id: str) -> None:
        self.model, self.id = model, technique_id
        self.typed = model.state.repertoire.techniques[technique_id]
        """With the keys that the form hides."""
        self.statuses = model.state.repertoire.statuses
        self._applied = model.state.repertoire
        self._last: tuple[str, Invent] | None = None

    @property
    def is_current(self) -> bool:
        """False after an undo, say."""
        return self.model.technique == self.id and self.model.state.repertoire == self._applied

    @property
    def technique(self) -> Technique:
        return without_idle_keys(self.typed)

    @property
    def repertoire(self) -> Repertoire:
        """It, and the statuses that it names."""
        return Repertoire({self.id: self.technique}, self.statuses).only([self.id])

    @property
    def contradictions(self) -> list[Contradiction]:
        return list(contradictions(self.technique, self.statuses))

    def set(self, key: str, value: Any, control: str = "") -> None:
        """Changes in a row with one `control`, by default the key's, are one step to undo."""
        self.typed = replace(self.typed, **{key: value})
        self._apply(control or key)

    def set_status(self, status_id: str, key: str, value: Any) -> None:
        self.statuses = self.statuses | {
            status_id: replace(self.statuses[status_id], **{key: value})
        }
        self._apply(f"{status_id}.{key}")

    def new_status(self) -> str:
        """Its id. It reaches the battle once an effect names it."""
        name = _("New status")
        status = CustomStatus(
            status_id_for(name, self.statuses), name, modifiers=StatModifiers(attack=-2)
        )
        self.statuses = self.statuses | {status.id: status}
        return status.id

    def _apply(self, control: str) -> None:
        model, history = self.model, self.model.session.history
        if self.contradictions or self.repertoire == self._applied.only([self.id]):
            return
        edit = Invent.of(self.repertoire)
        again = bool(history) and self._last == (control, history[-1].command)
        if model.edit(edit, amend=again):
            self._last, self._applied = (control, edit), model.state.repertoire
