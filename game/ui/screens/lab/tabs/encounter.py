"""The Encounter tab: the sides, the goals, and the position played as a real battle."""

from collections.abc import Iterator

from game.play.lab.encounter import check_encounter
from game.text.say import _, say
from game.ui.kit import Button, Callback, Child, Column, Row, Scroll, Toggle, Widget, theme
from game.ui.screens.common.form_rows import note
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
    def __init__(
        self, model: LabModel, toolbox: Toolbox, play: Callback, ask_if_fair: Callback
    ) -> None:
        self._model, self._toolbox = model, toolbox
        self._play, self._ask_if_fair = play, ask_if_fair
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
            badge=False,
            disabled=say(refusal) if refusal else None,
            grow=1,
        )
        fair = Button("encounter.fair", _("Is it fair?"), self._ask_if_fair)
        begins = join_battle_choice(model, "begins")
        return Column(
            Scroll("encounter", *self._table_rows(), *rows, begins, gap=6, grow=1),
            Row(fair, play, gap=theme.S),
            grow=1,
        )

    def _table_rows(self) -> Iterator[Child]:
        model, players = self._model, players_of_editor(self._model)
        yield Toggle(
            "game_master",
            _("With a game master"),
            players.game_master,
            lambda on: change_players(model, game_master=on),
        )
        if players.game_master:
            yield typed_dice_chooser(model)
        else:
            yield note(
                _("Typed dice, bonus dice, any edit and undo are at hand during the battle.")
            )
