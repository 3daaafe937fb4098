"""Savage (Devastare): damage that a grapple's victim cannot defend against."""

from msgspec.structs import replace

from game.battle.actions.grapple import check_effect_due, effect_is_free
from game.battle.commands.action import ActionSpec, Choices, Listing
from game.battle.commands.attack import Attack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.message import Message
from game.rules.blows import ATTACK_KINDS, AttackKind, Blow, Harm
from game.rules.dice import DEFENCELESS


class Savage(Attack, frozen=True, kw_only=True):
    do = "savage"
    listing = Listing("grapple", "7.4", "1", "boxing-glove")
    capabilities = ("act", "savage")
    answerable = False
    plain = True

    kind: AttackKind = "withering"

    @classmethod
    def is_free_for(cls, actor: Fighter) -> bool:
        return effect_is_free(actor)

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return check_effect_due(actor) or super().check_actor(spec, world, actor)

    def subject(self, world: World, actor: Fighter) -> str:
        return actor.partner().id

    def harm(self, world: World) -> Harm:
        return self.kind

    def perform(self, world: World, actor: Fighter) -> Requests:
        return r.UseControl(actor.id), *super().perform(world, actor)

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        blow = super().plan(world, actor, target)
        attack = blow.attack if self.kind == "withering" else None
        return replace(blow, attack=attack, bar=DEFENCELESS)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {"kind": ATTACK_KINDS}
