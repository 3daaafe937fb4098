"""Mount: take a riderless mount."""

from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.reach import lying_near
from game.battle.state.agenda import Requests
from game.battle.state.components import GroundItem
from game.model.message import Message, message
from game.model.position import GROUND


class MountUp(Action, frozen=True, kw_only=True):
    do = "mount"
    listing = Listing("move", "5.8", "m", "horse")
    capabilities = ("act", "mount")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        mounted = message("no_action.mounted") if actor.riding else None
        return super().check_actor(spec, world, actor) or mounted

    def check(self, world: World, actor: Fighter) -> Message | None:
        if actor.height != GROUND:
            return message("out_of_reach.in_the_air")
        return None if _mounts_near(world, actor) else message("out_of_reach.mount")

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.Ride(actor.id, _mounts_near(world, actor)[0])


def _mounts_near(world: World, actor: Fighter) -> list[GroundItem]:
    return [each for each in lying_near(world, actor) if each.item.id in world.armoury.mounts]
