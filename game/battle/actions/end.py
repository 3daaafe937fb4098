"""Ending the turn."""

from game.battle import requests as r
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.world import World
from game.model.message import Message, message


class End(Action, frozen=True, kw_only=True):
    do = "end"
    listing = Listing("other", "3.3", "e", "check")
    cost = "free"
    deeds = ()

    def check(self, world: World, actor: Fighter) -> Message | None:
        if actor.control and not actor.control.chosen:
            return message("must_choose", target=actor.partner().name)
        return None

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.EndTurn(actor.id)
