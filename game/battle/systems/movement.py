"""Dashes, jumps, leaps and swaps."""

from typing import Literal

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import Moved
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.movement import cost_to_disengage
from game.battle.state.agenda import Requests
from game.battle.state.components import Stride
from game.battle.systems.system import System
from game.battle.systems.terrain import entering, falling
from game.board.lines import plain_length
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules
from game.rules.initiative import Shift


class MovementSystem(System):
    def move(self, world: World, request: r.Move) -> Requests:
        fighter, route = world[request.fighter], request.route
        start, stride = fighter.at, fighter.stride
        if cost := cost_to_disengage(world, fighter, route.squares):
            fighter.put(replace(fighter.turn, disengaged=True))
        fighter.put(Position(route.end, fighter.height))
        fighter.put(Stride(stride.metres + route.metres, stride.dashes + 1))
        world.emit(
            Moved(fighter.id, start, route.squares, "jump" if route.jump else "dash", route.metres)
        )
        if cost:
            yield r.ShiftInitiative(Shift(fighter.id, -cost, "disengage"))
        yield from entering(world, fighter, route.squares[-1:] if route.jump else route.squares)
        yield from falling(world, fighter, route.fall)
        if request.dragging:
            victim, trail = world[request.dragging], (start, *route.squares[:-1])
            taken_from = victim.at
            victim.put(Position(trail[-1], victim.height))
            world.emit(Moved(victim.id, taken_from, trail, "dragged"))
            yield from entering(world, victim, trail[-1:])
        elif fighter.statuses:
            yield r.CheckBond(fighter.id)

    def leap(self, world: World, request: r.Leap) -> Requests:
        return _set_down(world, "leapt", (world[request.fighter], request.to))

    def swap(self, world: World, request: r.Swap) -> Requests:
        one, other = world[request.fighter], world[request.other]
        return _set_down(world, "swapped", (one, other.at), (other, one.at))


def _set_down(
    world: World, how: Literal["leapt", "swapped"], *moves: tuple[Fighter, Square]
) -> Requests:
    """Each enters only its new square. All have moved before any of it is told."""
    starts = [fighter.at for fighter, _ in moves]
    for fighter, square in moves:
        fighter.put(Position(square, fighter.height))
    for start, (fighter, square) in zip(starts, moves, strict=True):
        metres = plain_length(start, square, world.rules[BoardRules])
        world.emit(Moved(fighter.id, start, (square,), how, metres))
    for fighter, square in moves:
        yield from entering(world, fighter, (square,))
