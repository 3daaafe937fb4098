"""Shove (Spintonare): the target is hurled straight ahead."""

from typing import Literal

from game.battle.commands.action import Choices, Listing
from game.battle.commands.attack import DamagingAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.board.lines import COMPASS, Compass, heading
from game.model.message import Message, message
from game.model.ruleset import Amount, ManeuverRules
from game.rules.blows import Outcome, Share


class ShoveRules(ManeuverRules, frozen=True):
    damage: Share
    defence: Amount
    impact: Amount
    collision: Amount
    direction: Literal["ahead", "fan"]
    riders: bool


STAGGERED = StatusKind("staggered", lambda rules: {"defence": -rules[ShoveRules].defence})


class Shove(DamagingAttack, frozen=True, kw_only=True):
    do = "shove"
    listing = Listing("maneuver", "8.10", "s", "arrow-expand-right")
    section = ShoveRules
    close_only = True

    toward: Compass | None = None

    @classmethod
    def share(cls, world: World) -> Share:
        return world.rules[ShoveRules].damage

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        if target.riding and not world.rules[ShoveRules].riders:
            return message("wrong_target.mounted", target=target.name)
        if self.toward and self.toward not in _directions(world, actor, target):
            return message("wrong_target.direction", target=target.name)
        bond = actor.bond()
        return actor.forbidden("shove_other") if bond and bond.other == target.id else None

    def later_shifts(self, world: World) -> list[int]:
        return [-world.rules[ShoveRules].collision]

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        metres = actor.stance(self.arms(world, actor).weapon).throw
        direction = COMPASS[self.toward] if self.toward else heading(actor.at, target.at)
        yield r.Knockback(target.id, direction, metres)
        yield r.AddStatus(target.id, STAGGERED.through(actor.id))

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        aside = _directions(world, actor, target)[1:] if target else []
        return {
            **super().choices(world, actor, target),
            **({"toward": (None, *aside)} if aside else {}),
        }


def _directions(world: World, actor: Fighter, target: Fighter) -> list[Compass]:
    """Straight ahead, and then any beside it that the rules allow."""
    points = list(COMPASS)
    ahead = list(COMPASS.values()).index(heading(actor.at, target.at))
    turns = (0, -1, 1) if world.rules[ShoveRules].direction == "fan" else (0,)
    return [points[(ahead + turn) % len(points)] for turn in turns]
