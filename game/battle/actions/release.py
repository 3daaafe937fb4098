"""Release (Rilasciare): let go of a grapple or hold, at any time."""

from game.battle import requests as r
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.world import World
from game.model.message import Message, message


class Release(Action, frozen=True, kw_only=True):
    do = "release"
    listing = Listing("grapple", "7.4", "z", "hand-wave")
    cost = "free"

    @classmethod
    def out_of_turn(cls, actor: Fighter) -> bool:
        return actor.bond("holder") is not None

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        empty_handed = None if actor.bond("holder") else message("no_action.not_holding")
        return super().unready(world, actor) or empty_handed

    def subject(self, world: World, actor: Fighter) -> str:
        return actor.partner().id

    def perform(self, world: World, actor: Fighter) -> Requests:
        bond = actor.bond()
        assert bond
        yield r.Lift(actor.id, bond.kind)
