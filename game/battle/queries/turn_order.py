"""Who goes when."""

from collections.abc import Iterator

from game.battle.ecs.world import World
from game.model.sections import TickRules
from game.rules.initiative import Contender, next_tick

Tick = tuple[str, ...]


def ticks_to_come(world: World) -> Iterator[Tick]:
    """The ticks of this round that have not opened, as they would form now."""
    order = world.order
    placed = {*order.tick, *(waiter for waiter, _ in order.waiting)}
    to_go = {
        fighter.id: Contender(fighter.initiative.score, fighter.stance().alertness.total)
        for fighter in world.standing()
        if fighter.turn.stage != "ended" and fighter.id not in placed
    }
    lots = (*order.lots, *(name for name in to_go if name not in order.lots))
    while to_go:
        members = next_tick(to_go, lots, world.rules[TickRules].window)
        waiters = (w for w, named in order.waiting if named in members and w not in order.tick)
        yield (*members, *waiters)
        to_go = {name: claim for name, claim in to_go.items() if name not in members}


def track(world: World) -> list[Tick]:
    """Everyone still to go this round, tick by tick, the rest of the open one first."""
    if world.result:
        return []
    return [tick for tick in (world.order.tick, *ticks_to_come(world)) if tick]
