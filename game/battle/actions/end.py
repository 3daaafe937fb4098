"""Ending the turn."""

from game.battle.commands.action import Action, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.message import Message, message


class End(Action, frozen=True, kw_only=True):
    do = "end"
    listing = Listing("other", "3.3", "e", "check")
    cost = "free"
    capabilities = ()

    def check(self, world: World, actor: Fighter) -> Message | None:
        if actor.control and not actor.control.chosen:
            return message("must_choose", target=actor.partner().name)
        return None

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.EndTurn(actor.id)
