"""Where a fighter is: a square, and one of the three heights of flight."""

from typing import Final, Literal

from msgspec import Struct

from game.model.grid import Square

Height = Literal["ground", "low", "high"]

GROUND: Final = "ground"
LOW: Final = "low"
HIGH: Final = "high"
HEIGHTS: tuple[Height, ...] = (GROUND, LOW, HIGH)


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    square: Square
    height: Height = GROUND
