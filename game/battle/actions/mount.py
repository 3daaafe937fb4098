"""Mount: take a riderless mount."""

from game.battle import requests as r
from game.battle.commands import Action, Listing
from game.battle.components import Lying
from game.battle.fighter import Fighter
from game.battle.reach import lying_near
from game.battle.requests import Requests
from game.battle.world import World
from game.model.message import Message, message
from game.model.position import GROUND


class Mount(Action, frozen=True, kw_only=True):
    do = "mount"
    listing = Listing("move", "5.8", "m", "horse")
    deeds = ("act", "mount")

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        mounted = message("no_action.mounted") if actor.riding else None
        return super().unready(world, actor) or mounted

    def check(self, world: World, actor: Fighter) -> Message | None:
        if actor.height != GROUND:
            return message("out_of_reach.in_the_air")
        return None if _mounts_near(world, actor) else message("out_of_reach.mount")

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.Ride(actor.id, _mounts_near(world, actor)[0])


def _mounts_near(world: World, actor: Fighter) -> list[Lying]:
    return [each for each in lying_near(world, actor) if each.item.id in world.armoury.mounts]
