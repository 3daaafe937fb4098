"""Stand up, and the cooldown that follows a control effect."""

from game.battle.actions.trip import PRONE
from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.model.message import Message, message
from game.model.ruleset import Section


class SteadyRules(Section, frozen=True):
    after_standing: bool
    after_hold: bool


STEADY = StatusKind("steady", forbids={"be_tripped": "immune", "be_held": "immune"})


def standing_up(world: World, fighter: Fighter) -> Requests:
    yield r.RemoveStatus(fighter.id, PRONE.name)
    if world.rules[SteadyRules].after_standing:
        yield r.AddStatus(fighter.id, STEADY.through(fighter.id))


class Stand(Action, frozen=True, kw_only=True):
    do = "stand"
    listing = Listing("move", "8.4", "k", "human-handsup")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        upright = None if actor.status(PRONE) else message("no_action.upright")
        return actor.forbidden("act") or upright or super().check_actor(spec, world, actor)

    def perform(self, world: World, actor: Fighter) -> Requests:
        return standing_up(world, actor)
