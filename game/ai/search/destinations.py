"""A quick look round: where a fighter could go this turn, and whom it could strike from there."""

from functools import cached_property

from msgspec import Struct

from game.ai.bans import Bans, most_dashes
from game.ai.evaluation.evaluator import Evaluator
from game.ai.evaluation.local_view import PlacedUnit, defence_at, ranks_of
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.queries.movement import metres_left
from game.battle.queries.paths import MovePath, reachable_paths
from game.board.lines import neighbours, steps_between
from game.model.grid import Square
from game.model.position import Position

DASH_COST = 0.25
"""What a dash must gain to be worth making."""

_SURE_OF_RETREAT = 0.85


class AttackPosition(Struct, frozen=True):
    """A journey, perhaps of no dashes, and an attack at its end."""

    path: MovePath
    target: str
    estimate: float


class Destinations:
    """Its figures are changes from ending the turn here and now, and leave allies out."""

    def __init__(
        self, evaluator: Evaluator, banned: Bans, target_chosen: str | None = None
    ) -> None:
        """With a `target_chosen`, the fighter will attack that one from where it stands."""
        self._evaluator, self._banned = evaluator, banned
        placed_units = evaluator.view.placed_units()
        self._ranks = ranks_of(placed_units)
        self._me = me = placed_units[self._ranks[evaluator.me.id]]
        self._others = [placed for placed in placed_units if placed is not me]
        self.foes = [placed for placed in placed_units if placed.unit.team != me.unit.team]
        self.foes.sort(
            key=lambda foe: evaluator.ground.apart(me.position.square, foe.position.square)
        )
        self._crowd = evaluator.view.occupancy(self._others)
        self._square_values: dict[Square, float] = {}
        self.mobile = (
            target_chosen is None and (metres := metres_left(evaluator.world, evaluator.me)) > 0
        )
        self.staying = MovePath((), 0, False, metres if self.mobile else 0)
        self.reachable_paths = self._shortlist() if self.mobile else {}
        self.targets = [foe.unit.id for foe in self.foes if target_chosen in (None, foe.unit.id)]

    def _shortlist(self) -> dict[Square, MovePath]:
        """The squares that matter, and an even scatter of the rest."""
        evaluator, me = self._evaluator, self._me
        dashes = most_dashes(self._banned) - evaluator.me.stride.dashes
        every = {
            s: j
            for s, j in reachable_paths(evaluator.world, evaluator.me).items()
            if len(j.routes) <= dashes
        }
        if len(every) <= evaluator.difficulty.squares:
            return every
        sights = [each.at for each, _ in me.pickups]
        if self.may_attack and evaluator.me.weapon.is_close:
            sights += [foe.position.square for foe in self.foes]
        wanted = {
            near for square in sights for near in neighbours(square)
        } | evaluator.objectives.squares
        for foe in self.foes[:2]:
            way = evaluator.ground.way_to(foe.position.square, me.position.height)
            wanted.add(min(every, key=way.__getitem__))
        if evaluator.objectives.squares:
            height = me.position.height
            wanted.add(
                max(
                    every,
                    key=lambda s: evaluator.objectives.position_value(me.unit, Position(s, height)),
                )
            )
        gap = -(-len(every) // evaluator.difficulty.squares)
        slant = gap // 2 + 1 if gap > 4 else 2 if gap == 4 else 1
        return {s: j for s, j in every.items() if s in wanted or (s[0] + slant * s[1]) % gap == 0}

    # Where to stand

    @cached_property
    def _threats(self) -> list[tuple[PlacedUnit, int, float, float, float]]:
        """Each foe, my Defence against it, its weight, and its prospect if I am not there."""
        evaluator, me, found = self._evaluator, self._me.unit, []
        in_order = sorted(self.foes, key=lambda foe: self._ranks[foe.unit.id])
        for foe in in_order if evaluator.difficulty.caution else ():
            rank = self._ranks[foe.unit.id]
            others = [each for each in self._others if each.unit.team != foe.unit.team]
            credit, access = evaluator.best_threat(foe, rank, others, self._ranks, self._crowd, {})
            weight = evaluator.weight(rank, foe.unit, me)
            found.append((foe, defence_at(me, rank, self._ranks), weight, credit, access))
        return found

    def square_value(self, square: Square) -> float:
        square_value = self._square_values.get(square)
        if square_value is None:
            square_value = self._square_values[square] = self._square_value(square)
        return square_value

    def _square_value(self, square: Square) -> float:
        evaluator, me, occupancy = self._evaluator, self._me.unit, self._crowd
        position, rank = Position(square, self._me.position.height), self._ranks[me.id]
        total = evaluator.view.place(me, position, self._me.pickups)
        if evaluator.objectives.squares:
            places = [(each.unit.team, each.position) for each in self._others]
            total += evaluator.holding([*places, (me.team, position)])
        worn, onslaught = self._me, 0
        for foe, defence, weight, credit, access in self._threats:
            gain, to_me, drain = evaluator.threat(
                foe.unit, foe.position, worn.unit, position, defence - onslaught, occupancy, True
            )
            total += min(credit, weight * gain) + evaluator.turn_due(foe) * max(access, to_me)
            if evaluator.difficulty.farsighted and to_me == 1 and weight * gain < credit:
                worn, onslaught = (
                    evaluator.view.drained(worn, drain),
                    onslaught + evaluator.onslaught,
                )
        best = best_access = 0.0
        for foe in self.foes[: evaluator.difficulty.attack_positions]:
            defence = defence_at(foe.unit, rank, self._ranks)
            gain, access, _ = evaluator.threat(
                me, position, foe.unit, foe.position, defence, occupancy
            )
            best = max(best, gain * evaluator.weight(rank, me, foe.unit))
            best_access = max(best_access, access)
        return total + best - evaluator.idleness(me, position, self.foes, best_access)

    def _toll(self, path: MovePath) -> float:
        burn = self._evaluator.attack_values.burning(self._me.unit) if path.burns else 0.0
        return burn + DASH_COST * len(path.routes) + 0.002 * path.metres

    def arrival(self, path: MovePath) -> float:
        if not path.routes:
            return 0.0
        here = self._me.position.square
        return self.square_value(path.end) - self.square_value(here) - self._toll(path)

    @cached_property
    def end_squares(self) -> list[MovePath]:
        """The journeys, the best to end the turn with first."""
        return sorted(self.reachable_paths.values(), key=lambda path: -self.arrival(path))

    def retreats(self) -> list[MovePath]:
        """The journeys worth judging in full with no attack in mind.

        With nobody to strike, the one that comes nearest to the fight is always among them.
        """
        if self.attack_positions or not self.foes or not self.reachable_paths:
            return self.end_squares[:1]
        way = self._evaluator.ground.way_to(self.foes[0].position.square, self._me.position.height)
        nearest = min(
            self.reachable_paths.values(), key=lambda each: way[each.end] + self._toll(each)
        )
        return list(
            dict.fromkeys([*self.end_squares[: self._evaluator.difficulty.end_squares], nearest])
        )

    def retreat(self, square: Square, metres: int) -> float:
        """What can still be gained by a last dash from a square."""
        if not (metres and self.mobile and self._evaluator.difficulty.tactical):
            return 0.0
        here, apart = self._me.position.square, self._evaluator.ground.apart
        floor = self.square_value(square) + DASH_COST
        best = self.square_value(here) if apart(square, here) <= metres else floor
        for path in self.end_squares:
            if apart(square, path.end) <= metres and not path.burns:
                best = max(best, self.square_value(path.end))
                break
        return max(best - floor, 0.0) * _SURE_OF_RETREAT

    # Whom to strike

    @cached_property
    def may_attack(self) -> bool:
        world, me = self._evaluator.world, self._evaluator.me
        return PlainAttack.check_actor(world, me) is None or End().check(world, me) is not None

    def afterwards(self, path: MovePath) -> float:
        square = path.end if path.routes else self._me.position.square
        return self.arrival(path) + self.retreat(square, path.metres_left)

    @cached_property
    def attack_positions(self) -> list[AttackPosition]:
        """Best first, but the best against each target before the second best against any."""
        if not self.may_attack:
            return []
        evaluator, start = self._evaluator, self._me.position
        me = evaluator.view.unit(evaluator.me, at_once=True)
        shoots = any(mode.range for mode in me.arms)
        ranked: list[tuple[int, AttackPosition]] = []
        afterwards: dict[Square, float] = {}
        for foe in (each for each in self.foes if each.unit.id in self.targets):
            defence, found = defence_at(foe.unit, -1, self._ranks), []
            for square, path in (start.square, self.staying), *self.reachable_paths.items():
                if not shoots and steps_between(square, foe.position.square) > 1:
                    continue
                position = Position(square, start.height)
                gain = evaluator.threat.at_once(me, position, foe.unit, foe.position, defence)
                if gain is not None:
                    if square not in afterwards:
                        afterwards[square] = self.afterwards(path)
                    found.append(AttackPosition(path, foe.unit.id, gain + afterwards[square]))
            ranked += enumerate(self._best_three(found))
        return [each for _, each in sorted(ranked, key=lambda pair: (pair[0], -pair[1].estimate))]

    @property
    def in_the_fight(self) -> bool:
        """Whether it can come at somebody with the weapon in its hand."""
        close = self._evaluator.me.weapon.is_close
        return any(not close or self._is_beside(each) for each in self.attack_positions)

    def _is_beside(self, position_to_attack: AttackPosition) -> bool:
        square = (
            position_to_attack.path.end
            if position_to_attack.path.routes
            else self._me.position.square
        )
        return steps_between(square, self._evaluator.world[position_to_attack.target].at) == 1

    def _best_three(self, attack_positions: list[AttackPosition]) -> list[AttackPosition]:
        """With a blade in hand, the first is beside the foe, as most maneuvers need."""
        best = sorted(attack_positions, key=lambda position_to_attack: -position_to_attack.estimate)
        first = (
            next(filter(self._is_beside, best), None)
            if self._evaluator.me.weapon.is_close
            else None
        )
        return list(dict.fromkeys([first, *best[:3]] if first else best[:3]))[:3]

    def estimate(self, eagerness: float) -> float:
        """The most that the rest of the turn is likely to gain."""
        resting = self.arrival(self.end_squares[0]) if self.end_squares else 0.0
        return max(0.0, resting, *(each.estimate + eagerness for each in self.attack_positions))
