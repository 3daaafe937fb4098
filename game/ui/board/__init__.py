"""The board in the window, shared by the battle, the lab, replays and placement.

    self.board = BoardView(state, info, mode)        # once
    Row(self.board.widget(marks), panel)             # in the screen's `view`
    return self.board.update(self, now_ms)           # in its `update`

    self.board.show(state)                           # jump to a state
    self.board.playback.play(beats, state_after)     # or animate the way there

An `InputMode` says what pointing, clicking and dragging mean, and which marks to draw. `Picker` is
the one that plays a turn; the panels that go with it are in `game.ui.panels`.
"""

from game.ui.board.drawing.appearance import look_of, side_colour, side_number
from game.ui.board.input_mode import InputMode
from game.ui.board.marks.marks import Arc, Area, Ghost, Mark, Reticle, SquareNumber, Tag, Trail
from game.ui.board.view import BOARD, BoardView

__all__ = [
    "BOARD",
    "Arc",
    "Area",
    "BoardView",
    "Ghost",
    "InputMode",
    "Mark",
    "Reticle",
    "SquareNumber",
    "Tag",
    "Trail",
    "look_of",
    "side_colour",
    "side_number",
]
