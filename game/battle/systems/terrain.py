"""What the ground does to those who cross it."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Requests
from game.battle.ecs.world import World
from game.battle.systems.system import System
from game.board.lines import Line
from game.model.grid import Terrain
from game.model.position import GROUND
from game.model.sections import BoardRules


def entering(world: World, fighter: Fighter, squares: Line) -> Requests:
    """What follows when a fighter enters these squares, by any means, at its present height."""
    crossed = {world.grid.at(square) for square in squares}
    grounded = fighter.height == GROUND
    if fighter.statuses and (crossed - {Terrain.BRUSH} or not grounded):
        yield r.FireTrigger(fighter.id, "exposed")
    if grounded and Terrain.FIRE in crossed:
        yield r.Burn(fighter.id)


class TerrainSystem(System):
    def burn(self, world: World, request: r.Burn) -> Requests:
        """Each fighter burns at most once in the turn being played."""
        if active := world.order.active:
            turn = world[active].turn
            if request.fighter in turn.burnt:
                return
            world[active].put(replace(turn, burnt=(*turn.burnt, request.fighter)))
        yield r.Wound(request.fighter, world.rules[BoardRules].fire, "fire")
