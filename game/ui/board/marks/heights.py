"""The height of each plateau, written on it as on a map."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from statistics import fmean

from game.battle.state.snapshot import BattleState
from game.board.lines import straight_neighbours
from game.model.grid import Grid, Square
from game.model.sections import BoardRules
from game.model.terrain import Terrain
from game.text.say import _
from game.ui.art.tiles import visible_squares
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import faded, tag
from game.ui.board.marks.marks import GROUND_LAYER, Mark
from game.ui.kit import theme

_BLOCK = 24
"""A large map is worked out in blocks of this many squares across, as they come into view."""
_APART = 7
"""The squares between two labels of one plateau."""
_SMALLEST_PLATEAU = 3
"""Fewer squares are only a stair, unless they are a summit."""
_SMALLEST_LABELLED_PX = 24


class HeightLabels(Mark, frozen=True):
    """`metres` are those of one level."""

    layer = GROUND_LAYER
    grid: Grid
    metres: int
    taken: frozenset[Square] = frozenset()
    """A label steps aside from these."""

    @classmethod
    def of(cls, state: BattleState) -> "HeightLabels":
        fighters = state.fighters if state.grid.levels else ()
        taken = frozenset(each.position.square for each in fighters if each.position)
        return cls(state.grid, state.rules[BoardRules].level, taken)

    def squares(self, corner: Square = (0, 0)) -> Iterator[Square]:
        """Those with a label, in the block with that top left square."""
        grid = self.grid
        for square in _labelled_squares(grid, corner):
            near = (
                at for at in (square, *straight_neighbours(square)) if grid.kind_at(at).walkable
            )
            free = (at for at in near if at not in self.taken and not grid.rise(square, at))
            yield from islice(free, 1)

    def draw(self, painter: BoardPainter) -> None:
        grid, camera = self.grid, painter.camera
        if not grid.levels or painter.size < _SMALLEST_LABELLED_PX:
            return
        seen = visible_squares(grid, painter.surface, camera.origin, painter.size)
        across = range(seen.left // _BLOCK * _BLOCK, seen.right, _BLOCK)
        down = range(seen.top // _BLOCK * _BLOCK, seen.bottom, _BLOCK)
        pixels = max(11, painter.badge_size * 2 // 3)
        for corner in product(across, down):
            for x, y in self.squares(corner):
                words = _("{metres} m", metres=grid.level_at((x, y)) * self.metres)
                image = faded(tag(words, "arrow-up-thick", theme.TEXT, pixels), 0.72)
                painter.draw_sprite(image, (x, y - 0.27))


@lru_cache(maxsize=64)
def _labelled_squares(grid: Grid, corner: Square) -> list[Square]:
    """Clear ground in a plateau's middle is preferred."""
    chosen: list[Square] = []
    for plateau in _plateaus(grid, corner):
        below = {
            at
            for at in plateau
            if any(_is_higher(grid, at, near) for near in straight_neighbours(at))
        }
        if below and len(plateau) < _SMALLEST_PLATEAU:
            continue
        middle = fmean(x for x, _y in plateau), fmean(y for _x, y in plateau)
        ranked = sorted(
            (grid.at(at) is not Terrain.OPEN, at in below, math.dist(at, middle), at)
            for at in plateau
        )
        own: list[Square] = []
        for *_rank, square in ranked:
            if all(math.dist(square, other) >= _APART for other in own):
                own.append(square)
        chosen += own
    return chosen


def _plateaus(grid: Grid, corner: Square) -> Iterator[list[Square]]:
    """Each stretch of walkable ground at one level above 0."""
    x, y = corner
    block = product(range(x, x + _BLOCK), range(y, y + _BLOCK))
    left = {at for at in block if grid.kind_at(at).walkable and grid.level_at(at)}
    while left:
        plateau = [left.pop()]
        for square in plateau:
            joined = [
                at for at in straight_neighbours(square) if at in left and not grid.rise(square, at)
            ]
            left.difference_update(joined)
            plateau += joined
        yield plateau


def _is_higher(grid: Grid, square: Square, near: Square) -> bool:
    return near in grid and grid.rise(square, near) > 0
