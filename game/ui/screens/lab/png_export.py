"""The whole board as a PNG, with whatever is marked on it."""

from collections.abc import Iterable
from pathlib import Path

from pygame import Rect

from game.battle.state.snapshot import BattleState
from game.play.match.match import MatchInfo
from game.ui.board import BoardView, Mark
from game.ui.export.offscreen import Offscreen, save_png

_SQUARE_PIXELS, _MAX_SIDE_PIXELS = 72, 4096
_FULL_ZOOM_OUT = -99


def write_png(state: BattleState, info: MatchInfo, marks: Iterable[Mark], path: Path) -> None:
    across, down = state.grid.width + 1, state.grid.height + 1
    square = min(_SQUARE_PIXELS, _MAX_SIDE_PIXELS // max(across, down))
    size = across * square, down * square
    board = BoardView(state, info)
    board.camera.set_viewport(Rect((0, 0), size))
    board.camera.zoom(_FULL_ZOOM_OUT)
    save_png(Offscreen(lambda: board.widget(marks), size, 1.25).draw(), path)
