"""The way to each door that a fighter could open or close in this turn."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.queries.paths import MovePath
from game.board.lines import neighbours_straight_first
from game.model.edges import Step
from game.model.grid import Grid, Square


class DoorWay(NamedTuple):
    dashes: tuple[Dash, ...]
    door: Door


def door_ways(grid: Grid, here: Square, paths: Mapping[Square, MovePath]) -> dict[int, DoorWay]:
    """By each door's place among the edges, the easiest first. None leads through fire."""
    safe = sorted((path for path in paths.values() if not path.hurts), key=MovePath.drawbacks)
    ways: dict[int, DoorWay] = {}
    for path in (None, *safe):
        start = path.end if path else here
        for to in neighbours_straight_first(start):
            for door in grid.doors_between(start, to):
                ways.setdefault(door, DoorWay(Dash.along(path) if path else (), Door(to=to)))
    return ways


def first_closed_door(grid: Grid, here: Square, path: MovePath) -> Step | None:
    squares = (square for route in path.routes for square in route.squares)
    steps = pairwise((here, *squares))
    return next((step for step in steps if grid.edge_between(*step) == "door"), None)
