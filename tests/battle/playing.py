"""Short ways to play a staged battle, and to read it."""

from game.battle.commands.command import command_from
from game.battle.ecs.events import Rolled
from game.play.match.scene import scripted
from game.play.script.json_report import state_report

HIT = {"attack": 9, "damage": 0}
SEIZE = {"attack": 9, "gambit": 2, "control": 4, "resist": 1}
SAME_TICK = {"initiative": 10, "wits": 1}
FLYING = {"flies": True, "height": "low"}


def play(battle, do, target=None, **keys):
    step = {"do": do, **({"target": target} if target else {}), **keys}
    events = battle.play(scripted(command_from(step)))
    return {event.roll.pool.name: event.roll for event in events if isinstance(event, Rolled)}


def refusal(battle, do, target=None, **keys):
    refused = battle.check(
        command_from({"do": do, **({"target": target} if target else {}), **keys})
    )
    return refused and refused.family


def of(battle, fighter):
    return state_report(battle)["fighters"][fighter]


def ground(battle):
    return [(each.item.id, each.at) for each in battle.state().ground.items]


def turns(battle, count):
    """Who has each of the next turns, if all just end them."""
    order = ""
    for _ in range(count):
        order += battle.state().order.active
        play(battle, "end")
    return order
