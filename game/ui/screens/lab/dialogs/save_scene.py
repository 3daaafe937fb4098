"""Saving the lab's position: back to its own file, or under a name that is asked for."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from game.files.content.search_paths import MAPS, SCENARIOS, SCENES, id_of
from game.files.content.writer import id_for
from game.model.message import BadInput
from game.play.lab.scenario_export import can_be_won
from game.text.say import _, translate_name
from game.ui.kit import (
    Child,
    Column,
    RadioGroup,
    Text,
    theme,
)
from game.ui.screens.common.save_dialog import SaveDialog
from game.ui.screens.lab.model import LabModel


def save_scene(model: LabModel, on_saved: Callable[[], object] = lambda: None) -> None:
    """If its own file cannot be written, the dialog says why and offers another name."""
    session, window, error = model.session, model.app.window, None
    if path := session.own_file:
        try:
            session.save(path, session.info.title)
        except BadInput as failure:
            error = failure
        else:
            window.toast(_("Written to {file}", file=str(path)), "good")
            on_saved()
            return
    asking = SaveScenarioDialog(model, on_saved)
    asking.error = error
    window.push(asking)


class SaveScenarioDialog(SaveDialog):
    def __init__(self, model: LabModel, on_saved: Callable[[], object] = lambda: None) -> None:
        about = _(
            "The position and every step played, as a file that a person can read. The lab opens"
            " it again, and contrasto run replays it and checks each result."
        )
        super().__init__(_("Save as a scenario"), about, translate_name(model.session.info.title))
        self.session, self.on_saved = model.session, on_saved
        self.options = model.session.options
        # A new scene takes no id that already leads somewhere else.
        others = (*SCENES.shipped(), *SCENARIOS.shipped(), *SCENARIOS.own(), *MAPS.shipped())
        self._taken = set(map(id_of, (*others, *MAPS.own()))) - set(map(id_of, SCENES.own()))

    def extra_fields(self) -> Child:
        winnable = can_be_won(self.session.state)
        ending = RadioGroup(
            "save.ending",
            {"winnable": _("It can be won"), "sandbox": _("It never ends")},
            "winnable" if winnable and not self.options.sandbox else "sandbox",
            lambda chosen: self._choose(sandbox=chosen == "sandbox"),
            disabled=None if winnable else _("It takes two opposing sides to win a battle"),
        )
        dice = RadioGroup(
            "save.dice",
            {"fresh": _("New dice each time"), "fixed": _("Always the same dice")},
            "fixed" if self.options.fixed_dice else "fresh",
            lambda chosen: self._choose(fixed_dice=chosen == "fixed"),
        )
        label = Text(_("As a battle, it goes on from this position"), style=theme.LABEL)
        return Column(label, ending, dice, gap=theme.S)

    def _choose(self, **changes: bool) -> None:
        self.options = replace(self.options, **changes)

    def path(self) -> Path:
        return SCENES.own_folder / f"{id_for(self.name, self._taken)}.toml"

    def write(self) -> None:
        self.session.save(self.path(), self.name, self.options)

    def would_replace(self) -> bool:
        return self.path() != self.session.own_file and super().would_replace()

    def after_save(self) -> None:
        self.window.toast(_written_text(self.path(), self.session.info.map_path), "good")
        self.on_saved()


def _written_text(path: Path, map_path: Path | None) -> str:
    if map_path and map_path.resolve().is_relative_to(path.resolve().parent):
        return _(
            "Written to {file}, with its map {map} beside it. To share it, send both.",
            file=str(path),
            map=map_path.name,
        )
    return _("Written to {file}", file=str(path))
