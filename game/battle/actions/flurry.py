"""Flurry (Turbine): two Main actions, at a price."""

from game.battle import requests as r
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.statuses import StatusKind
from game.battle.world import World
from game.model.message import Message, message
from game.model.ruleset import Amount, Section


class FlurryRules(Section, frozen=True):
    dice: Amount
    defence: Amount


FLURRYING = StatusKind("flurrying", lambda rules: {"defence": -rules[FlurryRules].defence})
HURRIED = StatusKind(
    "hurried",
    lambda rules: {"action": -rules[FlurryRules].dice, "extra_mains": 1},
    forbids={"flurry": "no_action", "guard": "no_action"},
    listed=False,
)


class Flurry(Action, frozen=True, kw_only=True):
    do = "flurry"
    listing = Listing("other", "3.7", "y", "weather-tornado")
    cost = "free"
    deeds = ("act", "flurry")

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        too_late = message("no_action.flurry") if actor.turn.mains else None
        return super().unready(world, actor) or too_late

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.Give(actor.id, FLURRYING.until(actor.id))
        yield r.Give(actor.id, HURRIED.during(actor.id))
