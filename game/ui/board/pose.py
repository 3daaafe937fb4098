"""Where and how a fighter's sprite stands, which animations and marks need to know too."""

from typing import NamedTuple

from game.battle.state.snapshot import FighterState
from game.model.position import Height
from game.ui.board.camera import Spot

LIFT: dict[Height, float] = {"ground": 0, "low": 0.32, "high": 0.8}
"""How far a sprite is raised, in squares."""


class Pose(NamedTuple):
    """How an animation shows a fighter, where it differs from the state."""

    spot: Spot | None = None
    lean: Spot = (0, 0)
    lift: float | None = None
    flash: float = 0
    opacity: float = 1
    tilt: float = 0
    shrink: float = 1
    facing_left: bool | None = None


def chest(fighter: FighterState) -> Spot:
    """Where blows land on a fighter who is on the board."""
    assert fighter.position
    x, y = fighter.position.square
    return x, y - 0.15 - LIFT[fighter.position.height]
