"""Wait: pay to go on in a later fighter's tick."""

from game.battle.commands.command import Action, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Requests
from game.battle.ecs.world import World
from game.model.message import Message, message
from game.model.ruleset import Amount, Section
from game.rules.initiative import Shift, is_crashed


class WaitRules(Section, frozen=True):
    cost: Amount


def check_can_pay(actor: Fighter, cost: int) -> Message | None:
    """Whoever pays Initiative for an action must keep at least 1."""
    if cost and is_crashed(actor.initiative.score - cost):
        return message("low_initiative", needed=cost + 1, initiative=actor.initiative.score)
    return None


class Wait(Action, frozen=True, kw_only=True):
    do = "wait"
    listing = Listing("other", "3.6", "w", "timer-sand")
    cost = "free"

    target: str

    @classmethod
    def check_actor(cls, world: World, actor: Fighter) -> Message | None:
        return (
            super().check_actor(world, actor)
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

    @classmethod
    def targets(cls, world: World, actor: Fighter) -> list[Fighter]:
        return [other for other in world.standing() if other is not actor]
