"""One step in showing an event."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.battle.state.snapshot import BattleState
from game.rules.dice import Roll
from game.ui.board.animation.effects import VisualEffect
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.pose import Pose
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color


class FloatingText(NamedTuple):
    """Text that floats over a fighter: words on a tag, or a bare `amount`."""

    fighter: str
    text: str
    color: Color = theme.TEXT
    icon: str | None = None
    amount: int = 0
    """The Initiative that it tells of. Gains that come together are summed, and so are losses."""


class Animation(NamedTuple):
    """`poses` and the effects take a progress, from 0 to 1."""

    ms: int = 0
    sound: str | None = None
    poses: Callable[[float], Mapping[str, Pose]] | None = None
    effect: VisualEffect | None = None
    lingering: VisualEffect | None = None
    """It starts with this step, and plays on under the next ones without holding them up."""
    close_up: VisualEffect | None = None
    """Drawn over everything, with or without motion."""
    texts: tuple[FloatingText, ...] = ()
    rolls: tuple[Roll, ...] | None = None
    """What the tray holds from now on."""
    focus: tuple[Spot, ...] = ()
    """What the camera keeps in view."""
    shake: float = 0
    delays_state: bool = False
    """Whether the state from before the event is shown until this is over."""
    delays_items: bool = False
    """The same, for the items on the ground alone."""
    foretells: BattleState | None = None
    """A later state to show meanwhile, because this step tells of the events up to it."""
