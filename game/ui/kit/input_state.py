"""What the window, the mouse, the keyboard and the tooltip all need to know."""

from dataclasses import dataclass

from game.ui.kit.widget import PixelPos

OUTSIDE = (-1, -1)
"""The pointer's position when it is not over the window."""


@dataclass
class InputState:
    now: int
    """When this turn of the loop began, in milliseconds."""
    pointer: PixelPos = OUTSIDE
    using_keys: bool = False
    """The user last navigated by keyboard, so the focus is shown and stands in for the pointer."""
