"""The heat map: what one action gives from every square of the board."""

import math
import time
from collections.abc import Iterator
from functools import partial
from itertools import groupby, product

from msgspec import Struct
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.ecs.world import World
from game.battle.queries.movement import moving_might_cure
from game.battle.queries.paths import suppose_arrival
from game.battle.state.snapshot import BattleState
from game.board.lines import plain_length, steps_between
from game.board.steps import can_stop_on
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.position import Position
from game.model.sections import BoardRules
from game.play.lab.measures import Gauge, Measure
from game.play.lab.replies import Replies, Reply, Ways, safe_ways, worth_trying
from game.play.lab.reverse_paths import WaysIn

_FURTHEST = 64
"""In squares. It bounds the work on a huge map, and lies far beyond any shipped weapon."""


class Survey(Struct, frozen=True):
    """Each square is where the attacker starts or, `turned` round, where the target stands."""

    action: Action
    measure: Measure = "effect"
    moving: bool = False
    turned: bool = False


class Cell(Struct, frozen=True):
    """A value, or else a refusal. `via` is the square that the attacker moves to first."""

    value: float = 0.0
    refusal: Message | None = None
    via: Square | None = None
    reply: Reply | None = None


class HeatMap:
    """`cells` fill in as `work` is called. The action must name a target that is on the board."""

    def __init__(self, state: BattleState, survey: Survey) -> None:
        self.state, self.survey = state, survey
        self.cells: dict[Square, Cell] = {}
        self.done = False
        self._battle = Battle(state)
        self._out_of_range = math.inf
        self._gauge, self._replies = Gauge(survey.action, survey.measure), Replies()
        with self._battle.opened() as world:
            self._actor = survey.action.actor(world)
            self._target = world[str(survey.action.subject(world, self._actor))]
            self.squares = _around(state.grid, (self._actor if survey.turned else self._target).at)
            # An action with a run of its own needs no move before it.
            runs = "move" in survey.action.spec(world).capabilities
            self.moves_first = survey.moving and not runs
            self._work = self._fill(world)

    def work(self, seconds: float = math.inf) -> bool:
        """Go on for about so long. True once every square is filled in."""
        deadline = time.perf_counter() + seconds
        with self._battle.opened():
            self.done = all(time.perf_counter() < deadline for _ in self._work)
        return self.done

    def merit(self, cell: Cell) -> float:
        """Greater is better for the attacker."""
        return round(-cell.value if self.survey.measure == "reply" else cell.value, 9)

    @property
    def varies(self) -> bool:
        return len({self.merit(cell) for cell in self.cells.values() if not cell.refusal}) > 1

    def best(self) -> list[Square]:
        """The squares with the greatest merit, those that need no move first."""
        open_ = {square: cell for square, cell in self.cells.items() if not cell.refusal}
        top = max(map(self.merit, open_.values()), default=0)
        best = [square for square, cell in open_.items() if self.merit(cell) == top]
        return sorted(best, key=lambda square: open_[square].via is not None)

    def _fill(self, world: World) -> Iterator[None]:
        survey, actor = self.survey, self._actor
        mover = self._target if survey.turned else actor
        height = mover.height
        spec = survey.action.spec(world)
        refusal = spec.check_turn(world) or spec.check_actor(world, actor)
        others = {each.at: each.name for each in world.standing() if each is not mover}
        ways = self._ways_without_target(world) if survey.turned and self.moves_first else {}
        for square in self.squares:
            if square in others:
                cell = Cell(refusal=message("heat.taken", fighter=others[square]))
            elif not can_stop_on(world.grid.kind_at(square), height):
                cell = Cell(refusal=message("heat.no_footing", fighter=mover.name))
            elif refusal:
                cell = Cell(refusal=refusal)
            else:
                with world.speculate():
                    world.suppose_at(mover, Position(square, height))
                    cell = self._after_moving(world, ways) if ways else self._from_here(world)
            self.cells[square] = cell
            yield
        if self.moves_first and not survey.turned:
            yield from self._spread(world)

    def _from_here(self, world: World) -> Cell:
        action = self.survey.action
        if refusal := action.check(world, self._actor):
            return Cell(refusal=refusal)
        if self.survey.measure == "reply":
            reply = self._replies.after(world, action)
            return Cell(reply.loss, reply=reply)
        return Cell(self._gauge.read(world, self._actor, self._target))

    def _spread(self, world: World) -> Iterator[None]:
        """Give each square the best of those that a move from it leads to."""
        ways_in, still = WaysIn(world, self._actor), dict(self.cells)
        legal = [square for square, cell in still.items() if not cell.refusal]
        legal.sort(key=lambda square: -self.merit(still[square]))
        left = {square for square, cell in still.items() if not _is_hopeless(cell)}
        for _, level in groupby(legal, key=lambda square: self.merit(still[square])):
            ends = list(level)
            left.difference_update(ends)
            for start, end in ways_in.leading_to(ends, left).items():
                left.remove(start)
                self.cells[start] = replace(still[end], via=end)
            yield
        for square in left:
            self.cells[square] = self._even_after_moving(still[square])

    def _ways_without_target(self, world: World) -> Ways:
        with world.speculate():
            world.suppose_at(self._target, None)
            return safe_ways(world, self._actor)

    def _after_moving(self, world: World, ways: Ways) -> Cell:
        """The attacker's best against the target where it now is, from any of these journeys."""
        best, blocker = self._from_here(world), self._target.at
        worthwhile = worth_trying(world, self.survey.action, ways)
        if _is_hopeless(best) or not worthwhile:
            return self._even_after_moving(best)
        rules = world.rules[BoardRules]
        bounds = self._gauge.bounds(world, self._actor, self._target)
        for move_path in worthwhile:
            # Replies take long to find, so they are those after the easiest way into reach.
            if not best.refusal and self.survey.measure == "reply":
                break
            metres = plain_length(move_path.end, blocker, rules)
            beaten = not best.refusal and bounds.get(metres, math.inf) <= best.value
            if beaten or not 0 < metres < self._out_of_range:
                continue
            with world.speculate():
                suppose_arrival(world, self._actor, move_path)
                cell = self._from_here(world)
            if cell.refusal and cell.refusal.code == "out_of_reach.range":
                self._out_of_range = metres
            if cell.refusal or not (best.refusal or self.merit(cell) > self.merit(best)):
                continue
            blocked = any(blocker in route.squares for route in move_path.routes)
            if not blocked or self._gets_round(world, move_path.end):
                best = replace(cell, via=move_path.end)
        return self._even_after_moving(best)

    def _gets_round(self, world: World, end: Square) -> bool:
        return WaysIn(world, self._actor).joins(self._actor.at, end)

    def _even_after_moving(self, cell: Cell) -> Cell:
        if cell.refusal and moving_might_cure(cell.refusal):
            names = {"fighter": self._actor.name, "target": self._target.name}
            return Cell(refusal=Message("heat.too_far", names))
        return cell


def _around(grid: Grid, centre: Square) -> list[Square]:
    """The nearest first, which is how they fill in."""
    x, y = centre
    across = range(max(0, x - _FURTHEST), min(grid.width, x + _FURTHEST + 1))
    down = range(max(0, y - _FURTHEST), min(grid.height, y + _FURTHEST + 1))
    return sorted(product(across, down), key=partial(steps_between, centre))


def _is_hopeless(cell: Cell) -> bool:
    return cell.refusal is not None and not moving_might_cure(cell.refusal)
