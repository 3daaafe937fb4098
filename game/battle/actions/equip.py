"""Equip: wield another weapon, or put the one in hand away."""

from game.battle.commands.action import Action, Choices, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.reach import at_hand, check_usable, weapons_at_hand
from game.battle.state.agenda import Requests
from game.model.gear import UNARMED
from game.model.message import Message, message


class Equip(Action, frozen=True, kw_only=True):
    do = "equip"
    listing = Listing("other", "3.9", "q", "hand-back-right")
    cost = "extra"

    item: str

    def check(self, world: World, actor: Fighter) -> Message | None:
        if self.item == actor.weapon.id:
            return message("no_action.wielded", item=actor.weapon.name)
        if self.item == UNARMED:
            return None
        weapon = world.armoury.weapons.get(self.item)
        if weapon and weapon.is_object:
            return message("wrong_weapon.object", item=weapon.name)
        return check_usable(world, actor, self.item)

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.Wield(actor.id, None if self.item == UNARMED else at_hand(world, actor)[self.item])

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        weapons = [each.id for each in weapons_at_hand(world, actor) if not each.is_object]
        return {"item": [each for each in (*weapons, UNARMED) if each != actor.weapon.id]}
