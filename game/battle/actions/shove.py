"""Shove (Spintonare): the target is hurled straight ahead."""

from game.battle.commands.action import Listing
from game.battle.commands.attack import DamagingAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.board.lines import heading
from game.model.message import Message, message
from game.model.ruleset import Amount, Section
from game.rules.blows import Outcome, Share


class ShoveRules(Section, frozen=True):
    damage: Share
    defence: Amount
    impact: Amount


STAGGERED = StatusKind("staggered", lambda rules: {"defence": -rules[ShoveRules].defence})


class Shove(DamagingAttack, frozen=True, kw_only=True):
    do = "shove"
    listing = Listing("maneuver", "8.10", "s", "arrow-expand-right")
    close_only = True

    @classmethod
    def share(cls, world: World) -> Share:
        return world.rules[ShoveRules].damage

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        if target.riding:
            return message("wrong_target.mounted", target=target.name)
        bond = actor.bond()
        return actor.forbidden("shove_other") if bond and bond.other == target.id else None

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        metres = actor.stance(self.arms(world, actor).weapon).throw
        impact = world.rules[ShoveRules].impact
        yield r.Knockback(target.id, heading(actor.at, target.at), metres, impact)
        yield r.AddStatus(target.id, STAGGERED.through(actor.id))
