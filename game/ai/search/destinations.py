"""Where a fighter could go this turn, and whom it could strike from there."""

from functools import cached_property

from msgspec import Struct

from game.ai.bans import Bans
from game.ai.evaluation.evaluator import Evaluator, ThreatCredit
from game.ai.evaluation.local_view import PlacedUnit, defence_at, ranks_of
from game.ai.search.shortlist import Shortlist, burns
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.queries.movement import cost_to_disengage, metres_left
from game.battle.queries.paths import MovePath
from game.board.lines import steps_between
from game.board.sight import in_close_reach
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import EngageRules

DASH_COST = 0.25
"""What a dash must gain to be worth making."""

_SURE_OF_RETREAT = 0.85
_FROM_THE_FLOOR = 0.4
"""What is left of an attack by one who has just fallen Prone."""


class AttackPosition(Struct, frozen=True):
    """A path, perhaps of no dashes, and an attack at its end."""

    path: MovePath
    target: str
    estimate: float


class Destinations:
    """Its values are changes from ending the turn here and now, and leave allies out."""

    def __init__(
        self, evaluator: Evaluator, banned: Bans, target_chosen: str | None = None
    ) -> None:
        """With a `target_chosen`, the fighter will attack that one from where it stands."""
        self._evaluator = evaluator
        units = evaluator.view.units()
        self._ranks = ranks_of(units)
        self._me = me = units[self._ranks[evaluator.me.id]]
        self._others = [placed for placed in units if placed is not me]
        self.foes = [placed for placed in units if placed.unit.team != me.unit.team]
        self.foes.sort(
            key=lambda foe: evaluator.terrain.apart(me.position.square, foe.position.square)
        )
        self._occupancy = evaluator.view.occupancy(self._others)
        self._square_values: dict[Square, float] = {}
        self._within_a_turn: set[Square] = set()
        self.mobile = (
            target_chosen is None and (metres := metres_left(evaluator.world, evaluator.me)) > 0
        )
        self.staying = MovePath((), 0, False, metres if self.mobile else 0)
        shortlist = Shortlist(evaluator, banned, me, self._others, self.foes)
        self.paths = shortlist.paths(self.may_attack) if self.mobile else {}
        self.every_path = shortlist.every_path
        self.targets = [foe.unit.id for foe in self.foes if target_chosen in (None, foe.unit.id)]

    # Where to stand

    @cached_property
    def _threats(self) -> list[tuple[PlacedUnit, int, float, ThreatCredit]]:
        """Each foe, my Defence against it, its weight, and its threat if I am not there."""
        evaluator, me, found = self._evaluator, self._me.unit, []
        in_order = sorted(self.foes, key=lambda foe: self._ranks[foe.unit.id])
        for foe in in_order if evaluator.difficulty.tactical else ():
            rank = self._ranks[foe.unit.id]
            others = [each for each in self._others if each.unit.team != foe.unit.team]
            elsewhere = evaluator.best_threat(foe, rank, others, self._ranks, self._occupancy)
            weight = evaluator.weight(rank, foe.unit, me)
            found.append((foe, defence_at(me, rank, self._ranks), weight, elsewhere))
        return found

    def square_value(self, square: Square) -> float:
        value = self._square_values.get(square)
        if value is None:
            value = self._square_values[square] = self._square_value(square)
        return value

    def _square_value(self, square: Square) -> float:
        evaluator, me, occupancy = self._evaluator, self._me.unit, self._occupancy
        position, rank = Position(square, self._me.position.height), self._ranks[me.id]
        total = evaluator.view.square_value(me, position, self._me.pickups)
        if evaluator.objectives.squares:
            places = [(each.unit.team, each.position) for each in self._others]
            total += evaluator.holding([*places, (me.team, position)])
        total -= evaluator.exposure(me, position, self.foes, self._ranks, occupancy)
        worn, onslaught = self._me, 0
        for foe, defence, weight, elsewhere in self._threats:
            threat = evaluator.threat(
                *(foe.unit, foe.position, worn.unit, position, defence - onslaught, occupancy),
                target_varies=True,
                forewarned=rank < self._ranks[foe.unit.id],
            )
            credit, access = weight * threat.gain, max(elsewhere.access, threat.access)
            total += min(elsewhere.credit, credit) + evaluator.turn_due(foe) * access
            picks_me = threat.lands_next_turn and credit < elsewhere.credit
            if picks_me and evaluator.difficulty.farsighted:
                worn = evaluator.view.drained(worn, threat.drain)
                onslaught += evaluator.onslaught
        best = best_access = 0.0
        for foe in self.foes[: evaluator.difficulty.attack_positions]:
            defence = defence_at(foe.unit, rank, self._ranks)
            threat = evaluator.threat(
                *(me, position, foe.unit, foe.position, defence, occupancy),
                forewarned=self._ranks[foe.unit.id] < rank,
            )
            best = max(best, threat.gain * evaluator.weight(rank, me, foe.unit))
            best_access = max(best_access, threat.access)
            if threat.lands_next_turn:
                self._within_a_turn.add(square)
                if not evaluator.difficulty.farsighted:
                    break
        return total + best - evaluator.idleness(me, position, self.foes, best_access)

    def _travel_cost(self, path: MovePath) -> float:
        cost = self._me.unit.burn_cost if burns(self._evaluator.me, path) else 0.0
        if path.fall:
            cost += self._me.unit.fall_cost(path.fall)
        world, me = self._evaluator.world, self._evaluator.me
        if world.rules[EngageRules].cost and me.at == self._me.position.square:
            crossed = tuple(square for route in path.routes for square in route.squares)
            cost += cost_to_disengage(world, me, crossed) * self._me.unit.initiative_value
        return cost + DASH_COST * len(path.routes) + 0.002 * path.metres

    def arrival(self, path: MovePath) -> float:
        """What is gained by ending the turn there."""
        if not path.routes:
            return 0.0
        here = self._me.position.square
        return self.square_value(path.end) - self.square_value(here) - self._travel_cost(path)

    @cached_property
    def end_squares(self) -> list[MovePath]:
        """The paths, the best to end the turn with first."""
        return sorted(self.paths.values(), key=lambda path: -self.arrival(path))

    @property
    def closes_in(self) -> bool:
        """Whether it will have somebody to strike next turn, and has nothing to fetch."""
        best = self.end_squares[:1]
        return not self._me.pickups and any(path.end in self._within_a_turn for path in best)

    def best_end_squares(self) -> list[MovePath]:
        """The paths worth evaluating in full with no attack in mind.

        With nobody to strike, the one that comes nearest to the fight is always among them.
        """
        difficulty = self._evaluator.difficulty
        least = self.best_gain() - difficulty.doubt
        best = [p for p in self.end_squares[: difficulty.end_squares] if self.arrival(p) > least]
        if self.attack_positions or not self.foes or not self.paths:
            return best[:1]
        if self._evaluator.me.turn.attacked and not difficulty.farsighted:
            return best
        way = self._evaluator.terrain.distances_to(
            self.foes[0].position.square, self._me.position.height, self._me.unit
        )
        nearest = min(self.paths.values(), key=lambda each: way[each.end] + self._travel_cost(each))
        return list(dict.fromkeys([*best, nearest]))

    def retreat(self, square: Square, metres: int) -> float:
        """What can still be gained by a last dash from a square."""
        if not (metres and self.mobile and self._evaluator.difficulty.tactical):
            return 0.0
        here, apart = self._me.position.square, self._evaluator.terrain.apart
        floor = self.square_value(square) + DASH_COST + self._toll(square)
        best = self.square_value(here) if apart(square, here) <= metres else floor
        for path in self.end_squares:
            if apart(square, path.end) <= metres and not path.hurts:
                best = max(best, self.square_value(path.end))
                break
        return max(best - floor, 0.0) * _SURE_OF_RETREAT

    def _toll(self, square: Square) -> float:
        """About what it would pay to dash away from there."""
        me, unit = self._evaluator.me, self._me.unit
        cost = self._evaluator.world.rules[EngageRules].cost
        if not cost or me.turn.disengaged:
            return 0.0
        beside = (f.unit for f in self.foes if steps_between(square, f.position.square) == 1)
        guarded = any(foe.initiative > 0 and not foe.stats.wielded.range for foe in beside)
        return cost * unit.initiative_value * guarded

    # Whom to strike

    @cached_property
    def may_attack(self) -> bool:
        world, me = self._evaluator.world, self._evaluator.me
        return not PlainAttack.built_in.check_actor(world, me) or bool(End().check(world, me))

    def afterwards(self, path: MovePath) -> float:
        """What is gained by going there, and then by a retreat once an attack is made."""
        square = path.end if path.routes else self._me.position.square
        return self.arrival(path) + self.retreat(square, path.metres_left)

    @cached_property
    def attack_positions(self) -> list[AttackPosition]:
        """Best first, but the best against each target before the second best against any."""
        if not self.may_attack:
            return []
        evaluator, start = self._evaluator, self._me.position
        me = evaluator.view.unit(evaluator.me, at_once=True)
        shoots = any(mode.range for mode in me.modes)
        ranked: list[tuple[int, AttackPosition]] = []
        afterwards: dict[Square, float] = {}
        for foe in (each for each in self.foes if each.unit.id in self.targets):
            defence, found = defence_at(foe.unit, -1, self._ranks), []
            for square, path in (start.square, self.staying), *self.paths.items():
                if not shoots and steps_between(square, foe.position.square) > 1:
                    continue
                position = Position(square, start.height)
                gain = evaluator.threat.at_once(me, position, foe.unit, foe.position, defence)
                if gain is not None:
                    gain *= _FROM_THE_FLOOR if path.fall else 1.0
                    if square not in afterwards:
                        afterwards[square] = self.afterwards(path)
                    found.append(AttackPosition(path, foe.unit.id, gain + afterwards[square]))
            ranked += enumerate(self._best_three(found))
        return [each for _, each in sorted(ranked, key=lambda pair: (pair[0], -pair[1].estimate))]

    @cached_property
    def in_the_fight(self) -> bool:
        """Whether it can come at somebody with the weapon in its hand."""
        close = self._evaluator.me.weapon.is_close
        return any(not close or self._is_beside(each) for each in self.attack_positions)

    def _is_beside(self, place: AttackPosition) -> bool:
        square = place.path.end if place.path.routes else self._me.position.square
        world = self._evaluator.world
        there = world[place.target].position
        return in_close_reach(world.grid, Position(square, there.height), there)

    def _best_three(self, attack_positions: list[AttackPosition]) -> list[AttackPosition]:
        """With a blade in hand, the first is beside the foe, as most maneuvers need."""
        best = sorted(attack_positions, key=lambda place: -place.estimate)
        first = (
            next(filter(self._is_beside, best), None)
            if self._evaluator.me.weapon.is_close
            else None
        )
        return list(dict.fromkeys([first, *best[:3]] if first else best[:3]))[:3]

    def best_gain(self) -> float:
        """The most that the rest of the turn is likely to gain."""
        bonus = self._evaluator.attack_bonus
        resting = self.arrival(self.end_squares[0]) if self.end_squares else 0.0
        return max(0.0, resting, *(each.estimate + bonus for each in self.attack_positions))
