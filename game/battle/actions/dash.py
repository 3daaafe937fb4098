"""The dash, split movement (Movimento spezzato), and the jump (Salto), which is a dash too."""

from collections.abc import Iterable

from game.battle.commands.action import ActionSpec, Listing, SquareAction
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.movement import (
    check_can_jump,
    check_dashes_left,
    check_distance,
    metres_left,
    pathfinder_for,
)
from game.battle.queries.paths import MovePath
from game.battle.state.agenda import Requests
from game.board.jumps import gap_of, jump_range
from game.board.pathfinder import stops_within
from game.board.steps import SLOPE
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import GROUND


class Dash(SquareAction, frozen=True, kw_only=True):
    do = "dash"
    listing = Listing("move", "5.3", "j", "run")
    cost = "free"
    capabilities = ("act", "move")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return super().check_actor(spec, world, actor) or check_dashes_left(world, actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        pathfinder = pathfinder_for(world, actor)
        if self.to == actor.at or not pathfinder.is_free(self.to):
            return message("blocked.square")
        routes = pathfinder.routes(actor.at, self.to)
        return check_distance(world, actor, routes) if routes else message("blocked.way")

    def perform(self, world: World, actor: Fighter) -> Requests:
        route = pathfinder_for(world, actor).dash(actor.at, self.to, metres_left(world, actor))
        assert route
        yield r.Move(actor.id, route, dragging=actor.partner().id if actor.control else None)

    @classmethod
    def squares(cls, spec: ActionSpec, world: World, actor: Fighter) -> Iterable[Square]:
        return pathfinder_for(world, actor).dashes(actor.at, metres_left(world, actor))

    @staticmethod
    def along(path: MovePath) -> tuple["Dash", ...]:
        return tuple([(Jump if route.jump else Dash)(to=route.end) for route in path.routes])


class Jump(Dash, frozen=True, kw_only=True):
    do = "jump"
    listing = Listing("move", "14.4", "shift+j", "debug-step-over")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return check_can_jump(world, actor) or super().check_actor(spec, world, actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        pathfinder = pathfinder_for(world, actor)
        if self.to == actor.at or not pathfinder.is_free(self.to):
            return message("blocked.square")
        routes = pathfinder.jumps(actor.at, self.to)
        if not routes:
            too_high = world.grid.rise(actor.at, self.to) > SLOPE
            return message("blocked.too_high" if too_high else "blocked.jump")
        gap = min(gap_of(actor.at, route.squares, pathfinder.rules) for route in routes)
        if gap > (jump := actor.stance().jump):
            return message("too_far.jump", metres=gap, jump=jump)
        return check_distance(world, actor, routes)

    def perform(self, world: World, actor: Fighter) -> Requests:
        route = pathfinder_for(world, actor).jump_to(actor.at, self.to, metres_left(world, actor))
        assert route
        yield r.Move(actor.id, route)

    @classmethod
    def squares(cls, spec: ActionSpec, world: World, actor: Fighter) -> Iterable[Square]:
        pathfinder, left = pathfinder_for(world, actor), metres_left(world, actor)
        farthest = min(left, jump_range(actor.stance().jump, pathfinder.rules))
        near = stops_within(world.grid, pathfinder.rules, GROUND, actor.at, farthest)
        return [square for square in near if pathfinder.jump_to(actor.at, square, left)]
