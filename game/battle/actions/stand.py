"""Stand up, and the cooldown that follows a control effect."""

from game.battle import requests as r
from game.battle.actions.trip import PRONE
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.statuses import StatusKind
from game.battle.world import World
from game.model.message import Message, message
from game.model.ruleset import Section


class SteadyRules(Section, frozen=True):
    after_standing: bool
    after_hold: bool


STEADY = StatusKind("steady", forbids={"be_tripped": "immune", "be_held": "immune"})


def standing_up(world: World, fighter: Fighter) -> Requests:
    yield r.Lift(fighter.id, PRONE.name)
    if world.rules[SteadyRules].after_standing:
        yield r.Give(fighter.id, STEADY.through(fighter.id))


class Stand(Action, frozen=True, kw_only=True):
    do = "stand"
    listing = Listing("move", "8.4", "k", "human-handsup")

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        upright = None if actor.status(PRONE) else message("no_action.upright")
        return actor.forbidden("act") or upright or super().unready(world, actor)

    def perform(self, world: World, actor: Fighter) -> Requests:
        return standing_up(world, actor)
