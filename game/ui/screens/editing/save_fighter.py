"""Keeping a fighter of the board in the roster."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.battle.state.snapshot import FighterState
from game.files.content.reader import shipped_content
from game.files.content.writer import fighter_file, profile_of, save_own_fighter
from game.files.user.own_techniques import (
    with_techniques_kept,
)
from game.files.user.squads import MOST_POINTS
from game.text.say import _, translate_name
from game.ui.kit import (
    Child,
    NumberField,
)
from game.ui.screens.common.form_rows import labelled_row
from game.ui.screens.common.save_dialog import SaveDialog
from game.ui.screens.editing.editor import Editor

_DEFAULT_COST = 20


class SaveFighterDialog(SaveDialog):
    def __init__(self, editor: Editor, fighter: FighterState) -> None:
        about = _(
            "It joins the roster, with its traits and gear, for custom skirmishes and the lab."
        )
        super().__init__(_("Keep this fighter"), about, translate_name(fighter.identity.name))
        self.profile, self.armoury = profile_of(fighter), editor.state.armoury
        self.repertoire = editor.state.repertoire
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
