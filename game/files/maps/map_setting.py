"""A map's `setting`: the shipped tileset that the game paints its terrain with."""

from game.files.io.error_location import quoted
from game.files.schema.keywords import with_hint
from game.model.message import Message, message
from game.resources import MAPS

LEVEL_TILESET = "levels"
TOWN_TILESET = "town"
"""These two are the shipped tilesets that are no setting."""


def check_setting(setting: str | None) -> Message | None:
    if not setting:
        return None
    shipped = (path.stem for path in (MAPS / "tilesets").glob("*.tsx"))
    known = [name for name in shipped if name not in (LEVEL_TILESET, TOWN_TILESET)]
    if setting in known:
        return None
    return with_hint(message("idle.setting", word=quoted(setting)), setting, known)
