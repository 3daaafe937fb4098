"""The board in the window, shared by the battle, the lab, replays and placement.

    self.board = BoardView(state, info, mode)        # once
    Row(self.board.widget(marks), panel)             # in the screen's `view`
    return self.board.update(self, now_ms)           # in its `update`

    self.board.show(state)                           # jump to a state
    self.board.playback.play(beats, state_after)     # or animate the way there

A `Mode` says what pointing, clicking and dragging mean, and which marks to draw. `Picker` is the
one that plays a turn; the panels that go with it are in `game.ui.panels`.
"""

from game.ui.board.looks import look_of, side_colour, side_number
from game.ui.board.marks import Arc, Area, Figure, Frame, Ghost, Mark, Tag, Trail
from game.ui.board.mode import Mode
from game.ui.board.view import BOARD, BoardView

__all__ = [
    "BOARD",
    "Arc",
    "Area",
    "BoardView",
    "Figure",
    "Frame",
    "Ghost",
    "Mark",
    "Mode",
    "Tag",
    "Trail",
    "look_of",
    "side_colour",
    "side_number",
]
