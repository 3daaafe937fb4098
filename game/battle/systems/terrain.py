"""What the ground does to those who cross it."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.systems.system import System
from game.board.lines import Line
from game.model.position import GROUND
from game.model.sections import BoardRules


def entering(world: World, fighter: Fighter, squares: Line) -> Requests:
    """What follows when a fighter enters these squares, by any means, at its present height."""
    crossed = [world.grid.kind_at(square) for square in squares]
    grounded = fighter.height == GROUND
    if fighter.statuses and not (grounded and all(kind.conceals for kind in crossed)):
        yield r.FireTrigger(fighter.id, "exposed")
    if grounded and any(kind.burns for kind in crossed):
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
