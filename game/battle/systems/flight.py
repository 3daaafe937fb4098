"""Climbing, landing and falling."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import ChangedHeight, Moved, Unhorsed
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.components import GroundItem, Riding
from game.battle.systems.system import System
from game.battle.systems.terrain import entering
from game.board.hurling import nearest_footing
from game.model.grid import Square
from game.model.position import GROUND, Position
from game.model.sections import BoardRules


class FlightSystem(System):
    def change_height(self, world: World, request: r.ChangeHeight) -> Requests:
        fighter = world[request.fighter]
        before = fighter.height
        if before == request.height:
            return ()
        fighter.put(Position(fighter.at, request.height))
        fighter.put(replace(fighter.stride, metres=fighter.stride.metres + request.metres))
        world.emit(ChangedHeight(fighter.id, before, request.height))
        return entering(world, fighter, (fighter.at,))

    def fall(self, world: World, request: r.Fall) -> Requests:
        fighter, rules = world[request.fighter], world.rules[BoardRules]
        start, before = fighter.at, fighter.height
        footing = nearest_footing(world.grid, rules, start, world.taken() - {start})
        if request.off_mount:
            _unhorse(world, fighter, footing)
        if before == GROUND:
            return ()
        fighter.put(Position(start))
        world.emit(ChangedHeight(fighter.id, before, GROUND, fell=True))
        if footing is None or (footing != start and rules.swallows(fighter.crashed)):
            return (r.GoOut(fighter.id, "chasm"),)
        if footing != start:
            fighter.put(Position(footing))
            world.emit(Moved(fighter.id, start, (footing,), "landed"))
        return entering(world, fighter, (footing,))


def _unhorse(world: World, rider: Fighter, footing: Square | None) -> None:
    """The mount lands on the nearest square even if its rider is lost."""
    assert rider.riding
    mount = rider.riding.mount
    rider.drop(Riding)
    if footing is not None:
        world.put(world.ground.adding(GroundItem(world.armoury.issue(mount), footing)))
    world.emit(Unhorsed(rider.id, mount))
