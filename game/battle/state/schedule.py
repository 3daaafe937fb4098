"""A change to the ground that a scenario has set for a round to come."""

from typing import Annotated

from msgspec import Meta, Struct

from game.model.grid import Square
from game.model.terrain import Terrain

LaterRound = Annotated[int, Meta(ge=2, le=10**6)]
"""What is there in the first round is simply on the board."""
Spreads = Annotated[int, Meta(ge=0, le=999)]


class TerrainEvent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """As `round` opens. For `spreads` more rounds it then takes the squares beside its newest."""

    round: LaterRound
    terrain: Terrain
    squares: tuple[Square, ...]
    spreads: Spreads = 0
