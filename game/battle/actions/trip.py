"""Trip (Atterrare), and being Prone."""

from collections.abc import Mapping
from typing import Literal

from game.battle.commands.action import Listing
from game.battle.commands.attack import DamagingAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import Stat, StatusKind
from game.model.message import Message, message
from game.model.position import GROUND
from game.model.ruleset import Amount, ManeuverRules, Ruleset, Section
from game.rules.blows import Outcome, Share


class TripRules(ManeuverRules, frozen=True):
    damage: Share


class ProneRules(Section, frozen=True):
    dice: Amount
    defence: Amount
    covers: Literal["all", "actions", "attacks"]


_COVERED: dict[str, tuple[Stat, ...]] = {
    "all": ("action", "damage", "gambit"),
    "actions": ("action",),
    "attacks": ("attack",),
}


def _prone_terms(rules: Ruleset) -> Mapping[Stat, int]:
    prone = rules[ProneRules]
    return {"defence": -prone.defence, **dict.fromkeys(_COVERED[prone.covers], -prone.dice)}


PRONE = StatusKind(
    "prone",
    _prone_terms,
    forbids={
        "run": "too_far",
        "sprint": "no_action",
        "fly": "cannot_fly",
        "be_tripped": "wrong_target",
    },
)


class Trip(DamagingAttack, frozen=True, kw_only=True):
    do = "trip"
    listing = Listing("maneuver", "8.4", "t", "karate")
    section = TripRules
    close_only = True

    @classmethod
    def share(cls, world: World) -> Share:
        return world.rules[TripRules].damage

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return check_can_trip(target)

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        # A held mob that clashes can break free as its turn starts, and be steady by now.
        if not target.forbidden("be_tripped"):
            yield r.AddStatus(target.id, PRONE.lasting())


def check_can_trip(target: Fighter) -> Message | None:
    if target.riding:
        return message("wrong_target.mounted", target=target.name)
    if target.height != GROUND:
        return message("wrong_target.flying", target=target.name)
    return target.forbidden("be_tripped")
