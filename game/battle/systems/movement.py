"""Dashes."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import Moved
from game.battle.ecs.world import World
from game.battle.queries.movement import cost_to_disengage
from game.battle.state.agenda import Requests
from game.battle.state.components import Stride
from game.battle.systems.system import System
from game.battle.systems.terrain import entering
from game.model.position import Position
from game.rules.initiative import Shift


class MovementSystem(System):
    def move(self, world: World, request: r.Move) -> Requests:
        fighter, route = world[request.fighter], request.route
        start, stride = fighter.at, fighter.stride
        if cost := cost_to_disengage(world, fighter, route.squares):
            fighter.put(replace(fighter.turn, disengaged=True))
        fighter.put(Position(route.end, fighter.height))
        fighter.put(Stride(stride.metres + route.metres, stride.dashes + 1))
        world.emit(Moved(fighter.id, start, route.squares, "dash", route.metres))
        if cost:
            yield r.ShiftInitiative(Shift(fighter.id, -cost, "disengage"))
        yield from entering(world, fighter, route.squares)
        if request.dragging:
            victim, trail = world[request.dragging], (start, *route.squares[:-1])
            taken_from = victim.at
            victim.put(Position(trail[-1], victim.height))
            world.emit(Moved(victim.id, taken_from, trail, "dragged"))
            yield from entering(world, victim, trail[-1:])
        elif fighter.statuses:
            yield r.CheckBond(fighter.id)
