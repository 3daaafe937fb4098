"""Marks for the doors that can be used, and for whatever bars the way."""

from collections.abc import Iterator

from game.battle.actions.door import Door
from game.board.lines import plain_length
from game.model.edges import Step
from game.model.grid import Grid, Square
from game.model.position import GROUND
from game.model.sections import BoardRules
from game.text.say import _, say
from game.ui.board.drawing.tween import between
from game.ui.board.marks.marks import EdgeLine, Handle, Mark, Reticle, Tag
from game.ui.board.picking.obstructions import Obstruction, stopping_a_dash
from game.ui.board.picking.planner import Planner
from game.ui.kit import theme


def door_handles(planner: Planner) -> Iterator[Mark]:
    """On each door that a click would open or close. An open doorway is left clear."""
    edges = planner.state.grid.edges
    for door in planner.door_ways:
        if planner.way_to([door]):
            line = edges[door].line
            if edges[door].open:
                yield Handle((line[0][0] - 0.5, line[0][1] - 0.5), "door-open", theme.GOOD)
            else:
                x, y = between(line[(len(line) - 1) // 2], line[len(line) // 2], 0.5)
                yield Handle((x - 0.5, y - 0.5), "door-closed", theme.GOLD)


def refused_door_tag(planner: Planner, step: Step) -> Tag:
    return Tag(between(*step, 0.5), _why_not_door(planner), theme.MUTED, "door-closed")


def _why_not_door(planner: Planner) -> str:
    with planner.battle.opened() as world:
        refusal = Door.built_in.check_actor(world, world[planner.active or ""])
    return say(refusal) if refusal else _("No safe dash reaches this door in this turn")


def barred_marks(planner: Planner, square: Square) -> Iterator[Mark]:
    """What keeps the active fighter from a free square that is near enough."""
    state, grid = planner.state, planner.state.grid
    is_free = grid.kind_at(square).walkable and square not in planner.occupants
    if grid.is_plain or not (planner.active and is_free) or square in planner.reachable_paths:
        return
    position, note, found = state[planner.active].position, "", None
    assert position
    if step := planner.door_before(square):
        found, can_open = Obstruction("door", step), planner.way_through_door(square)
        note = _("Click it, or press R, to open it") if can_open else _why_not_door(planner)
    elif position.height == GROUND:
        metres = plain_length(position.square, square, state.rules[BoardRules])
        if metres <= planner.sheet(planner.active).metres_left:
            found = stopping_a_dash(grid, position.square, square)
    if found:
        yield from obstruction_marks(grid, found)
        yield Tag(
            square, say("blocked.obstructed", obstruction=found.name), theme.WARNING, "cancel", note
        )


def obstruction_marks(grid: Grid, found: Obstruction) -> Iterator[Mark]:
    (x0, y0), (x1, y1) = found.step
    if found.kind == "door":
        doors = grid.doors_between(*found.step)
        yield from (EdgeLine(grid.edges[door].line, theme.WARNING) for door in doors)
    elif found.kind in ("hill", "enemy") or not grid.kind_at((x1, y1)).walkable:
        yield Reticle((x1, y1), theme.WARNING)
    else:
        x, y = (x0 + x1 + 1) / 2, (y0 + y1 + 1) / 2
        half = 0.5 if x0 == x1 or y0 == y1 else 0.25
        dx, dy = (y1 - y0) * half, (x0 - x1) * half
        yield EdgeLine(((x - dx, y - dy), (x + dx, y + dy)), theme.WARNING)
