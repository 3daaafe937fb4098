"""Where and how a fighter's sprite stands, which animations and marks need to know too."""

from functools import lru_cache
from typing import NamedTuple

from game.battle.state.snapshot import FighterState
from game.model.position import Height
from game.ui import art
from game.ui.board.drawing.camera import Spot

FLOOR = 0.31
"""How far below the centre of its square a fighter stands, in squares."""
LIFT: dict[Height, float] = {"ground": 0, "low": 0.12, "high": 0.2}
"""How far a figure is raised, in squares. It still fits in its own."""
_FULL_SCALE = 0.9
_MARGIN = 0.025


class Pose(NamedTuple):
    """How an animation shows a fighter, where it differs from the state."""

    spot: Spot | None = None
    lean: Spot = (0, 0)
    rise: float = 0
    """Added to the lift of its height."""
    flash: float = 0
    opacity: float = 1
    tilt: float = 0
    shrink: float = 1
    facing_left: bool | None = None
    swing: int = 0
    falling: bool = False
    """Whether it is on its way out, and has lost its badges."""


@lru_cache(maxsize=512)
def fitted(look: art.Look, height: Height, size: int) -> tuple[int, Spot]:
    """The size to draw a figure at, and its feet from the square's centre, to fit in the square."""
    left, top, width, tall = (units / 100 for units in art.extent(look))
    edge, feet = 0.5 - _MARGIN - 1 / size, FLOOR - LIFT[height]
    scale = min(_FULL_SCALE, 2 * edge / width, (edge + feet) / -top, 2 * edge / tall)
    x = min(max(0, -edge - left * scale), edge - (left + width) * scale)
    return max(1, int(size * scale)), (x, min(feet, edge - (top + tall) * scale))


def chest(fighter: FighterState) -> Spot:
    """Where blows land on a fighter who is on the board."""
    assert fighter.position
    x, y = fighter.position.square
    return x, y - LIFT[fighter.position.height] / 2
