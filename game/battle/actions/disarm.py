"""Disarm (Disarmare): the weapon flies."""

from game.battle.commands.action import Choices, Listing
from game.battle.commands.attack import ArmedAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.attack_plan import aiming_attribute
from game.battle.state.agenda import Requests
from game.board.hurling import item_landing
from game.board.lines import COMPASS, Compass, heading
from game.model.message import Message, message
from game.model.ruleset import Amount, ManeuverRules
from game.model.sections import BoardRules
from game.rules.blows import Outcome


class DisarmRules(ManeuverRules, frozen=True):
    metres: Amount


class Disarm(ArmedAttack, frozen=True, kw_only=True):
    do = "disarm"
    listing = Listing("maneuver", "8.1", "d", "sword-cross")
    section = DisarmRules

    toward: Compass | None = None

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return None if target.gear.wielded else message("wrong_target.unarmed", target=target.name)

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        assert target.gear.wielded
        points = aiming_attribute(actor.stance(), self.arms(world, actor)).value
        metres = points * world.rules[DisarmRules].metres
        direction = COMPASS[self.toward] if self.toward else heading(actor.at, target.at)
        landing = item_landing(world.grid, world.rules[BoardRules], target.at, direction, metres)
        yield r.ThrowItem(target.id, target.gear.wielded, landing, "disarmed")

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {**super().choices(world, actor, target), "toward": (None, *COMPASS)}
