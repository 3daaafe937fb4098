"""Content, once its files have been read."""

from msgspec import Struct

from game.model.gear import Armoury
from game.model.profile import Profile


class Content(Struct, frozen=True):
    """The gear and the kinds of fighter that are known."""

    armoury: Armoury = Armoury()
    roster: dict[str, Profile] = {}
