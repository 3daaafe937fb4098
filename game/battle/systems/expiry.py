"""Statuses: giving them, and ending them on time."""

from msgspec.structs import replace

from game.battle import requests as r
from game.battle.components import Control
from game.battle.events import StatusGained, StatusLost
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.statuses import KINDS, Ends, Status, Statuses
from game.battle.systems.system import System
from game.battle.world import World

_ENDED_AT = {"start": ("until",), "end": ("during",), "out": ("until", "through", "during")}


class StatusSystem(System):
    def give(self, world: World, request: r.Give) -> None:
        fighter = world[request.fighter]
        _set(fighter, request.status)
        world.emit(StatusGained(fighter.id, request.status))

    def lift(self, world: World, request: r.Lift) -> Requests:
        fighter, kind = world[request.fighter], KINDS[request.kind]
        status = fighter.status(kind)
        if status is None:
            return
        fighter.put(Statuses(tuple(each for each in fighter.statuses if each is not status)))
        if kind.bond == "holder":
            fighter.drop(Control)
        if not fighter.out:
            world.emit(StatusLost(fighter.id, status))
        if kind.bond in ("holder", "victim") and status.other:
            for bound in (fighter, world[status.other]):
                yield from (r.Lift(bound.id, s.kind) for s in bound.statuses if KINDS[s.kind].bond)
        if kind.once_lifted:
            yield from kind.once_lifted(world, fighter)

    def expire(self, world: World, request: r.Expire) -> Requests:
        timer, moment = request.fighter, request.moment
        for fighter in world.fighters():
            for status in fighter.statuses:
                ends = status.ends
                if moment == "out" and timer in (fighter.id, status.other):
                    yield r.Lift(fighter.id, status.kind)
                elif ends is None or ends.whose != timer:
                    continue
                elif ends.when in _ENDED_AT[moment]:
                    yield r.Lift(fighter.id, status.kind)
                elif moment == "start":
                    _set(fighter, replace(status, ends=Ends("during", timer)))

    def disturb(self, world: World, request: r.Disturb) -> Requests:
        for status in world[request.fighter].statuses:
            if request.by in KINDS[status.kind].ended_by:
                yield r.Lift(request.fighter, status.kind)

    def awaken(self, world: World, request: r.Awaken) -> Requests:
        fighter = world[request.fighter]
        for status in fighter.statuses:
            if hook := KINDS[status.kind].once_turn_started:
                yield from hook(world, fighter)


def _set(fighter: Fighter, status: Status) -> None:
    """A status given again starts afresh."""
    others = [each for each in fighter.statuses if each.kind != status.kind]
    fighter.put(Statuses(tuple(sorted([*others, status], key=lambda each: each.kind))))
