"""The dash, and split movement (Movimento spezzato)."""

from collections.abc import Iterable
from typing import Self

from game.battle.commands.action import ActionSpec, Listing, SquareAction
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.movement import (
    check_dashes_left,
    check_distance,
    metres_left,
    pathfinder_for,
)
from game.battle.queries.paths import MovePath
from game.battle.state.agenda import Requests
from game.model.grid import Square
from game.model.message import Message, message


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

    @classmethod
    def along(cls, path: MovePath) -> tuple[Self, ...]:
        return tuple([cls(to=route.end) for route in path.routes])
