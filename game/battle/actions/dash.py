"""The dash, and split movement (Movimento spezzato)."""

from game.battle.commands.command import Action, Choices, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Requests
from game.battle.ecs.world import World
from game.battle.queries.movement import (
    check_dashes_left,
    check_distance,
    metres_left,
    pathfinder_for,
)
from game.model.grid import Square
from game.model.message import Message, message


class Dash(Action, frozen=True, kw_only=True):
    do = "dash"
    listing = Listing("move", "5.3", "j", "run")
    cost = "free"
    capabilities = ("act", "move")

    to: Square

    @classmethod
    def check_actor(cls, world: World, actor: Fighter) -> Message | None:
        return super().check_actor(world, actor) or check_dashes_left(world, actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        pathfinder = pathfinder_for(world, actor)
        if self.to == actor.at or not pathfinder.is_free(self.to):
            return message("blocked.square")
        routes = pathfinder.routes(actor.at, self.to)
        return check_distance(world, actor, routes) if routes else message("blocked.way")

    def perform(self, world: World, actor: Fighter) -> Requests:
        route = pathfinder_for(world, actor).dash(actor.at, self.to, metres_left(world, actor))
        assert route
        bond = actor.bond("holder")
        yield r.Move(actor.id, route, dragging=bond.other if bond else None)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {
            "to": list(pathfinder_for(world, actor).dashes(actor.at, metres_left(world, actor)))
        }
