"""The bond between two fighters in a grapple or hold, and a grappler's control."""

from typing import Literal

from msgspec.structs import replace

from game.battle import requests as r
from game.battle.components import Control
from game.battle.events import ControlChanged
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.systems.system import System
from game.battle.world import World
from game.board.lines import steps_between


class GripSystem(System):
    def bind(self, world: World, request: r.Bind) -> Requests:
        if world[request.victim].out:
            return
        yield r.Give(request.fighter, request.status)
        yield r.Give(request.victim, request.victim_status)
        if request.control is not None:
            world[request.fighter].put(Control(request.control, fresh=True))
            yield r.Announce(ControlChanged(request.fighter, request.control, "won"))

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

    def loosen(self, world: World, request: r.LoosenGrip) -> Requests:
        """An attack loosens once, when it is over, however many wounds it has led to."""
        if request in world.agenda[1:]:
            return ()
        return _wear_down(world, world[request.fighter], "attacked")

    def check_bond(self, world: World, request: r.CheckBond) -> Requests:
        fighter = world[request.fighter]
        if (bond := fighter.bond()) and steps_between(fighter.at, fighter.partner().at) > 1:
            yield r.Lift(fighter.id, bond.kind)


def _wear_down(world: World, fighter: Fighter, reason: Literal["turn", "attacked"]) -> Requests:
    control, bond = fighter.control, fighter.bond()
    if control is None or bond is None:
        return ()
    if control.turns == 0:
        return (r.Lift(fighter.id, bond.kind),)
    fighter.put(replace(control, turns=control.turns - 1))
    world.emit(ControlChanged(fighter.id, control.turns - 1, reason))
    return ()
