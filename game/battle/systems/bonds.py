"""The bond between two fighters in a grapple or hold, and a grappler's control."""

from typing import Literal

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import ControlChanged
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.components import Control
from game.battle.systems.system import System
from game.board.sight import are_parted


class BondSystem(System):
    def start_bond(self, world: World, request: r.StartBond) -> Requests:
        if world[request.victim].out:
            return
        yield r.AddStatus(request.fighter, request.status)
        yield r.AddStatus(request.victim, request.victim_status)
        if request.control is not None:
            world[request.fighter].put(Control(request.control, fresh=True))
            yield r.Emit(ControlChanged(request.fighter, request.control, "won"))

    def count_control(self, world: World, request: r.CountControl) -> Requests:
        fighter = world[request.fighter]
        if fighter.control:
            fighter.put(Control(fighter.control.turns))
        return _wear_down(world, fighter, "turn")

    def use_control(self, world: World, request: r.UseControl) -> None:
        fighter = world[request.fighter]
        assert fighter.control
        turns = fighter.control.turns - request.turns
        fighter.put(replace(fighter.control, turns=turns, chosen=True))
        if request.turns:
            world.emit(ControlChanged(fighter.id, turns, "spent"))

    def lose_control(self, world: World, request: r.LoseControl) -> Requests:
        """An attack loosens once, when it is over, however many wounds it has led to."""
        if request in world.queue:
            return ()
        return _wear_down(world, world[request.fighter], "attacked")

    def check_bond(self, world: World, request: r.CheckBond) -> Requests:
        fighter = world[request.fighter]
        bond = fighter.bond()
        if bond and are_parted(world.grid, fighter.position, fighter.partner().position):
            yield r.RemoveStatus(fighter.id, bond.kind)


def _wear_down(world: World, fighter: Fighter, reason: Literal["turn", "attacked"]) -> Requests:
    control, bond = fighter.control, fighter.bond()
    if control is None or bond is None:
        return ()
    if control.turns == 0:
        return (r.RemoveStatus(fighter.id, bond.kind),)
    fighter.put(replace(control, turns=control.turns - 1))
    world.emit(ControlChanged(fighter.id, control.turns - 1, reason))
    return ()
