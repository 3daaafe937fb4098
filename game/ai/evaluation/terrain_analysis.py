"""Who can get at whom in a turn, and where a hazard is at one's back."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from msgspec import Struct

from game.ai.evaluation.hazards import Hazard, hazards_around
from game.ai.evaluation.units import Unit
from game.battle.actions.shove import ShoveRules
from game.board.distances import NO_WAY, Distances, distances_beside, distances_from
from game.board.lines import COMPASS, plain_length, steps_between
from game.board.pathfinder import Pathfinder, open_lines
from game.board.sight import (
    clear_lines,
    has_cover,
    has_high_ground,
    in_close_reach,
    in_sight,
    standing_room,
)
from game.board.steps import characters_where, fighter_at, step
from game.model.grid import Grid, Square
from game.model.position import GROUND, HIGH, LOW, Height, Position
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules, FlightRules, MovementRules, RangeRules
from game.rules.situation import MELEE_REACH, distance_band

_HORIZON = 60
"""In steps. It is beyond any shipped map, and several turns away for anybody."""
ROUND_A_CORNER = 0.7
_A_TURN_LATER = 0.3
_LONGEST_HURL = 24
_MOST_REMEMBERED = 30_000


class Access(Struct, frozen=True):
    """How an attacker could come at a target."""

    nearness: float
    """1 if it can strike next turn, and less the longer that would take."""
    band: int = MELEE_REACH
    cover: bool = False
    high_ground: bool = False
    dash: tuple[Square, ...] = ()
    """The squares that it would cross to strike, if it must move."""
    height: Height = GROUND
    """At which it would cross them."""


class Occupancy:
    """Who stands where."""

    def __init__(self, places: Iterable[tuple[str, Position]]) -> None:
        self._places = list(places)
        self.taken = {position.square for _, position in self._places}
        self.accesses: dict[Hashable, Access] = {}
        """What `TerrainAnalysis.access` has found with these fighters in the way."""
        self._blockers: dict[tuple[str, bool], set[Square]] = {}

    def others_near(self, team: str, square: Square, steps: int, but: Square) -> int:
        """How many of a team are so near to a square, besides whoever is on another."""
        theirs = (at.square for of, at in self._places if of == team and at.square != but)
        return sum([steps_between(each, square) <= steps for each in theirs])

    def blockers(self, team: str, height: Height) -> set[Square]:
        key = team, height == HIGH
        if key not in self._blockers:
            self._blockers[key] = {
                at.square for of, at in self._places if of != team and (at.height == HIGH) == key[1]
            }
        return self._blockers[key]

    def is_clear(self, team: str, height: Height, squares: tuple[Square, ...]) -> bool:
        """Whether one of a team could cross these squares, and stop on the last."""
        return squares[-1] not in self.taken and self.blockers(team, height).isdisjoint(squares)


_NOBODY = Occupancy(())


class TerrainAnalysis:
    def __init__(self, grid: Grid, rules: Ruleset) -> None:
        self._grid, self._board = grid, rules[BoardRules]
        self._flight, self._bands = rules[FlightRules], rules[RangeRules]
        movement = rules[MovementRules]
        self._winding = 1 if movement.dash == "path" else movement.split
        self._straight = movement.dash == "line"
        self._fields: dict[Hashable, Distances] = {}
        self._fan = rules[ShoveRules].direction == "fan"
        self._open_accesses = _open_accesses(grid, self._board, self._flight, self._bands, movement)
        if len(self._open_accesses) > _MOST_REMEMBERED:
            self._open_accesses.clear()
        self._hazards: dict[tuple[Square, int], tuple[Hazard, ...]] = {}
        self._may_hurt = _has_fire(grid) or bool(grid.levels and movement.jumps)

    def distances_to(self, square: Square, height: Height, by: Unit) -> Distances:
        key = height, square, by.fire_detour, by.jump, by.opens_doors
        if key not in self._fields:
            ways = self._detour(by, height), by.jump
            self._fields[key] = distances_beside(
                by.ground(self._grid), self._board, height, square, *ways
            )
        return self._fields[key]

    def _detour(self, by: Unit, height: Height) -> int:
        """Where nothing hurts, all fighters can share their distance fields."""
        return by.fire_detour if self._may_hurt and height == GROUND else 0

    def _way_out(self, by: Unit, start: Square, height: Height, target: Square) -> int:
        """The metres to come beside one of many squares, from a single distance field."""
        if not self._grid.levels:
            return self.distances_to(start, height, by)[target]
        grid, ways = by.ground(self._grid), (self._detour(by, height), by.jump)
        field = distances_from(grid, self._board, height, start, *ways)
        return min((field[side] for side in standing_room(grid, height, target)), default=NO_WAY)

    def is_beyond_horizon(self, one: Square, other: Square) -> bool:
        return steps_between(one, other) > _HORIZON

    def apart(self, one: Square, other: Square) -> int:
        return plain_length(one, other, self._board)

    def walk(self, by: Unit, start: Position, end: Square) -> int:
        """The metres to come beside a square, by air for one who can fly."""
        return self.distances_to(end, HIGH if by.wings else start.height, by)[start.square]

    def access(
        self,
        by: Unit,
        start: Position,
        target: Position,
        reach: int,
        occupancy: Occupancy,
        target_varies: bool,
    ) -> Access:
        """With a weapon of some range, or of none."""
        key: Hashable = by.gait, start, target, reach, target_varies
        found = self._open_accesses.get(key)
        if found is None:
            found = self._open_accesses[key] = (
                self._far_access(by, start, target, reach)
                if reach
                else self._close_access(by, start, target, _NOBODY, target_varies)
            )
        hindered = found.dash and not occupancy.is_clear(by.team, found.height, found.dash)
        if reach or not (hindered or by.leap):
            return found
        found = occupancy.accesses.get(key := (key, by.team))
        if found is None:
            found = self._close_access(by, start, target, occupancy, target_varies)
            occupancy.accesses[key] = found
        return found

    def _close_access(
        self, by: Unit, start: Position, target: Position, occupancy: Occupancy, target_varies: bool
    ) -> Access:
        if in_close_reach(by.ground(self._grid) if by.move else self._grid, start, target):
            return Access(1.0, high_ground=has_high_ground(self._grid, start, target))
        height, metres = self._approach(by, start, target)
        if height is None or not by.move:
            return Access(0.0)
        if by.leap and self._leaps_beside(by, start, target, height, metres, occupancy):
            return Access(1.0)
        if self.is_beyond_horizon(start.square, target.square):
            return Access(_fading(self.apart(start.square, target.square) - metres, by.stats.move))
        if target_varies and target.height == GROUND:
            way = self._way_out(by, start.square, height, target.square)
        else:
            way = self.distances_to(target.square, height, by)[start.square]
        if way >= NO_WAY:
            return Access(0.0)
        # A way out is measured from the other end, and so is only nearly the way in.
        slack = self._detour(by, height) + 2 * self._board.diagonal * target_varies
        if way <= metres + slack:
            setting_off = Position(start.square, height)
            for side in _sides(self._grid, self._board, height, start.square, target.square):
                dash = self._dash(by, setting_off, side, metres, occupancy)
                if dash is not None:
                    above = has_high_ground(self._grid, Position(side, height), target)
                    return Access(1.0, high_ground=above, dash=dash, height=height)
            if way <= metres // self._winding:
                return Access(ROUND_A_CORNER if self._straight else 0.9)
        return Access(_fading(way - metres, by.stats.move))

    def _leaps_beside(
        self,
        by: Unit,
        start: Position,
        target: Position,
        height: Height,
        metres: int,
        occupancy: Occupancy,
    ) -> bool:
        """From where it stands, or at the end of a run that nothing lengthens."""
        for side in _sides(self._grid, self._board, height, start.square, target.square):
            if side not in occupancy.taken and clear_lines(self._grid, start.square, side):
                if self.apart(start.square, side) <= by.leap:
                    return True
                return (
                    self.distances_to(target.square, height, by)[start.square] <= metres + by.leap
                )
        return False

    def _approach(self, by: Unit, start: Position, target: Position) -> tuple[Height | None, int]:
        """The height at which it would come, if any will do, and the metres left for a dash."""
        height: Height | None
        if target.height == HIGH and start.height != HIGH:
            height = HIGH if by.wings else None
        elif target.height != HIGH and start.height != GROUND:
            height = LOW
        else:
            height = LOW if by.wings and start.height == GROUND else start.height
        climb = self._flight.between(start.height, height) if height else 0
        return height, by.move - climb

    def dashes_to(
        self, by: Unit, start: Position, end: Square, metres: int, occupancy: Occupancy
    ) -> bool:
        return self._dash(by, start, end, metres, occupancy) is not None

    def _dash(
        self, by: Unit, start: Position, end: Square, metres: int, occupancy: Occupancy
    ) -> tuple[Square, ...] | None:
        """The squares of a dash or a jump that leads there, if one does."""
        if end == start.square:
            return ()
        if end in occupancy.taken or self.apart(start.square, end) > metres:
            return None
        blockers = occupancy.blockers(by.team, start.height)
        for route in open_lines(self._grid, self._board, start.height, start.square, end, False):
            fatal = route.burns and by.fire_detour == NO_WAY
            if route.metres <= metres and not fatal and blockers.isdisjoint(route.squares):
                return route.squares
        if by.jump is None or start.height != GROUND:
            return None
        jumper = Pathfinder(self._grid, self._board, GROUND, blockers, jump=by.jump)
        jump = jumper.jump_to(start.square, end, metres)
        return jump.squares if jump and not (jump.fall or jump.burns) else None

    def _far_access(self, by: Unit, start: Position, target: Position, reach: int) -> Access:
        apart = self.apart(start.square, target.square)
        metres = max(apart - by.move, self._flight.between(start.height, target.height))
        band = distance_band(metres, self._bands)
        if metres > reach:
            return Access(_fading(metres - reach, by.stats.move), band)
        above = has_high_ground(self._grid, start, target)
        if not by.move and in_close_reach(self._grid, start, target):
            return Access(1.0, high_ground=above)
        if in_sight(self._grid, start, target):
            cover = _keeps_cover(self._grid, self._board, start, target, by.move)
            return Access(1.0, band, cover, above)
        if not by.move:
            return Access(0.0, band)
        detour = self.walk(by, start, target.square) - apart
        return Access(ROUND_A_CORNER if detour < by.move / 2 else _A_TURN_LATER, band)

    def hazards(self, square: Square, metres: int = _LONGEST_HURL) -> tuple[Hazard, ...]:
        """Those that a fighter hurled so far from there would meet."""
        found = self._hazards.get((square, metres))
        if found is None:
            found = self._hazards[square, metres] = hazards_around(
                self._grid, self._board, square, min(metres, _LONGEST_HURL), self._fan
            )
        return found

    def over_chasm(self, position: Position) -> bool:
        """Whether a flyer here has a chasm below that could take it."""
        return self._grid.kind_at(position.square).bottomless and self._board.swallows(True)

    def conceals(self, squares: Iterable[Square]) -> bool:
        return all(self._grid.kind_at(square).conceals for square in squares)

    def burns(self, position: Position) -> bool:
        in_fire = self._grid.kind_at(position.square).burns
        return in_fire and position.height == GROUND and self._board.fire > 0


@lru_cache(maxsize=4)
def _open_accesses(*_map_and_rules: Hashable) -> dict[Hashable, Access]:
    """The accesses with nobody in the way, which hold from one decision to the next."""
    return {}


@lru_cache(maxsize=16_000)
def _keeps_cover(
    grid: Grid, rules: BoardRules, shooter: Position, target: Position, move: int
) -> bool:
    """Whether the target has cover, and no dash along the compass gets the shooter round it."""
    if not has_cover(grid, shooter, target):
        return False
    (x, y), mover = shooter.square, fighter_at(shooter.height, rules)
    for dx, dy in COMPASS.values():
        here, left = (x, y), move
        while (cost := step(grid, here, (here[0] + dx, here[1] + dy), mover)) and cost <= left:
            here, left = (here[0] + dx, here[1] + dy), left - cost
        end = Position(here, shooter.height)
        if in_sight(grid, end, target) and not has_cover(grid, end, target):
            return False
    return True


@lru_cache(maxsize=8)
def _has_fire(grid: Grid) -> bool:
    return not characters_where(lambda kind: kind.burns).isdisjoint("".join(grid.rows))


def _fading(metres_short: int, move: int) -> float:
    return float(_A_TURN_LATER * 0.6 ** (max(metres_short, 0) / max(move, 1)))


@lru_cache(maxsize=16_000)
def _sides(
    grid: Grid, rules: BoardRules, height: Height, start: Square, target: Square
) -> tuple[Square, ...]:
    """The squares from which to strike a target: the higher, then the nearest to `start`."""
    sides = standing_room(grid, height, target)
    return tuple(
        sorted(sides, key=lambda at: (grid.rise(target, at) <= 0, plain_length(start, at, rules)))
    )
