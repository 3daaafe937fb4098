"""A kind of fighter, as the roster lists it."""

from msgspec import Struct

from game.model.gear import UNARMED
from game.model.traits import Traits


class Profile(Struct, frozen=True, omit_defaults=True):
    """`figure` names its art, `about` says how it plays, and `cost` is in squad points.

    A `token` is a small picture, as a `data:` address, which is drawn in place of the figure.
    """

    name: str = ""
    about: str = ""
    figure: str = ""
    cost: int = 0
    traits: Traits = Traits()
    weapon: str = UNARMED
    armour: str | None = None
    carries: tuple[str, ...] = ()
    mount: str | None = None
    token: str = ""
