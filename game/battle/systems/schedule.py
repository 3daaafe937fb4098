"""What a scenario has set for the start of a round: reinforcements, and changes to the ground."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import Arrived
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.schedule import TerrainEvent
from game.battle.state.snapshot import FighterState, Schedule
from game.battle.systems.system import System
from game.board.lines import plain_length, straight_neighbours
from game.board.steps import HAND, can_stop_on, step
from game.model.grid import Grid, Square
from game.model.position import Position
from game.model.sections import BoardRules


class ScheduleSystem(System):
    def keep_schedule(self, world: World, request: r.KeepSchedule) -> Requests:
        schedule, now = world.schedule, world.order.round
        waiting = [
            each
            for each in schedule.reinforcements
            if each.round > now or not _bring_in(world, each.fighter)
        ]
        due = [each for each in schedule.events if each.round <= now]
        later = [each for each in schedule.events if each.round > now]
        later += (onward for each in due for onward in _spread(each, world.grid, now))
        world.put(Schedule(tuple(waiting), tuple(later)))
        return [r.ChangeTerrain(each.squares, each.terrain) for each in due]


def _bring_in(world: World, fighter: FighterState) -> bool:
    """On its square or else the nearest that is free. On a full board it waits."""
    assert fighter.position
    wanted, height = fighter.position.square, fighter.position.height
    grid, taken, rules = world.grid, world.taken(), world.rules[BoardRules]

    def is_free(square: Square) -> bool:
        return square not in taken and can_stop_on(grid.kind_at(square), height)

    free = [wanted] if is_free(wanted) else filter(is_free, grid.squares())
    square = min(free, key=lambda each: plain_length(wanted, each, rules), default=None)
    if square is not None:
        world.enlist(replace(fighter, position=Position(square, height)))
        world.emit(Arrived(fighter.id, square))
    return square is not None


def _spread(event: TerrainEvent, grid: Grid, now: int) -> Iterator[TerrainEvent]:
    """To the squares beside it: not into water, and not past a wall, a closed door or a cliff."""
    covered = set(event.squares)

    def catches(start: Square, end: Square) -> bool:
        kind = grid.kind_at(end)
        is_new = end not in covered and grid.at(end) != event.terrain
        dry = kind.walkable and not kind.loses_items
        return is_new and dry and step(grid, start, end, HAND) is not None

    front = (at for at in event.squares if event.spreads and grid.kind_at(at).walkable)
    reached = {end for start in front for end in straight_neighbours(start) if catches(start, end)}
    if reached:
        yield TerrainEvent(now + 1, event.terrain, tuple(sorted(reached)), event.spreads - 1)
