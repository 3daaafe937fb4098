"""Asking the target of an attack for its answer."""

from msgspec.structs import replace

from game.battle.actions.react import offers
from game.battle.ecs import requests as r
from game.battle.ecs.world import World
from game.battle.state.agenda import Ask, Requests
from game.battle.systems.system import System


class ReactionSystem(System):
    def declare(self, world: World, request: r.Declare) -> Requests:
        attack, actor = request.attack, world[request.fighter]
        target = attack.victim(world, actor)
        if attack.answerable and (offered := offers(world, actor, target)):
            yield Ask(actor.id, target.id, offered, attack.unanswered_step())
        else:
            yield attack.strike(world, actor)

    def decline(self, world: World, request: r.Decline) -> None:
        order = world.order
        world.put(replace(order, declined=(*order.declined, (request.fighter, request.attacker))))
