"""The dialogs that keep a ruleset or a technique in the data folder."""

from pathlib import Path

from msgspec.structs import replace

from game.battle.edits import SetRules
from game.files.content.rulesets import ruleset_toml
from game.files.content.search_paths import RULESETS, id_of
from game.files.content.writer import id_for
from game.files.io.writing import write_atomically
from game.files.user.own_techniques import (
    keep_technique,
    kept_id,
    own_techniques,
    technique_path,
)
from game.model.techniques import Technique
from game.play.lab.teaching import replacing
from game.text.say import _, translate_name
from game.ui.kit import (
    Child,
)
from game.ui.screens.common.dropped_techniques import for_everyone_warning
from game.ui.screens.common.save_dialog import SaveDialog
from game.ui.screens.lab.model import LabModel


class SaveRulesetDialog(SaveDialog):
    def __init__(self, model: LabModel) -> None:
        about = _(
            "Only what differs from the default is written, and the techniques that are for"
            " everyone. Any skirmish can then use it."
        )
        super().__init__(_("Save the ruleset"), about, _("My rules"))
        self.model = model

    def path(self) -> Path:
        shipped = [id_of(path) for path in RULESETS.shipped()]
        return RULESETS.own_folder / f"{id_for(self.name, shipped)}.toml"

    def write(self) -> None:
        rules = replace(self.model.state.rules, name=self.name)
        known = self.model.state.repertoire
        shared = known.only(key for key, each in known.techniques.items() if each.everyone)
        write_atomically(self.path(), ruleset_toml(rules, shared).encode())
        self.model.edit(SetRules(name=self.name))


class KeepTechniqueDialog(SaveDialog):
    def __init__(self, model: LabModel, technique: Technique) -> None:
        about = _(
            "It joins your techniques, for any position in the lab. A friend can drop the file on"
            " the window."
        )
        super().__init__(_("Keep this technique"), about, translate_name(technique.name))
        self.model, self.technique, self._own = model, technique, own_techniques()
        self._others = model.state.repertoire.techniques.keys() - {technique.id}

    def extra_fields(self) -> Child:
        return self.technique.everyone and for_everyone_warning()

    def _id(self) -> str:
        """One that is kept already stays in its file, for as long as it has the same name."""
        own = self._own.get(self.technique.id)
        same = own and translate_name(own.technique.name) == self.name.strip()
        return kept_id(self.technique.id if same else id_for(self.name, self._others))

    def path(self) -> Path:
        own = self._own.get(self._id())
        return own.path if own else technique_path(self._id())

    def write(self) -> None:
        model, technique = self.model, self.technique
        named = (
            technique
            if translate_name(technique.name) == self.name
            else replace(technique, name=self.name)
        )
        kept = keep_technique(named, model.state.repertoire, self._id())
        if model.edit_all(replacing(model.state, technique.id, kept)):
            (model.technique,) = kept.techniques
