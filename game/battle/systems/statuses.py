"""Statuses: giving them, and ending them on time."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import StatusGained, StatusLost
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.components import Control
from game.battle.state.statuses import Ends, Status, Statuses
from game.battle.systems.system import System
from game.battle.systems.technique_effects import changing_numbers

_ENDED_AT = {"start": ("until",), "end": ("during",), "out": ("until", "through", "during")}


class StatusSystem(System):
    def add(self, world: World, request: r.AddStatus) -> None:
        fighter = world[request.fighter]
        _set(fighter, request.status)
        world.emit(StatusGained(fighter.id, request.status))

    def remove(self, world: World, request: r.RemoveStatus) -> Requests:
        fighter, kind = world[request.fighter], world.status_kind(request.kind)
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
                yield from (r.RemoveStatus(bound.id, s.kind) for s in bound.statuses if s.bond)
        if kind.on_removed:
            yield from kind.on_removed(world, fighter)

    def expire(self, world: World, request: r.Expire) -> Requests:
        timer, moment = request.fighter, request.moment
        for fighter in world.fighters():
            for status in fighter.statuses:
                ends = status.ends
                if moment == "out" and timer in (fighter.id, status.other):
                    yield r.RemoveStatus(fighter.id, status.kind)
                elif ends is None or ends.whose != timer:
                    continue
                elif ends.when in _ENDED_AT[moment]:
                    yield r.RemoveStatus(fighter.id, status.kind)
                elif moment == "start":
                    _set(fighter, replace(status, ends=Ends("during", timer)))

    def fire_trigger(self, world: World, request: r.FireTrigger) -> Requests:
        for status in world[request.fighter].statuses:
            if status.is_ended_by(request.by):
                yield r.RemoveStatus(request.fighter, status.kind)

    def run_turn_start(self, world: World, request: r.RunTurnStart) -> Requests:
        fighter = world[request.fighter]
        for status in fighter.statuses:
            kind = world.status_kind(status.kind)
            if kind.on_turn_start:
                yield from kind.on_turn_start(world, fighter)
            for effect in kind.custom.each_turn if kind.custom else ():
                yield from changing_numbers(fighter.id, effect, "status", status.kind)


def _set(fighter: Fighter, status: Status) -> None:
    """A status given again starts afresh."""
    others = [each for each in fighter.statuses if each.kind != status.kind]
    fighter.put(Statuses(tuple(sorted([*others, status], key=lambda each: each.kind))))
