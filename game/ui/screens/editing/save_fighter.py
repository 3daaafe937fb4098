"""Keeping a fighter of the board in the roster."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.battle.state.snapshot import FighterState
from game.files.content.reader import shipped_content
from game.files.content.writer import fighter_file, profile_of
from game.files.user.own_characters import DEFAULT_COST, character_id, keep_character
from game.files.user.squads import MOST_POINTS
from game.text.say import _, translate_name
from game.ui.kit import (
    Child,
    NumberField,
)
from game.ui.screens.common.form_rows import labelled_row
from game.ui.screens.common.save_dialog import SaveDialog
from game.ui.screens.editing.editor import Editor


class SaveFighterDialog(SaveDialog):
    def __init__(self, editor: Editor, fighter: FighterState) -> None:
        about = _(
            "It joins the roster, with its traits and gear, for custom skirmishes and the lab."
        )
        super().__init__(_("Keep this fighter"), about, translate_name(fighter.identity.name))
        self.profile, self.armoury = profile_of(fighter), editor.state.armoury
        self.repertoire = editor.state.repertoire
        costs = {profile.name: profile.cost for profile in shipped_content().roster.values()}
        self.cost = costs.get(fighter.identity.role) or DEFAULT_COST

    def extra_fields(self) -> Child:
        return cost_row(self.cost, partial(setattr, self, "cost"))

    def path(self) -> Path:
        return fighter_file(character_id(self.name))

    def write(self) -> None:
        profile = replace(self.profile, name=self.name, cost=self.cost)
        keep_character(character_id(self.name), profile, self.armoury, self.repertoire)


def cost_row(cost: int, change: Callable[[int], object]) -> Child:
    field = NumberField("save.cost", cost, 0, MOST_POINTS, change)
    return labelled_row(_("Cost in squad points"), field)
