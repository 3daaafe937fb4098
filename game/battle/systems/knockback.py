"""Fighters hurled across the board."""

from game.battle.ecs import requests as r
from game.battle.ecs.events import Moved
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.systems.system import System
from game.battle.systems.terrain import entering
from game.board.hurling import slide
from game.board.lines import plain_length
from game.model.position import Position
from game.model.sections import BoardRules


class KnockbackSystem(System):
    def knock_back(self, world: World, request: r.Knockback) -> Requests:
        fighter, rules = world[request.fighter], world.rules[BoardRules]
        start, direction, taken = fighter.position, request.direction, world.taken()
        path = slide(world.grid, rules, start, direction, request.metres, taken, fighter.crashed)
        end = path.squares[-1] if path.squares else start.square
        fighter.put(Position(end, start.height))
        metres = plain_length(start.square, end, rules)
        world.emit(Moved(fighter.id, start.square, path.squares, "shoved", metres, path.stopped))
        yield from entering(world, fighter, path.squares)
        if path.falls:
            yield r.GoOut(fighter.id, "chasm")
        if path.stopped:
            yield r.Wound(fighter.id, request.impact, "impact")
        yield r.CheckBond(fighter.id)
