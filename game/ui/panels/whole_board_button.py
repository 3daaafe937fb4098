"""The button that shows the whole board, and goes back from it to the fight."""

from game.text.say import _
from game.ui.board import BoardView
from game.ui.kit import Anchored, Button, Child, theme


def whole_board_button(board: BoardView) -> Child:
    """To lay over a board that follows the fight. It keeps out of close-ups."""
    if board.playback.in_close_up:
        return None
    whole = board.camera.framing == "board"
    button = board.overlays["whole_board"] = Button(
        "whole_board",
        "",
        board.toggle_whole_board,
        icon="image-filter-center-focus" if whole else "map-outline",
        tooltip=_("Follow the fight") if whole else _("Show the whole map"),
    )
    return Anchored(button, x="end", y="start", margin=theme.M)
