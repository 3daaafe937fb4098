"""The Encounter tab: the sides, the goals, and the position played as a real battle."""

from collections.abc import Iterator

from game.play.lab.encounter import check_encounter
from game.text.say import _, say
from game.ui.kit import Button, Callback, Child, Column, Scroll, Toggle, Widget
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.editing.encounter import (
    EncounterPanel,
    change_players,
    players_of_editor,
    typed_dice_chooser,
)
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tools.toolbox import Toolbox
from game.ui.screens.lab.widgets import join_battle_choice


class EncounterTab:
    def __init__(self, model: LabModel, toolbox: Toolbox, play: Callback) -> None:
        self._model, self._toolbox, self._play = model, toolbox, play
        self._panel = EncounterPanel(model, toolbox.mark_goal)

    def widget(self) -> Widget:
        model = self._model
        if model.is_bare_ground:
            return note(_("Nobody is on the board yet. Use the Add tool."))
        rows = list(self._panel.rows(self._toolbox.marked_goal))
        if model.is_live:
            return Scroll("encounter", *rows, gap=6, grow=1)
        refusal = check_encounter(model.state, model.session.options)
        play = Button(
            "encounter.play",
            _("Play this"),
            self._play,
            icon="sword-cross",
            variant="primary",
            hotkey="ctrl+f",
            disabled=say(refusal) if refusal else None,
        )
        return Column(Scroll("encounter", *rows, *self._table_rows(), gap=6, grow=1), play, grow=1)

    def _table_rows(self) -> Iterator[Child]:
        model, players = self._model, players_of_editor(self._model)
        yield join_battle_choice(model, "begins")
        yield heading(_("At the table"))
        yield Toggle(
            "game_master",
            _("With a game master"),
            players.game_master,
            lambda on: change_players(model, game_master=on),
        )
        yield note(_("Typed dice, bonus dice, any edit and undo are at hand during the battle."))
        yield players.game_master and typed_dice_chooser(model)
