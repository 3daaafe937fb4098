"""The heat map: what one action gives from every square of the board."""

import math
import time
from collections.abc import Generator, Iterator
from functools import partial
from itertools import groupby, product

from msgspec import Struct
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import forecast
from game.battle.queries.movement import moving_might_cure
from game.battle.queries.paths import MovePath, suppose_arrival
from game.battle.state.snapshot import BattleState
from game.board.lines import steps_between
from game.board.steps import can_stop_on
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.position import Position
from game.play.lab.hazards import HAZARDS, HazardKind
from game.play.lab.measures import Measure, MeasureCache, Rank, Reading, reading_of
from game.play.lab.replies import (
    PathsByEnd,
    Reply,
    ReplyFinder,
    candidate_paths,
    is_about_position,
    safe_paths,
)
from game.play.lab.reverse_paths import ReversePathfinder
from game.play.lab.shots import ShotSearch

_MAX_RADIUS = 64
"""In squares. It bounds the work on a huge map, and lies far beyond any shipped weapon."""


class HeatQuery(Struct, frozen=True):
    """What a heat map shows.

    Each square is where the attacker starts or, if `inverted`, where the target stands. For an
    action that is aimed at a square, it is where that is aimed.
    """

    action: Action
    measure: Measure = "effect"
    move_first: bool = False
    inverted: bool = False

    @property
    def is_of_aims(self) -> bool:
        return isinstance(self.action.aim, tuple)


class HeatCell(Reading, frozen=True):
    """A reading, or else a refusal. `via` is the square that the attacker moves to first."""

    refusal: Message | None = None
    via: Square | None = None
    reply: Reply | None = None


