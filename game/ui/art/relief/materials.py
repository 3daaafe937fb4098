"""What cliffs, slopes and thin walls are made of in each setting."""

from typing import Literal, NamedTuple

CHALK = "#fffbea"
"""What lines are drawn with over somebody else's picture."""


class Materials(NamedTuple):
    build: Literal["rock", "masonry", "timber"]
    cliff: str
    rim: str
    slope: str
    wall: str
    fence: str
    lightest: float = 0.5
    """How much of the range of tints lightens the ground. The rest darkens it."""
    curve: float = 1
    """Below 1 the highest levels differ most, for a pale floor that takes little more light."""


# fmt: off
MATERIALS = {
    "meadow": Materials(
        "rock", cliff="#9a7b58", rim="#d9cc9c", slope="#2f4a26", wall="#c4bca4", fence="#b98a4e",
    ),
    "hall": Materials(
        "masonry", cliff="#756c74", rim="#d8d1c0", slope="#aaa396", wall="#b4ac9c", fence="#c9c2b0",
        lightest=0.33, curve=0.65,
    ),
    "tavern": Materials(
        "timber", cliff="#5c3c2a", rim="#e0b878", slope="#d0a468", wall="#cdb68e", fence="#a8402c",
        lightest=0.35,
    ),
    "peaks": Materials(
        "rock", cliff="#737c96", rim="#f6fafc", slope="#4a5c8c", wall="#5d657a", fence="#96693f",
        lightest=0.3,
    ),
}
# fmt: on
