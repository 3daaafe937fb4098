"""The controls that say who plays."""

from functools import partial

from game.files.user.settings import LONGEST_NAME
from game.play.match.descriptions import player_name
from game.play.match.match import HUMAN, Seat
from game.text.say import _
from game.ui.app import App
from game.ui.kit import TextField, Widget


def player_label(player: str) -> str:
    return _("A person") if player == HUMAN else player_name(Seat(player), "")


def level_tips() -> dict[str, str]:
    return {
        "easy": _("Makes a beginner's mistakes."),
        "normal": _("Knows the odds, and uses every maneuver."),
        "hard": _("Looks ahead. It gets no bonus, and never sees the dice."),
        "master": _("Weighs whole turns by its chance of winning. It too never sees the dice."),
    }


def name_field(app: App, index: int, placeholder: str) -> Widget:
    """The name of a hotseat player; `index` counts from 0."""
    name = dict(enumerate(app.settings.names)).get(index, "")
    rename = partial(_rename, app, index)
    return TextField(
        f"name.{index}", name, rename, placeholder=placeholder, max_length=LONGEST_NAME, grow=1
    )


def _rename(app: App, index: int, name: str) -> None:
    names = dict(enumerate(app.settings.names)) | {index: name}
    app.change_settings(names=tuple(names.get(each, "") for each in range(max(names) + 1)))
