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
from game.battle.systems.terrain import entering, falling, swing_door
from game.board.hurling import Slide, Steps, slide, steps_ahead, steps_toward
from game.board.lines import plain_length
from game.model.position import Position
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
    for step in path.burst:
        swing_door(world, fighter, step, "burst")
    fighter.put(Position(end, start.height))
    metres, stop = plain_length(start.square, end, rules), (path.stopped_before, path.stopped_by)
    world.emit(Moved(fighter.id, start.square, path.squares, how, metres, *stop))
    yield from entering(world, fighter, path.squares)
    yield from falling(world, fighter, path.fall)
    if path.swallowed:
        yield r.GoOut(fighter.id, "chasm")
    if path.stopped_by:
        yield from _impact(world, fighter, path)
    yield r.CheckBond(fighter.id)


def _impact(world: World, fighter: Fighter, path: Slide) -> Requests:
    """Any early stop may wound. Only one against something solid is a collision."""
    rules = world.rules[ShoveRules]
    yield r.Wound(fighter.id, rules.impact, "impact")
    if path.stopped_by not in ("border", "brink"):
        ahead = [other for other in world.standing() if other.at == path.stopped_before]
        for each in (fighter, *(ahead if path.stopped_by == "fighter" else ())):
            yield r.ShiftInitiative(Shift(each.id, -rules.collision, "collision"))
