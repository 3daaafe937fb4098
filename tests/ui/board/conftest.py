import pytest

from game.play.match.match import MatchInfo
from game.ui.board import BoardView, InputMode
from game.ui.kit import Screen, Stack
from game.ui.panels.caption import caption
from game.ui.panels.whole_board_button import whole_board_button


class Table(Screen, InputMode):
    """A board that follows the fight, and notes the squares that are clicked."""

    first_focus = "board"

    def __init__(self, state):
        self.board, self.clicked, self.shown = BoardView(state, MatchInfo(""), self), [], []
        self.board.follow_fight()

    def marks(self):
        return self.shown

    def click(self, square):
        self.clicked.append(square)

    def update(self, now_ms):
        return self.board.update(self, now_ms)

    def view(self):
        return Stack(self.board.widget(), caption(self.board), whole_board_button(self.board))


@pytest.fixture
def table(drive):
    """`table(state)` gives a driver with a `board`."""

    def start(state, size=(920, 580)):
        game = drive(Table(state), size=size)
        game.board = game.screen.board
        game.step()
        return game

    return start
