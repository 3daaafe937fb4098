"""Unhorse (Disarcionare): the rider falls."""

from game.battle.commands.action import Listing
from game.battle.commands.attack import DamagingAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.message import Message, message
from game.model.ruleset import ManeuverRules
from game.rules.blows import Outcome, Share


class UnhorseRules(ManeuverRules, frozen=True):
    damage: Share


class Unhorse(DamagingAttack, frozen=True, kw_only=True):
    do = "unhorse"
    listing = Listing("maneuver", "8.2", "u", "horse-human")
    section = UnhorseRules

    @classmethod
    def share(cls, world: World) -> Share:
        return world.rules[UnhorseRules].damage

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        mount = target.stance().mount
        if mount is None:
            return message("wrong_target.on_foot", target=target.name)
        return message("wrong_target.enclosed", target=target.name) if mount.enclosed else None

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        yield r.Fall(target.id, off_mount=True)
