"""The dialogs that write a named file: a scenario, a picture, a ruleset, a fighter."""

from collections.abc import Callable
from functools import partial
from os.path import exists
from pathlib import Path

from msgspec.structs import replace

from game.battle.edits import SetRules
from game.battle.state.snapshot import FighterState
from game.files.content.reader import shipped_content
from game.files.content.rulesets import ruleset_toml
from game.files.content.search_paths import RULESETS, id_of
from game.files.content.writer import fighter_file, id_for, profile_of, save_own_fighter
from game.files.io.data_folder import data_folder
from game.files.io.writing import write_atomically
from game.files.user.own_techniques import (
    keep_technique,
    kept_id,
    own_techniques,
    technique_path,
    with_techniques_kept,
)
from game.files.user.squads import MOST_POINTS
from game.model.message import BadInput
from game.model.techniques import Technique
from game.play.lab.teaching import replacing
from game.text.say import _, explain, in_context, sanitised, translate_name
from game.ui.kit import (
    Button,
    Child,
    ConfirmDialog,
    NumberField,
    Screen,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.dropped_techniques import for_everyone_warning
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import labelled_row, note

_MAX_NAME_LENGTH = 60
_DEFAULT_COST = 20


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
            note(sanitised(str(self.path()))),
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
        return data_folder() / "exports" / f"{id_for(self.name)}{self.suffix}"

    def write(self) -> None:
        self.write_to(self.path())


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


class SaveFighterDialog(SaveDialog):
    def __init__(self, model: LabModel, fighter: FighterState) -> None:
        about = _(
            "It joins the roster, with its traits and gear, for custom skirmishes and the lab."
        )
        super().__init__(_("Keep this fighter"), about, translate_name(fighter.identity.name))
        self.profile, self.armoury = profile_of(fighter), model.state.armoury
        self.repertoire = model.state.repertoire
        costs = {profile.name: profile.cost for profile in shipped_content().roster.values()}
        self.cost = costs.get(fighter.identity.role) or _DEFAULT_COST

    def extra_fields(self) -> Child:
        cost = NumberField("save.cost", self.cost, 0, MOST_POINTS, partial(setattr, self, "cost"))
        return labelled_row(_("Cost in squad points"), cost)

    def path(self) -> Path:
        return fighter_file(self.name)

    def write(self) -> None:
        traits = with_techniques_kept(self.profile.traits, self.repertoire)
        save_own_fighter(
            self.name, replace(self.profile, cost=self.cost, traits=traits), self.armoury
        )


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
