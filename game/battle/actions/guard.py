"""Guard: a turn spent on Defence."""

from game.battle.commands.action import Action, ActionSpec, Listing, check_can_pay
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.model.message import Message
from game.model.ruleset import Amount, Section
from game.rules.initiative import Shift


class GuardRules(Section, frozen=True):
    cost: Amount
    defence: Amount


GUARDING = StatusKind("guarding", lambda rules: {"defence": rules[GuardRules].defence})


class Guard(Action, frozen=True, kw_only=True):
    do = "guard"
    listing = Listing("other", "3.8", "p", "shield")
    capabilities = ("act", "guard")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return super().check_actor(spec, world, actor) or check_can_pay(
            actor, world.rules[GuardRules].cost
        )

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.ShiftInitiative(Shift(actor.id, -world.rules[GuardRules].cost, "guard"))
        yield r.AddStatus(actor.id, GUARDING.until(actor.id))
