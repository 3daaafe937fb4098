"""What the ground does to those who cross it, and what changes it."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import TerrainChanged
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.systems.system import System
from game.board.lines import Line
from game.model.position import GROUND
from game.model.sections import BoardRules
from game.model.terrain import TERRAIN_KINDS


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

    def change_terrain(self, world: World, request: r.ChangeTerrain) -> Requests:
        grid, terrain = world.grid, request.terrain
        walkable = (square for square in request.squares if grid.kind_at(square).walkable)
        changed = tuple(square for square in walkable if grid.at(square) != terrain)
        if not changed:
            return
        world.put(grid.painted(changed, terrain))
        kind = TERRAIN_KINDS[terrain]
        lying = [each for each in world.ground.items if kind.loses_items and each.at in changed]
        lost = [each for each in lying if each.item.id not in world.armoury.mounts]
        for each in lost:
            world.put(world.ground.without(each))
        world.emit(TerrainChanged(changed, terrain, tuple(each.item.id for each in lost)))
        for fighter in world.standing():
            if fighter.statuses and fighter.at in changed and not kind.conceals:
                yield r.FireTrigger(fighter.id, "exposed")
