"""Guard: a turn spent on Defence."""

from game.battle import requests as r
from game.battle.actions.wait import cannot_pay
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.statuses import StatusKind
from game.battle.world import World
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
    deeds = ("act", "guard")

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        return super().unready(world, actor) or cannot_pay(actor, world.rules[GuardRules].cost)

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.ShiftInitiative(Shift(actor.id, -world.rules[GuardRules].cost, "guard"))
        yield r.Give(actor.id, GUARDING.until(actor.id))
