"""Fighters hurled across the board."""

from itertools import takewhile
from typing import Literal

from game.battle.actions.shove import ShoveRules
from game.battle.ecs import requests as r
from game.battle.ecs.events import Moved
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.systems.system import System
from game.battle.systems.terrain import entering
from game.board.hurling import Steps, slide, steps_ahead, steps_toward
from game.board.lines import plain_length
from game.board.steps import MISSILE, OVERHEAD, step
from game.model.grid import Square
from game.model.position import HIGH, Position
from game.model.sections import BoardRules
from game.rules.initiative import Shift


class KnockbackSystem(System):
    def knock_back(self, world: World, request: r.Knockback) -> Requests:
        fighter, rules = world[request.fighter], world.rules[BoardRules]
        steps = steps_ahead(fighter.at, request.direction, request.metres, rules)
        return _hurl(world, fighter, steps, "shoved")

    def pull(self, world: World, request: r.Pull) -> Requests:
        fighter, puller = world[request.fighter], world[request.by].at
        steps = steps_toward(fighter.at, request.toward, request.metres, world.rules[BoardRules])
        return _hurl(world, fighter, takewhile(lambda each: each[1] != puller, steps), "pulled")


def _hurl(
    world: World, fighter: Fighter, steps: Steps, how: Literal["shoved", "pulled"]
) -> Requests:
    start, rules = fighter.position, world.rules[BoardRules]
    path = slide(world.grid, rules, start.height, steps, world.taken(), fighter.crashed)
    end = path.squares[-1] if path.squares else start.square
    fighter.put(Position(end, start.height))
    metres = plain_length(start.square, end, rules)
    world.emit(Moved(fighter.id, start.square, path.squares, how, metres, path.stopped_before))
    yield from entering(world, fighter, path.squares)
    if path.falls:
        yield r.GoOut(fighter.id, "chasm")
    if path.stopped_before:
        yield from _impact(world, fighter, end, path.stopped_before)
    yield r.CheckBond(fighter.id)


def _impact(world: World, fighter: Fighter, end: Square, ahead: Square) -> Requests:
    """Any early stop may wound. Only one against something solid is a collision."""
    rules, grid = world.rules[ShoveRules], world.grid
    yield r.Wound(fighter.id, rules.impact, "impact")
    struck = [other for other in world.standing() if other.at == ahead]
    reaches_it = step(grid, end, ahead, OVERHEAD if fighter.height == HIGH else MISSILE) is not None
    if ahead in grid and (struck or grid.kind_at(ahead).obstacle or not reaches_it):
        for each in (fighter, *(struck if reaches_it else ())):
            yield r.ShiftInitiative(Shift(each.id, -rules.collision, "collision"))
