"""Restrain (Trattenere): the victim loses its next turn, and can be dragged."""

from game.battle.actions.grapple import check_effect_due, effect_is_free
from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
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
    def is_free_for(cls, actor: Fighter) -> bool:
        return effect_is_free(actor)

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        if refusal := check_effect_due(actor) or super().check_actor(spec, world, actor):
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