class HeatMap:
    """Computed in slices so as not to block a frame: `cells` fill in as `work` is called.

    Any target that the action names must be on the board, and an `inverted` one must name one.
    """

    def __init__(self, state: BattleState, query: HeatQuery) -> None:
        self.state, self.query = state, query
        self.cells: dict[Square, HeatCell] = {}
        self.done = False
        self._battle = Battle(state)
        self._replies = ReplyFinder()
        with self._battle.opened() as world:
            self._measures = MeasureCache(world, query.action, query.measure)
            self._actor = query.action.actor(world)
            self._technique = query.action.spec(world).technique
            subject = (
                query.action.target_id
                if self._technique
                else query.action.subject(world, self._actor)
            )
            self._target = world[subject] if subject else self._actor
            self.squares = _squares_around(
                state.grid, (self._actor if query.inverted else self._target).at
            )
            # An action with a run of its own needs no move before it.
            has_run = "move" in query.action.spec(world).capabilities
            self._moves_first = query.move_first and not has_run
            self._steps = self._fill_aims(world) if query.is_of_aims else self._fill(world)

    def work(self, seconds: float = math.inf) -> bool:
        """Compute for about `seconds`. Returns whether every square is filled in."""
        deadline = time.perf_counter() + seconds
        with self._battle.opened():
            self.done = all(time.perf_counter() < deadline for _ in self._steps)
        return self.done

    def score(self, cell: Reading) -> Rank:
        """Greater is better for the attacker."""
        return (-cell.rank[0],) if self.query.measure == "reply" else cell.rank

    @property
    def varies(self) -> bool:
        return len({self.score(cell) for cell in self.cells.values() if not cell.refusal}) > 1

    def best(self) -> list[Square]:
        """The squares with the highest score, those that need no move first."""
        allowed = {square: cell for square, cell in self.cells.items() if not cell.refusal}
        top = max(map(self.score, allowed.values()), default=None)
        best = [square for square, cell in allowed.items() if self.score(cell) == top]
        return sorted(best, key=lambda square: allowed[square].via is not None)

    def best_by_hazard(self) -> dict[HazardKind, Square]:
        """For each that can happen, where it does the most harm; of equals, the best square."""
        found = {}
        met = [(at, cell, cell.hazards) for at, cell in self.cells.items() if cell.hazards]
        for hazard in HAZARDS:
            ranks = {
                at: (odds.harm(hazard), cell.rank, cell.via is None)
                for at, cell, odds in met
                if getattr(odds, hazard)
            }
            if ranks:
                found[hazard] = max(ranks, key=ranks.__getitem__)
        return found

    def _fill(self, world: World) -> Iterator[None]:
        query, actor = self.query, self._actor
        mover = self._target if query.inverted else actor
        height = mover.height
        spec = query.action.spec(world)
        refusal = spec.check_turn(world) or spec.check_actor(world, actor)
        others = {each.at: each.name for each in world.standing() if each is not mover}
        paths = self._paths_without_target(world) if query.inverted and self._moves_first else {}
        for square in self.squares:
            if square in others:
                cell = HeatCell(refusal=message("heat.taken", fighter=others[square]))
            elif not can_stop_on(world.grid.kind_at(square), height):
                cell = HeatCell(refusal=message("heat.no_footing", fighter=mover.name))
            elif refusal:
                cell = HeatCell(refusal=refusal)
            elif self._is_slow and not paths:
                cell = yield from self._reply_in_steps(world, query.action, mover, square)
            else:
                with world.speculate():
                    world.suppose_at(mover, Position(square, height))
                    cell = (
                        self._evaluate_after_moving(world, paths)
                        if paths
                        else self._evaluate(world)
                    )
            self.cells[square] = cell
            yield
        if self._moves_first and not query.inverted:
            yield from self._propagate_moves(world)

    def _fill_aims(self, world: World) -> Iterator[None]:
        for square in self.squares:
            action = replace(self.query.action, to=square)
            if refusal := action.refusal(world):
                cell = HeatCell(refusal=refusal)
            elif self._is_slow:
                cell = yield from self._reply_in_steps(world, action, self._actor, self._actor.at)
            else:
                cell = self._evaluate(world, action)
            self.cells[square] = cell
            yield

    @property
    def _is_slow(self) -> bool:
        """Whether one square may take longer than a frame."""
        is_area = self._technique is not None and self._technique.area is not None
        return is_area and self.query.measure == "reply"

    def _reply_in_steps(
        self, world: World, action: Action, mover: Fighter, square: Square
    ) -> Generator[None, None, HeatCell]:
        with world.speculate():
            world.suppose_at(mover, Position(square, mover.height))
            if refusal := action.check(world, self._actor):
                return HeatCell(refusal=refusal)
            odds = forecast(world, [action])
        reply = yield from self._replies.after_in_steps(odds)
        return HeatCell(reply.loss, reply=reply)

    def _evaluate(self, world: World, aimed: Action | None = None) -> HeatCell:
        action = aimed or self.query.action
        if refusal := action.check(world, self._actor):
            return HeatCell(refusal=refusal)
        if self.query.measure == "reply":
            reply = self._replies.after(world, action)
            return HeatCell(reply.loss, reply=reply)
        if self._technique:
            # Its effects may depend on any square or fighter nearby, so no cache would be safe.
            reading = reading_of(forecast(world, [action]), self.query.measure)
        else:
            reading = self._measures.reading(world, self._actor, self._target)
        return HeatCell(reading.value, reading.hazards)

    def _propagate_moves(self, world: World) -> Iterator[None]:
        """Give each square the best of those that a move from it leads to."""
        pathfinder, without_moving = ReversePathfinder(world, self._actor), dict(self.cells)
        legal = [square for square, cell in without_moving.items() if not cell.refusal]
        legal.sort(key=lambda square: self.score(without_moving[square]), reverse=True)
        unassigned = {
            square for square, cell in without_moving.items() if not _is_refused_anywhere(cell)
        }
        for _, tied in groupby(legal, key=lambda square: self.score(without_moving[square])):
            ends = list(tied)
            unassigned.difference_update(ends)
            for start, end in pathfinder.starts_reaching(ends, unassigned).items():
                unassigned.remove(start)
                self.cells[start] = replace(without_moving[end], via=end)
            yield
        for square in unassigned:
            self.cells[square] = self._with_too_far_refusal(without_moving[square])

    def _paths_without_target(self, world: World) -> PathsByEnd:
        with world.speculate():
            world.suppose_at(self._target, None)
            return safe_paths(world, self._actor)

    def _evaluate_after_moving(self, world: World, paths: PathsByEnd) -> HeatCell:
        """The attacker's best cell against the target where it now is, over all these paths."""
        action, actor, target = self.query.action, self._actor, self._target
        search = ShotSearch(world, action, target, self._measures.shots_at(world, actor, target))
        best = staying = None
        for path, reading in search.worth_trying(candidate_paths(world, action, paths, target)):
            cell = self._cell_after(world, path, reading)
            if cell.refusal:
                staying = staying if path else cell
                if not path and _is_refused_anywhere(cell):
                    return cell
                if cell.refusal.code == "out_of_reach.range":
                    search.note_out_of_range()
            elif search.is_better(rank := cell.rank) and (not path or self._is_open(world, path)):
                best = replace(cell, via=path.end) if path else cell
                search.must_beat(rank)
                # Replies are slow to find, so only the easiest path into reach is evaluated.
                if self.query.measure == "reply":
                    break
        return best or self._with_too_far_refusal(staying or self._evaluate(world))

    def _cell_after(self, world: World, path: MovePath | None, known: Reading | None) -> HeatCell:
        if known:
            return HeatCell(known.value, known.hazards)
        with world.speculate():
            if path:
                suppose_arrival(world, self._actor, path)
            return self._evaluate(world)

    def _is_open(self, world: World, path: MovePath) -> bool:
        """It was found without the target, who may now stand in the way of it."""
        if not any(self._target.at in route.squares for route in path.routes):
            return True
        return ReversePathfinder(world, self._actor).connects(self._actor.at, path.end)

    def _with_too_far_refusal(self, cell: HeatCell) -> HeatCell:
        """Moving has been tried, so a refusal for reach becomes "too far to get there" instead."""
        if cell.refusal and moving_might_cure(cell.refusal):
            names = {"fighter": self._actor.name, "target": self._target.name}
            return HeatCell(refusal=Message("heat.too_far", names))
        return cell


def _squares_around(grid: Grid, centre: Square) -> list[Square]:
    """The nearest first, which is the order in which they fill in."""
    x, y = centre
    across = range(max(0, x - _MAX_RADIUS), min(grid.width, x + _MAX_RADIUS + 1))
    down = range(max(0, y - _MAX_RADIUS), min(grid.height, y + _MAX_RADIUS + 1))
    return sorted(product(across, down), key=partial(steps_between, centre))


def _is_refused_anywhere(cell: HeatCell) -> bool:
    return cell.refusal is not None and not is_about_position(cell.refusal)
