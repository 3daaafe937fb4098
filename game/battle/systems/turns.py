"""Rounds, ticks and turns."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import RoundOpened, TurnResumed, TurnStarted
from game.battle.ecs.world import World
from game.battle.queries.turn_order import ticks_to_come
from game.battle.state.agenda import Requests
from game.battle.state.components import Order, Stride, Turn
from game.battle.systems.system import System
from game.model.position import GROUND


class TurnSystem(System):
    def emit(self, world: World, request: r.Emit) -> None:
        world.emit(request.event)

    def next_turn(self, world: World, request: r.NextTurn) -> Requests:
        order = world.order
        if order.active or world.result or not world.standing():
            return ()
        if not order.tick:
            coming = next(ticks_to_come(world), None)
            if coming is None:
                return r.CloseRound(), r.OpenRound(), r.NextTurn()
            order = replace(order, tick=coming, declined=())
        fighter = world[order.tick[0]]
        waiting = tuple(pair for pair in order.waiting if pair[0] != fighter.id)
        world.put(replace(order, active=fighter.id, waiting=waiting))
        if fighter.turn.stage == "started":
            world.emit(TurnResumed(fighter.id))
            return ()
        return r.StartTurn(fighter.id), r.CheckVictory(), r.NextTurn()

    def open_round(self, world: World, request: r.OpenRound) -> Requests:
        if world.result:
            return
        standing = world.standing()
        for fighter in standing:
            fighter.put(Turn(owed=fighter.turn.owed))
        number = world.order.round + 1
        known = [name for name in world.order.lots if name in world.lineup]
        names = list(dict.fromkeys([*known, *world.lineup]))
        world.put(Order(number, lots=world.dice.draw_lots(names)))
        world.emit(RoundOpened(number))
        if not world.schedule.is_empty:
            yield r.KeepSchedule()

    def start_turn(self, world: World, request: r.StartTurn) -> Requests:
        fighter = world[request.fighter]
        spent = (fighter.turn.owed,) if fighter.turn.owed else ()
        fighter.put(Turn("started", done=spent, mains=spent))
        world.emit(TurnStarted(fighter.id))
        yield r.Expire(fighter.id, "start")
        if fighter.usage.all:
            yield r.Rest(fighter.id)
        if fighter.crashed:
            yield r.CountCrash(fighter.id)
        if fighter.control:
            yield r.CountControl(fighter.id)
        if fighter.height == GROUND and world.grid.kind_at(fighter.at).burns:
            yield r.Burn(fighter.id)
        if fighter.statuses:
            yield r.RunTurnStart(fighter.id)

    def end_turn(self, world: World, request: r.EndTurn) -> Requests:
        fighter = world[request.fighter]
        fighter.put(Turn("ended", owed=fighter.turn.owed))
        fighter.put(Stride())
        world.put(_without(world.order, fighter.id))
        yield r.Expire(fighter.id, "end")

    def suspend(self, world: World, request: r.Suspend) -> None:
        order = _without(world.order, request.fighter)
        tick = (*order.tick, request.fighter) if request.until in order.tick else order.tick
        waiting = (*order.waiting, (request.fighter, request.until))
        world.put(replace(order, tick=tick, waiting=waiting))

    def leave_order(self, world: World, request: r.LeaveOrder) -> None:
        """Whoever waited for a fighter that is out goes on next."""
        order = _without(world.order, request.fighter)
        waiting = tuple(pair for pair in order.waiting if request.fighter not in pair)
        freed = [waiter for waiter, named in order.waiting if named == request.fighter]
        tick = tuple(dict.fromkeys([*filter(None, [order.active]), *freed, *order.tick]))
        world.put(replace(order, tick=tick, waiting=waiting))

    def spend(self, world: World, request: r.Spend) -> None:
        fighter = world[request.fighter]
        turn = fighter.turn
        if turn.stage == "started":
            spent = replace(
                turn,
                done=(*turn.done, request.action),
                mains=(*turn.mains, request.action) if request.cost == "main" else turn.mains,
                extra=turn.extra or request.cost == "extra",
                attacked=turn.attacked or request.attack,
            )
            fighter.put(spent)

    def spend_next_main(self, world: World, request: r.SpendNextMain) -> None:
        fighter = world[request.fighter]
        fighter.put(replace(fighter.turn, owed=request.action))


def _without(order: Order, fighter: str) -> Order:
    tick = tuple(each for each in order.tick if each != fighter)
    return replace(order, tick=tick, active=None if order.active == fighter else order.active)
