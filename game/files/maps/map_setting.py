"""A map's `setting`: the shipped tileset that the game paints its terrain with."""

from game.files.io.error_location import quoted
from game.files.schema.keywords import with_hint
from game.model.message import Message, message
from game.resources import MAPS

LEVEL_TILESET = "levels"
"""The one shipped tileset that is no setting."""


def check_setting(setting: str | None) -> Message | None:
    if not setting:
        return None
    known = [path.stem for path in (MAPS / "tilesets").glob("*.tsx") if path.stem != LEVEL_TILESET]
    if setting in known:
        return None
    return with_hint(message("idle.setting", word=quoted(setting)), setting, known)
