"""What a grapple and a hold have in common."""

from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import Capability
from game.model.message import Message, message
from game.model.position import GROUND, HIGH

BOUND: dict[Capability, str] = {
    "move": "held",
    "sprint": "held",
    "charge": "held",
    "fly": "held",
    "mount": "held",
    "grip": "held",
    "shove_other": "held",
    "be_gripped": "wrong_target",
}
"""What neither of the two may do."""


def check_can_bond(world: World, actor: Fighter, target: Fighter) -> Message | None:
    for fighter in (target, actor):
        if fighter.riding:
            return message("wrong_target.grip_mounted", fighter=fighter.name)
        if fighter.height == HIGH or world.grid.kind_at(fighter.at).bottomless:
            return message("wrong_target.grip_aloft", fighter=fighter.name)
    return target.forbidden("be_gripped")


def start_bond(bind: r.StartBond) -> Requests:
    """Low flyers land first."""
    return r.ChangeHeight(bind.victim, GROUND), r.ChangeHeight(bind.fighter, GROUND), bind
