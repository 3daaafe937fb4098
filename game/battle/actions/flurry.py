"""Flurry (Turbine): two Main actions, at a price."""

from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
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
    capabilities = ("act", "flurry")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        too_late = message("no_action.flurry") if actor.turn.mains else None
        return super().check_actor(spec, world, actor) or too_late

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.AddStatus(actor.id, FLURRYING.until(actor.id))
        yield r.AddStatus(actor.id, HURRIED.during(actor.id))
