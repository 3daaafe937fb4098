"""Release (Rilasciare): let go of a grapple or hold, at any time."""

from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.message import Message, message


class Release(Action, frozen=True, kw_only=True):
    do = "release"
    listing = Listing("grapple", "7.4", "z", "hand-wave")
    cost = "free"

    @classmethod
    def out_of_turn(cls, actor: Fighter) -> bool:
        return actor.bond("holder") is not None

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        empty_handed = None if actor.bond("holder") else message("no_action.not_holding")
        return super().check_actor(spec, world, actor) or empty_handed

    def subject(self, world: World, actor: Fighter) -> str:
        return actor.partner().id

    def perform(self, world: World, actor: Fighter) -> Requests:
        bond = actor.bond()
        assert bond
        yield r.RemoveStatus(actor.id, bond.kind)
