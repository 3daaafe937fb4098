"""Content, once its files have been read."""

from msgspec import Struct

from game.model.gear import Armoury
from game.model.profile import Profile
from game.model.ruleset import Definition


class Content(Struct, frozen=True):
    """The gear, the kinds of fighter and the techniques that are known."""

    armoury: Armoury = Armoury()
    roster: dict[str, Profile] = {}
    definitions: tuple[Definition, ...] = ()
    """In the order of their files. They are settled together with a ruleset's and a scenario's."""
