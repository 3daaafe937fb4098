"""Restrain (Trattenere): the victim loses its next turn, and can be dragged."""

from game.battle.actions.grapple import check_effect_due, cost_of_effect
from game.battle.commands.command import Action, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Cost, Requests
from game.battle.ecs.world import World
from game.battle.state.statuses import StatusKind
from game.model.message import Message, message
from game.model.ruleset import Amount, Section


class RestrainRules(Section, frozen=True):
    control: Amount


RESTRAINED = StatusKind("restrained", forbids={"act": "held", "react": "held"}, bond="part")
DRAGGING = StatusKind("dragging", allows=("move",), bond="part", listed=False)


class Restrain(Action, frozen=True, kw_only=True):
    do = "restrain"
    listing = Listing("grapple", "7.4", "2", "handcuffs")

    @classmethod
    def cost_for(cls, actor: Fighter) -> Cost:
        return cost_of_effect(actor)

    @classmethod
    def check_actor(cls, world: World, actor: Fighter) -> Message | None:
        if refusal := check_effect_due(actor) or super().check_actor(world, actor):
            return refusal
        needed = world.rules[RestrainRules].control
        if actor.control and actor.control.turns < needed:
            return message("no_control.restrain", needed=needed)
        return None

    def subject(self, world: World, actor: Fighter) -> str:
        return actor.partner().id

    def perform(self, world: World, actor: Fighter) -> Requests:
        victim = actor.partner().id
        yield r.UseControl(actor.id, world.rules[RestrainRules].control)
        yield r.AddStatus(victim, RESTRAINED.through(victim, other=actor.id))
        yield r.AddStatus(actor.id, DRAGGING.during(actor.id, other=victim))
