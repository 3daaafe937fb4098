"""Changing height."""

from game.battle.commands.action import Action, ActionSpec, Choices, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.movement import allowance
from game.battle.state.agenda import Requests
from game.board.steps import can_stop_on
from game.model.message import Message, message
from game.model.position import HEIGHTS, Height
from game.model.sections import FlightRules, MovementRules


class Fly(Action, frozen=True, kw_only=True):
    do = "fly"
    listing = Listing("move", "5.5", "v", "bird")
    cost = "free"
    capabilities = ("act", "fly")

    height: Height

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        if refusal := super().check_actor(spec, world, actor):
            return refusal
        if not actor.stance().has_wings:
            return message("cannot_fly", fighter=actor.name)
        return message("cannot_fly.again") if cls.do in actor.turn.done else None

    def check(self, world: World, actor: Fighter) -> Message | None:
        if self.height == actor.height:
            return message("no_action.same_height")
        if not can_stop_on(world.grid.kind_at(actor.at), self.height):
            return message("blocked.landing")
        move, stride = stats.move(actor).total, actor.stride
        left = max(0, allowance(move, stride.dashes, world.rules[MovementRules]) - stride.metres)
        metres = self._metres(world, actor)
        return message("too_far", metres=metres, left=left) if metres > left else None

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.ChangeHeight(actor.id, self.height, self._metres(world, actor))

    def _metres(self, world: World, actor: Fighter) -> int:
        return world.rules[FlightRules].between(actor.height, self.height)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {"height": [height for height in HEIGHTS if height != actor.height]}
