"""A quick look round: where a fighter could go this turn, and whom it could strike from there."""

from functools import cached_property

from msgspec import Struct

from game.ai.bans import Bans, most_dashes
from game.ai.judge import Judge
from game.ai.scene import Piece, defence_at, ranks_of
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.journeys import Journey, journeys
from game.battle.moving import metres_left
from game.board.lines import neighbours, steps_between
from game.model.grid import Square
from game.model.position import Position

DASH = 0.25
"""What a dash must gain to be worth making."""

_SURE_OF_RETREAT = 0.85


class Sortie(Struct, frozen=True):
    """A journey, perhaps of no dashes, and an attack at its end."""

    journey: Journey
    target: str
    estimate: float


class Survey:
    """Its figures are changes from ending the turn here and now, and leave allies out."""

    def __init__(self, judge: Judge, banned: Bans, quarry: str | None = None) -> None:
        """With a `quarry`, the fighter has settled on attacking that one from where it stands."""
        self._judge, self._banned = judge, banned
        pieces = judge.scene.pieces()
        self._ranks = ranks_of(pieces)
        self._me = me = pieces[self._ranks[judge.me.id]]
        self._others = [piece for piece in pieces if piece is not me]
        self.foes = [piece for piece in pieces if piece.figure.team != me.figure.team]
        self.foes.sort(key=lambda foe: judge.ground.apart(me.position.square, foe.position.square))
        self._crowd = judge.scene.crowd(self._others)
        self._footings: dict[Square, float] = {}
        self.mobile = quarry is None and (metres := metres_left(judge.world, judge.me)) > 0
        self.staying = Journey((), 0, False, metres if self.mobile else 0)
        self.journeys = self._shortlist() if self.mobile else {}
        self.targets = [foe.figure.id for foe in self.foes if quarry in (None, foe.figure.id)]

    def _shortlist(self) -> dict[Square, Journey]:
        """The squares that matter, and an even scatter of the rest."""
        judge, me = self._judge, self._me
        dashes = most_dashes(self._banned) - judge.me.stride.dashes
        every = {
            s: j for s, j in journeys(judge.world, judge.me).items() if len(j.routes) <= dashes
        }
        if len(every) <= judge.temper.squares:
            return every
        sights = [each.at for each, _ in me.finds]
        if self.may_attack and judge.me.weapon.is_close:
            sights += [foe.position.square for foe in self.foes]
        wanted = {near for square in sights for near in neighbours(square)} | judge.aims.squares
        for foe in self.foes[:2]:
            way = judge.ground.way_to(foe.position.square, me.position.height)
            wanted.add(min(every, key=way.__getitem__))
        if judge.aims.squares:
            height = me.position.height
            wanted.add(max(every, key=lambda s: judge.aims.lure(me.figure, Position(s, height))))
        gap = -(-len(every) // judge.temper.squares)
        slant = gap // 2 + 1 if gap > 4 else 2 if gap == 4 else 1
        return {s: j for s, j in every.items() if s in wanted or (s[0] + slant * s[1]) % gap == 0}

    # Where to stand

    @cached_property
    def _menaces(self) -> list[tuple[Piece, int, float, float, float]]:
        """Each foe, my Defence against it, its weight, and its prospect if I am not there."""
        judge, me, found = self._judge, self._me.figure, []
        in_order = sorted(self.foes, key=lambda foe: self._ranks[foe.figure.id])
        for foe in in_order if judge.temper.caution else ():
            rank = self._ranks[foe.figure.id]
            others = [each for each in self._others if each.figure.team != foe.figure.team]
            credit, access = judge.best_prospect(foe, rank, others, self._ranks, self._crowd, {})
            weight = judge.weight(rank, foe.figure, me)
            found.append((foe, defence_at(me, rank, self._ranks), weight, credit, access))
        return found

    def footing(self, square: Square) -> float:
        footing = self._footings.get(square)
        if footing is None:
            footing = self._footings[square] = self._footing(square)
        return footing

    def _footing(self, square: Square) -> float:
        judge, me, crowd = self._judge, self._me.figure, self._crowd
        position, rank = Position(square, self._me.position.height), self._ranks[me.id]
        total = judge.scene.place(me, position, self._me.finds)
        if judge.aims.squares:
            places = [(each.figure.team, each.position) for each in self._others]
            total += judge.holding([*places, (me.team, position)])
        worn, onslaught = self._me, 0
        for foe, defence, weight, credit, access in self._menaces:
            gain, to_me, drain = judge.menace(
                foe.figure, foe.position, worn.figure, position, defence - onslaught, crowd, True
            )
            total += min(credit, weight * gain) + judge.turn_due(foe) * max(access, to_me)
            if judge.temper.farsighted and to_me == 1 and weight * gain < credit:
                worn, onslaught = judge.scene.drained(worn, drain), onslaught + judge.onslaught
        best = best_access = 0.0
        for foe in self.foes[: judge.temper.sorties]:
            defence = defence_at(foe.figure, rank, self._ranks)
            gain, access, _ = judge.menace(me, position, foe.figure, foe.position, defence, crowd)
            best = max(best, gain * judge.weight(rank, me, foe.figure))
            best_access = max(best_access, access)
        return total + best - judge.idleness(me, position, self.foes, best_access)

    def _toll(self, journey: Journey) -> float:
        burn = self._judge.gains.burning(self._me.figure) if journey.burns else 0.0
        return burn + DASH * len(journey.routes) + 0.002 * journey.metres

    def arrival(self, journey: Journey) -> float:
        if not journey.routes:
            return 0.0
        here = self._me.position.square
        return self.footing(journey.end) - self.footing(here) - self._toll(journey)

    @cached_property
    def rests(self) -> list[Journey]:
        """The journeys, the best to end the turn with first."""
        return sorted(self.journeys.values(), key=lambda journey: -self.arrival(journey))

    def havens(self) -> list[Journey]:
        """The journeys worth judging in full with no attack in mind.

        With nobody to strike, the one that comes nearest to the fight is always among them.
        """
        if self.sorties or not self.foes or not self.journeys:
            return self.rests[:1]
        way = self._judge.ground.way_to(self.foes[0].position.square, self._me.position.height)
        nearest = min(self.journeys.values(), key=lambda each: way[each.end] + self._toll(each))
        return list(dict.fromkeys([*self.rests[: self._judge.temper.rests], nearest]))

    def retreat(self, square: Square, metres: int) -> float:
        """What can still be gained by a last dash from a square."""
        if not (metres and self.mobile and self._judge.temper.crafty):
            return 0.0
        here, apart = self._me.position.square, self._judge.ground.apart
        floor = self.footing(square) + DASH
        best = self.footing(here) if apart(square, here) <= metres else floor
        for journey in self.rests:
            if apart(square, journey.end) <= metres and not journey.burns:
                best = max(best, self.footing(journey.end))
                break
        return max(best - floor, 0.0) * _SURE_OF_RETREAT

    # Whom to strike

    @cached_property
    def may_attack(self) -> bool:
        world, me = self._judge.world, self._judge.me
        return PlainAttack.unready(world, me) is None or End().check(world, me) is not None

    def afterwards(self, journey: Journey) -> float:
        square = journey.end if journey.routes else self._me.position.square
        return self.arrival(journey) + self.retreat(square, journey.metres_left)

    @cached_property
    def sorties(self) -> list[Sortie]:
        """Best first, but the best against each target before the second best against any."""
        if not self.may_attack:
            return []
        judge, start = self._judge, self._me.position
        me = judge.scene.figure(judge.me, at_once=True)
        shoots = any(arm.range for arm in me.arms)
        ranked: list[tuple[int, Sortie]] = []
        afterwards: dict[Square, float] = {}
        for foe in (each for each in self.foes if each.figure.id in self.targets):
            defence, found = defence_at(foe.figure, -1, self._ranks), []
            for square, journey in (start.square, self.staying), *self.journeys.items():
                if not shoots and steps_between(square, foe.position.square) > 1:
                    continue
                position = Position(square, start.height)
                gain = judge.menace.at_once(me, position, foe.figure, foe.position, defence)
                if gain is not None:
                    if square not in afterwards:
                        afterwards[square] = self.afterwards(journey)
                    found.append(Sortie(journey, foe.figure.id, gain + afterwards[square]))
            ranked += enumerate(self._best_three(found))
        return [each for _, each in sorted(ranked, key=lambda pair: (pair[0], -pair[1].estimate))]

    @property
    def in_the_fight(self) -> bool:
        """Whether it can come at somebody with the weapon in its hand."""
        close = self._judge.me.weapon.is_close
        return any(not close or self._is_beside(each) for each in self.sorties)

    def _is_beside(self, sortie: Sortie) -> bool:
        square = sortie.journey.end if sortie.journey.routes else self._me.position.square
        return steps_between(square, self._judge.world[sortie.target].at) == 1

    def _best_three(self, sorties: list[Sortie]) -> list[Sortie]:
        """With a blade in hand, the first is beside the foe, as most maneuvers need."""
        best = sorted(sorties, key=lambda sortie: -sortie.estimate)
        first = (
            next(filter(self._is_beside, best), None) if self._judge.me.weapon.is_close else None
        )
        return list(dict.fromkeys([first, *best[:3]] if first else best[:3]))[:3]

    def estimate(self, eagerness: float) -> float:
        """The most that the rest of the turn is likely to gain."""
        resting = self.arrival(self.rests[0]) if self.rests else 0.0
        return max(0.0, resting, *(each.estimate + eagerness for each in self.sorties))
