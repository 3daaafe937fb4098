"""Sunder (Frantumare): all the damage goes to one item."""

from msgspec.structs import replace

from game.battle.commands.action import Choices, Listing
from game.battle.commands.attack import ArmedAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.gear import Item
from game.model.message import Message, message
from game.model.ruleset import ManeuverRules
from game.model.terms import Sum
from game.rules.blows import Blow, Harm, Outcome


class SunderRules(ManeuverRules, frozen=True):
    pass


class Sunder(ArmedAttack, frozen=True, kw_only=True):
    do = "sunder"
    listing = Listing("maneuver", "8.6", "b", "hammer")
    section = SunderRules

    item: str | None = None

    def harm(self, world: World) -> Harm:
        return "item"

    def _aimed_at(self, target: Fighter) -> Item | None:
        wanted = self.item or target.weapon.id
        return next((item for item in _breakable(target) if item.id == wanted), None)

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        if self._aimed_at(target) is None:
            return message("wrong_target.no_item", target=target.name)
        return None

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        item = self._aimed_at(target)
        assert item and item.durability
        return replace(super().plan(world, actor, target), soak=Sum(), endurance=item.durability)

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        item = self._aimed_at(target)
        assert item
        yield r.DamageItem(target.id, item, outcome.damage)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        items = list(dict.fromkeys(item.id for item in _breakable(target))) if target else []
        return {**super().choices(world, actor, target), "item": items or [None]}


def _breakable(target: Fighter) -> list[Item]:
    return [item for item in target.gear.items() if item.durability]
