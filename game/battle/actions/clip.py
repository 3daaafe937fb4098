"""Clip (Tarpare): a flyer is brought down, by a blow or with a Throw."""

from game.battle.actions.throw import check_throwable, throw_request, with_throw_penalty
from game.battle.commands.action import Choices, Listing
from game.battle.commands.attack import DamagingAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.reach import Arms, weapons_at_hand
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.model.message import Message, message
from game.model.position import GROUND
from game.model.ruleset import ManeuverRules
from game.rules.blows import Blow, Outcome, Share


class ClipRules(ManeuverRules, frozen=True):
    damage: Share


CLIPPED = StatusKind("clipped", forbids={"fly": "cannot_fly"})


class Clip(DamagingAttack, frozen=True, kw_only=True):
    do = "clip"
    listing = Listing("maneuver", "8.3", "l", "feather")
    section = ClipRules

    item: str | None = None
    """What is thrown, if anything."""

    @classmethod
    def share(cls, world: World) -> Share:
        return world.rules[ClipRules].damage

    def arms(self, world: World, actor: Fighter) -> Arms:
        if self.item:
            return Arms(world.armoury.weapons[self.item], thrown=True)
        return super().arms(world, actor)

    def check_arms(self, world: World, actor: Fighter) -> Message | None:
        if not self.item:
            return super().check_arms(world, actor)
        if self.weapon not in (None, self.item):
            return message("wrong_weapon.both")
        return check_throwable(world, actor, self.item)

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        if target.height == GROUND:
            return message("wrong_target.not_flying", target=target.name)
        return None

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        blow = super().plan(world, actor, target)
        return (
            with_throw_penalty(world, blow, self.arms(world, actor).weapon) if self.item else blow
        )

    def after_roll(self, world: World, actor: Fighter, target: Fighter) -> Requests:
        if self.item:
            yield throw_request(world, actor, target, self.item)

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        yield r.Fall(target.id)
        yield r.AddStatus(target.id, CLIPPED.through(target.id))

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        items = [each.id for each in weapons_at_hand(world, actor)]
        return {**super().choices(world, actor, target), "item": (None, *items)}
