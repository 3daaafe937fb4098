"""The whole board as a PNG, with whatever is marked on it."""

import io
from collections.abc import Iterable
from pathlib import Path

import pygame

from game.battle.state.snapshot import BattleState
from game.files.io.writing import write_atomically
from game.play.match.match import MatchInfo
from game.ui.board import BoardView, Mark
from game.ui.kit import theme

_SQUARE_PIXELS, _MAX_SIDE_PIXELS = 72, 4096
_FULL_ZOOM_OUT = -99


def write_png(state: BattleState, info: MatchInfo, marks: Iterable[Mark], path: Path) -> None:
    across, down = state.grid.width + 1, state.grid.height + 1
    square = min(_SQUARE_PIXELS, _MAX_SIDE_PIXELS // max(across, down))
    picture = pygame.Surface((across * square, down * square))
    picture.fill(theme.BACKGROUND)
    board = BoardView(state, info)
    board.camera.set_viewport(picture.get_rect())
    board.camera.zoom(_FULL_ZOOM_OUT)
    board.widget(marks).paint(picture, picture.get_rect(), 1.25)
    file = io.BytesIO()
    pygame.image.save(picture, file, "board.png")
    write_atomically(path, file.getvalue())
