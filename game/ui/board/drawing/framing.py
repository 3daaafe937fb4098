"""Chooses the view that frames a fight."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pygame import FRect

from game.battle.state.snapshot import BattleState

Spot = tuple[float, float]
"""A place on the board, in squares: whole numbers are the centres of squares."""

_ELBOW_ROOM, _MARGIN = 2, 0.4
"""Squares in view round the decider, and round anyone else."""
_LESSON_MARGIN = 1.25
"""A whole square round a lesson, and a little of the next."""
_CLOSE_ENOUGH = 0.8
"""A view is kept while its squares are at least this share of the best size."""
_ROUNDING = 0.02


class Fight(NamedTuple):
    """The places that must be in view, and those that should be. Both start with the foremost."""

    needed: tuple[Spot, ...]
    wanted: tuple[Spot, ...] = ()
    lesson: tuple[Spot, ...] = ()
    """Every place that a drill will use. Knowing them, the camera can come closer."""


class Shot(NamedTuple):
    """What the camera looks at, and the pixels to a square."""

    centre: Spot
    size: int


def fight_of(state: BattleState, lesson: tuple[Spot, ...] = ()) -> Fight | None:
    """The decider and its nearest enemy, then the other fighters and the goals by distance."""
    decider = state.decider
    if not (decider and decider.position):
        return None
    here, team = decider.position.square, decider.identity.team
    placed = [
        (each.position.square, each.identity.team) for each in state.fighters if each.position
    ]
    placed += [(square, team) for squares in state.places() for square in squares]
    placed.sort(key=lambda pair: math.dist(here, pair[0]))
    enemies = [square for square, other in placed if other != team]
    return Fight((here, *enemies[:1]), tuple(square for square, _team in placed), lesson)


def bounds(spots: Collection[Spot], margin: float) -> FRect:
    """Of the squares at these spots."""
    xs, ys = zip(*spots, strict=True)
    centres = FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return centres.inflate(1 + 2 * margin, 1 + 2 * margin)


def view_of(shot: Shot, pixels: tuple[int, int]) -> FRect:
    return FRect(0, 0, pixels[0] / shot.size, pixels[1] / shot.size).move_to(center=shot.centre)


def holds(view: FRect, box: FRect) -> bool:
    return view.inflate(_ROUNDING, _ROUNDING).contains(box)


def lesson_shot(fight: Fight, pixels: tuple[int, int], largest: int) -> Shot:
    """The closest view of a drill's places and of all its fighters."""
    box = bounds((*fight.lesson, *fight.wanted), _LESSON_MARGIN)
    return Shot(box.center, min(largest, int(pixels[0] / box.w), int(pixels[1] / box.h)))


def shot_of(fight: Fight, pixels: tuple[int, int], sizes: Sequence[int], now: Shot | None) -> Shot:
    """At one of `sizes`, which start from the smallest. It is `now` if that will do.

    The closest size is for a fight that fits in it whole; the next is not given up for onlookers.
    """

    def fits(box: FRect, size: int) -> bool:
        return box.w * size <= pixels[0] and box.h * size <= pixels[1]

    def closest(box: FRect) -> int:
        return max((size for size in sizes if fits(box, size)), default=sizes[0])

    box = bounds(fight.needed[:1], _ELBOW_ROOM)
    core = box.union(bounds(fight.needed, _MARGIN))
    seen = list(fight.needed if fits(bounds(fight.needed, 0), sizes[0]) else fight.needed[:1])
    if len(seen) > 1:
        box = core if fits(core, sizes[0]) else bounds(seen, 0)
    least = min(closest(core), sizes[-2:][0])
    for spot in fight.wanted:
        if fits(wider := box.union(bounds([spot], _MARGIN)), least):
            box = wider
    best = Shot(box.center, min(closest(box), closest(core)))
    if now and _CLOSE_ENOUGH * best.size <= now.size <= sizes[-1]:
        view = view_of(now, pixels)
        in_view = sum(view.collidepoint(spot) for spot in fight.wanted)
        at_best = sum(view_of(best, pixels).collidepoint(spot) for spot in fight.wanted)
        if holds(view, bounds(seen, _MARGIN / 2)) and in_view >= _CLOSE_ENOUGH * at_best:
            return now
    return best
