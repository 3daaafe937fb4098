"""The dash, and split movement (Movimento spezzato)."""

from game.battle import requests as r
from game.battle.commands import Action, Choices, Listing
from game.battle.fighter import Fighter
from game.battle.moving import metres_left, out_of_dashes, passage_for, too_far
from game.battle.requests import Requests
from game.battle.world import World
from game.model.grid import Square
from game.model.message import Message, message


class Dash(Action, frozen=True, kw_only=True):
    do = "dash"
    listing = Listing("move", "5.3", "j", "run")
    cost = "free"
    deeds = ("act", "move")

    to: Square

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        return super().unready(world, actor) or out_of_dashes(world, actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        passage = passage_for(world, actor)
        if self.to == actor.at or not passage.is_free(self.to):
            return message("blocked.square")
        routes = passage.routes(actor.at, self.to)
        return too_far(world, actor, routes) if routes else message("blocked.way")

    def perform(self, world: World, actor: Fighter) -> Requests:
        route = passage_for(world, actor).dash(actor.at, self.to, metres_left(world, actor))
        assert route
        bond = actor.bond("holder")
        yield r.Move(actor.id, route, dragging=bond.other if bond else None)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {"to": list(passage_for(world, actor).dashes(actor.at, metres_left(world, actor)))}
