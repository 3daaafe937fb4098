"""Says that jumps are off where that matters, and offers to turn them on."""

from game.battle.actions.dash import Jump
from game.battle.edits import SetRules
from game.files.content.search_paths import SCENES
from game.model.sections import MovementRules
from game.play.lab.gaps import has_gaps_or_cliffs
from game.text.say import _
from game.ui.kit import Button, Child, Panel, Row, Text, theme
from game.ui.screens.lab.model import LabModel


class JumpsNotice:
    """Once it is dismissed, only picking Jump brings it back."""

    def __init__(self, model: LabModel) -> None:
        self._model = model
        self._dismissed = False

    def widget(self) -> Child:
        model = self._model
        if model.state.rules[MovementRules].jumps:
            return None
        asked = model.picker.action == Jump.built_in
        if not asked and (self._dismissed or not self._board_invites_jumps()):
            return None
        allow = Button(
            "jumps.allow",
            _("Allow jumps"),
            self._allow,
            hotkey="ctrl+j",
            badge=False,
            tooltip=_("For this scene, and for any fight on its ground"),
        )
        dismiss = Button(
            "jumps.dismiss",
            "",
            self._dismiss,
            icon="close",
            variant="quiet",
            tooltip=_("Hide this"),
        )
        text = Text(_("Jumps are off."), style=theme.SMALL, grow=1)
        return Panel(Row(text, allow, not asked and dismiss, gap=theme.S), padding=(10, 3))

    def _board_invites_jumps(self) -> bool:
        """A ready scene is about its maneuver, until its ground is changed."""
        source, grid = self._model.session.source, self._model.state.grid
        is_ready = source.path and SCENES.ships(source.path) and grid == source.start.grid
        return not is_ready and has_gaps_or_cliffs(grid)

    def _allow(self) -> None:
        self._model.edit(SetRules(change={MovementRules.key: {"jumps": True}}))

    def _dismiss(self) -> None:
        self._dismissed = True
