"""Marks for what is being chosen: targets, a technique's range and the route pointed at."""

from collections.abc import Iterator
from functools import lru_cache

from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Target
from game.battle.ecs.events import WentOut
from game.model.grid import Square
from game.model.techniques import Technique
from game.ui.board.marks.marks import Area, EdgeLine, Mark, Reticle
from game.ui.board.marks.technique_marks import empty_area_marks, range_marks
from game.ui.board.picking.directions import Fan, fan_marks
from game.ui.board.picking.planner import Plan, Planner
from game.ui.board.picking.preview_marks import bystander_marks, out_marks
from game.ui.board.picking.route_marks import route_marks
from game.ui.kit import theme


def target_marks(
    planner: Planner, action: ActionSpec, target: Target | None, fan: Fan
) -> Iterator[Mark]:
    if action.command is Door:
        edges = planner.state.grid.edges
        yield from (EdgeLine(edges[door].line, theme.LINK) for door in planner.door_ways)
        return
    at_square, leads = action.targeting == "square", planner.leads(action)
    listed = () if action.technique and at_square else planner.targets(action)
    ready = (each for each in listed if each in leads or planner.is_ready(action, each))
    squares = [planner.square_of(each) for each in ready if each != target]
    color = theme.GOOD if action.targeting == "ally" else theme.BAD
    if at_square and squares:
        yield Area(
            frozenset(squares), theme.LINK if issubclass(action.command, Dash) else color, 0.12
        )
    else:
        yield from (Reticle(square, color) for square in squares)
    if target and planner.can_aim(action, target):
        yield Reticle(planner.square_of(target), theme.GOLD)
        if fan:
            yield from fan_marks(fan, planner.square_of(target))


def technique_aim_marks(
    planner: Planner, technique: Technique, plan: Plan | None
) -> Iterator[Mark]:
    yield from _range_marks(planner, technique)
    if planner.active and plan and plan.refusal and technique.area is not None:
        aim = last.aim if isinstance(last := plan.commands[-1], Action) else None
        square = planner.square_of(aim) if aim else None
        yield from empty_area_marks(planner.battle, planner.active, technique, square)


@lru_cache(maxsize=1)
def _range_marks(planner: Planner, technique: Technique) -> list[Mark]:
    return list(range_marks(planner.battle, planner.active or "", technique))


def path_marks(planner: Planner, square: Square | None) -> Iterator[Mark]:
    if not (planner.active and square in planner.reachable_paths):
        return
    move_path = planner.reachable_paths[square]
    yield from route_marks(planner.state, planner.active, move_path)
    # Only a status, such as a grip, makes a dash move anyone else.
    if move_path.hurts or planner.state[planner.active].statuses.all:
        forecast = planner.plan(Dash.along(move_path)).forecast
        yield from bystander_marks(forecast)
        for branch in forecast.branches[:1] if forecast else ():
            for event in (*branch.lead_up, *branch.events):
                if isinstance(event, WentOut) and event.fighter == planner.active:
                    yield from out_marks(event)
