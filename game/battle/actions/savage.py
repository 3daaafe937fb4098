"""Savage (Devastare): damage that a grapple's victim cannot defend against."""

from msgspec.structs import replace

from game.battle import requests as r
from game.battle.actions.grapple import cost_of_effect, no_effect_to_choose
from game.battle.attacks import Attack
from game.battle.commands import Choices, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Cost, Requests
from game.battle.world import World
from game.model.message import Message
from game.model.terms import Sum
from game.rules.blows import KINDS, Blow, Harm, Kind
from game.rules.dice import Bar

_DEFENCELESS = Bar(Sum(), needed=0)


class Savage(Attack, frozen=True, kw_only=True):
    do = "savage"
    listing = Listing("grapple", "7.4", "1", "boxing-glove")
    deeds = ("act",)
    answerable = False
    plain = True

    kind: Kind = "withering"

    @classmethod
    def cost_for(cls, actor: Fighter) -> Cost:
        return cost_of_effect(actor)

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        return no_effect_to_choose(actor) or super().unready(world, actor)

    def subject(self, world: World, actor: Fighter) -> str:
        return actor.partner().id

    def harm(self, world: World) -> Harm:
        return self.kind

    def perform(self, world: World, actor: Fighter) -> Requests:
        return r.UseControl(actor.id), *super().perform(world, actor)

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        blow = super().plan(world, actor, target)
        attack = blow.attack if self.kind == "withering" else None
        return replace(blow, attack=attack, bar=_DEFENCELESS)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {"kind": KINDS}
