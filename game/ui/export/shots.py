"""Chooses a view that holds still for as much of an excerpt as it can."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from pygame import FRect

from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.model.grid import Grid, Square
from game.play.match.match import Ply
from game.ui.board.drawing.framing import Shot, bounds, view_of
from game.ui.kit.widget import PixelSize

_FEWEST_ROWS, _MOST_ROWS = 6.5, 15
"""The squares in the height of the view: closer is too bare, and further too small to read."""
_MOST_ROWS_FOR_ONLOOKERS = 9
_MARGIN = 0.9


def standing(state: BattleState) -> set[Square]:
    return {each.position.square for each in state.fighters if each.position}


def places_of(plies: Iterable[Ply]) -> set[Square]:
    """Where those who acted, or were acted on, have been."""
    return {square for ply in plies for square in _places(ply)}


def _places(ply: Ply) -> Iterator[Square]:
    for beat in ply.beats:
        match beat.event:
            case e.Declared(by=by, target=target):
                cast = (each for each in beat.state.fighters if each.id in (by, target))
                yield from (each.position.square for each in cast if each.position)
            case e.Moved(start=start, path=path):
                yield from (start, *path[-1:])
            case e.AreaCovered(squares=squares):
                yield from squares


def shot_holding(
    needed: Collection[Square], wanted: Collection[Square], grid: Grid, pixels: PixelSize
) -> Shot | None:
    """Of all that is `needed`, and then the nearest of the `wanted`. None if it is too small."""
    if not needed:
        return None
    board = FRect(-0.5, -0.5, grid.width, grid.height)
    box = bounds(needed, _MARGIN).clip(board)
    if _size_for(box, pixels) < pixels[1] / _MOST_ROWS:
        return None
    smallest = min(_size_for(box, pixels), pixels[1] / _MOST_ROWS_FOR_ONLOOKERS)
    for square in _by_distance(wanted, box.center):
        wider = box.union(bounds([square], _MARGIN).clip(board))
        box = wider if _size_for(wider, pixels) >= smallest else box
    # Rather than leave bars beside the board, come as close as the fight allows.
    size = max(1, int(min(_size_for(box, pixels), pixels[1] / min(_FEWEST_ROWS, grid.height))))
    return Shot(view_of(Shot(box.center, size), pixels).clamp(board).center, size)


def _size_for(box: FRect, pixels: PixelSize) -> float:
    return min(pixels[0] / box.w, pixels[1] / box.h)


def _by_distance(squares: Collection[Square], to: Sequence[float]) -> list[Square]:
    return sorted(squares, key=lambda square: (math.dist(square, to), square))
