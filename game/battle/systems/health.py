"""Wounds, and going out."""

from game.battle.ecs import requests as r
from game.battle.ecs.events import Healed, WentOut, Wounded
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.components import Health, Stride
from game.battle.systems.system import System
from game.model.position import Position


class HealthSystem(System):
    def wound(self, world: World, request: r.Wound) -> Requests:
        if not request.wounds:
            return
        fighter = world[request.fighter]
        endurance = fighter.stance().wounds_to_out
        fighter.put(Health(fighter.health.wounds + min(request.wounds, endurance)))
        world.emit(Wounded(fighter.id, request.wounds, request.cause))
        if request.wounds >= endurance:
            yield r.GoOut(fighter.id, request.cause)
        elif fighter.control:
            yield r.LoseControl(fighter.id)

    def heal(self, world: World, request: r.Heal) -> None:
        fighter = world[request.fighter]
        if healed := min(request.wounds, fighter.health.wounds):
            fighter.put(Health(fighter.health.wounds - healed))
            world.emit(Healed(fighter.id, healed))

    def go_out(self, world: World, request: r.GoOut) -> Requests:
        fighter = world[request.fighter]
        last_square = fighter.at
        fighter.put(Health(len(fighter.stance().track) + 1))
        fighter.put(Stride())
        fighter.drop(Position)
        world.emit(WentOut(fighter.id, request.cause, last_square))
        return r.LeaveOrder(fighter.id), r.Expire(fighter.id, "out")
