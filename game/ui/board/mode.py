"""What pointing at the board means. One mode is in force at a time."""

from collections.abc import Iterable

from game.model.grid import Square
from game.ui.board.marks import Mark
from game.ui.kit import Widget


class Mode:
    """As it stands it only looks on. The keyboard's cursor points and clicks as the mouse does."""

    def marks(self) -> Iterable[Mark]:
        """Asked whenever the screen's view is rebuilt."""
        return ()

    def tooltip(self, square: Square) -> Widget | str | None:
        return None

    def point(self, square: Square | None) -> None:
        """The pointer has come to another square, or left the board."""

    def click(self, square: Square) -> None:
        """The left button, or Enter."""

    def right_click(self, square: Square) -> None:
        """The right button, not dragged."""

    def grab(self, square: Square) -> bool:
        """The left button is dragged from here. True takes the drag, which else pans the board.

        `point` then hears of each square that it crosses, and `drop` of the last.
        """
        return False

    def drop(self, square: Square | None) -> None:
        """A drag that was taken has ended."""
