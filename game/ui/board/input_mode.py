"""What input on the board means. One mode is active at a time."""

from collections.abc import Iterable

from game.model.grid import Square
from game.ui.board.marks.marks import Mark
from game.ui.kit import Widget


class InputMode:
    """The base class ignores input. The keyboard's cursor points and clicks as the mouse does."""

    def marks(self) -> Iterable[Mark]:
        """Asked whenever the screen's view is rebuilt."""
        return ()

    def tooltip(self, square: Square) -> Widget | str | None:
        return None

    def point(self, square: Square | None) -> None:
        """The pointer has moved to another square, or left the board."""

    def click(self, square: Square) -> None:
        """The left button, or Enter."""

    def right_click(self, square: Square) -> None:
        """The right button, not dragged."""

    def grab(self, square: Square) -> bool:
        """A left drag starts here. Return True to capture it; otherwise it pans the board.

        `point` is then called for each square that it crosses, and `drop` for the last.
        """
        return False

    def drop(self, square: Square | None) -> None:
        """A captured drag has ended."""
