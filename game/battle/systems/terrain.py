"""What the ground does to those who cross it, and what changes it."""

from msgspec.structs import replace

from game.battle.actions.trip import PRONE
from game.battle.ecs import requests as r
from game.battle.ecs.events import DoorSwung, Fell, Swing, TerrainChanged
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.systems.system import System
from game.board.lines import Line
from game.model.edges import Step
from game.model.position import GROUND
from game.model.sections import BoardRules, FallRules
from game.model.terrain import TERRAIN_KINDS


def entering(world: World, fighter: Fighter, squares: Line) -> Requests:
    """What follows when a fighter enters these squares, by any means, at its present height."""
    crossed = [world.grid.kind_at(square) for square in squares]
    grounded = fighter.height == GROUND
    if fighter.statuses and not (grounded and all(kind.conceals for kind in crossed)):
        yield r.FireTrigger(fighter.id, "exposed")
    if grounded and any(kind.burns for kind in crossed):
        yield r.Burn(fighter.id)


def falling(world: World, fighter: Fighter, levels: int) -> Requests:
    if levels:
        world.emit(Fell(fighter.id, levels, levels * world.rules[BoardRules].level))
        yield r.Wound(fighter.id, world.rules[FallRules].wounds_for(levels), "fall")
        if not (fighter.riding or fighter.status(PRONE)):
            yield r.AddStatus(fighter.id, PRONE.lasting())


def swing_door(world: World, fighter: Fighter, step: Step, how: Swing) -> None:
    doors = world.grid.doors_between(*step)
    world.put(world.grid.with_doors(doors, opened=how != "closed"))
    world.emit(DoorSwung(fighter.id, step, doors, how))


class TerrainSystem(System):
    def swing_door(self, world: World, request: r.SwingDoor) -> Requests:
        """One that closes between two who grapple parts them."""
        swing_door(world, world[request.fighter], request.step, request.how)
        return [r.CheckBond(each.id) for each in world.standing() if each.bond("holder")]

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
