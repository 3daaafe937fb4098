"""Positions along a straight line or an arc, for things in flight."""

import math

from game.ui.board.drawing.camera import Spot


def between(start: Spot, end: Spot, share: float, rise: float = 0) -> Spot:
    """That share of the way, along an arc that is `rise` squares high."""
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y - rise * 4 * share * (1 - share)


def arc_rise(start: Spot, end: Spot) -> float:
    return min(1.6, 0.3 + math.dist(start, end) / 6)
