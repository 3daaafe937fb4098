"""Wait: pay to go on in a later fighter's tick."""

from game.battle.commands.action import ActionSpec, FighterAction, Listing, check_can_pay
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.message import Message, message
from game.model.ruleset import Amount, Section
from game.rules.initiative import Shift


class WaitRules(Section, frozen=True):
    cost: Amount


class Wait(FighterAction, frozen=True, kw_only=True):
    do = "wait"
    listing = Listing("other", "3.6", "w", "timer-sand")
    cost = "free"
    targeting = "fighter"

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return (
            super().check_actor(spec, world, actor)
            or (message("no_action.wait") if actor.turn.done else None)
            or check_can_pay(actor, world.rules[WaitRules].cost)
        )

    def check(self, world: World, actor: Fighter) -> Message | None:
        target = world[self.target]
        if target.out:
            return message("wrong_target.out", target=target.name)
        if target.turn.stage != "coming":
            return message("wrong_target.started", target=target.name)
        return None

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.ShiftInitiative(Shift(actor.id, -world.rules[WaitRules].cost, "wait"))
        yield r.Suspend(actor.id, until=self.target)
