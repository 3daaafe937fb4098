"""Where a technique is best aimed, and from where, by rough estimates alone."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from game.ai.evaluation.evaluator import Evaluator
from game.ai.evaluation.local_view import PlacedUnit, defence_at
from game.ai.evaluation.technique_value import PossibleUse, reach_of
from game.ai.search.destinations import Destinations
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Target
from game.battle.queries.areas import squares_within
from game.battle.queries.paths import MovePath, suppose_arrival
from game.board.lines import steps_between
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules

_MOST_CHECKED = 12
"""For one aim, the places from which it is tried until one is legal."""
_WIDEST = 9
"""In metres. The centre of an area is looked for no further than this from a fighter."""
_LONGEST_LEAP = 48
"""In metres. No further landing is looked for."""
_LEAST_PROMISE = 0.1
"""What touching anybody is taken to be worth, since the estimates miss much."""


class Aim(Struct, frozen=True):
    """A legal form at the end of a path, with a first estimate of what the turn then gains."""

    path: MovePath
    form: Action
    promise: float


class TechniqueAims:
    """For one technique of the evaluator's fighter."""

    def __init__(
        self, evaluator: Evaluator, destinations: Destinations, action: ActionSpec
    ) -> None:
        assert action.technique
        self._evaluator, self._destinations = evaluator, destinations
        self._action, self._technique = action, action.technique
        self._world, self._me = evaluator.world, evaluator.me
        self._board, self._apart = self._world.rules[BoardRules], evaluator.terrain.apart
        self._unit = evaluator.view.unit(self._me, at_once=True)
        others = (each for each in evaluator.view.units() if each.unit.id != self._me.id)
        self._uses = {
            each: PossibleUse(
                action.technique, self._unit, each.unit, defence_at(each.unit, -1, {})
            )
            for each in others
        }
        self._paths = {self._me.at: destinations.staying, **destinations.paths}
        self._attacks: dict[MovePath, float] = {}
        """What the turn gains by an attack at a path's end, if the technique leaves it one."""
        for place in destinations.attack_positions if self._technique.action != "main" else ():
            self._attacks[place.path] = max(self._attacks.get(place.path, 0.0), place.estimate)

    def best(self, most: int) -> list[Aim]:
        technique = self._technique
        if technique.has("leap"):
            aims = self._leaps(most)
        elif technique.target == "self":
            aims = self._around_itself(most)
        elif technique.target == "square":
            aims = self._at_squares(most)
        else:
            aims = self._at_fighters()
        return sorted(aims, key=lambda aim: -aim.promise)[:most]

    def _at_fighters(self) -> Iterator[Aim]:
        technique, team = self._technique, self._me.team
        reach = reach_of(self._unit, technique, self._board)
        if technique.target == "ally":
            reach = technique.range or 0
        for other in self._uses:
            if (other.unit.team == team) == (technique.target == "ally"):
                centre = other.position.square
                caught = [other] if technique.area is None else self._caught(centre)
                yield from self._from_the_best_place(other.unit.id, centre, reach, caught)

    def _at_squares(self, most: int) -> Iterator[Aim]:
        """For each group that it can catch, the centres nearest to the user are tried first."""
        technique, here = self._technique, self._me.at
        reach, radius = technique.range or 0, min(technique.area or 0, _WIDEST)
        farthest = max(reach, self._board.diagonal) + self._destinations.staying.metres_left
        centres = {
            square
            for other in self._uses
            if self._stake(other) > 0 and self._is_affected(other)
            for square in squares_within(self._world, other.position.square, radius)
            if self._apart(here, square) <= farthest
        }
        groups: dict[tuple[PlacedUnit, ...], list[Square]] = {}
        for centre in sorted(centres, key=lambda each: (self._apart(here, each), each)):
            groups.setdefault(tuple(self._caught(centre)), []).append(centre)
        for group in sorted(groups, key=lambda each: -sum(map(self._stake, each)))[: 2 * most]:
            aims = (
                aim
                for centre in self._by_hazard(groups[group], group)[:3]
                for aim in self._from_the_best_place(centre, centre, reach, list(group))
            )
            yield from islice(aims, 1)

    def _by_hazard(self, centres: list[Square], group: tuple[PlacedUnit, ...]) -> list[Square]:
        """An area hurls from its centre, and is better not to change the user's own ground."""
        technique, here = self._technique, self._me.at

        def drawback(centre: Square) -> tuple[bool, float]:
            under_me = self._apart(here, centre) <= (technique.area or 0)
            return under_me and technique.has("terrain"), -self._hurled(centre, list(group))

        return sorted(centres, key=drawback)

    def _around_itself(self, most: int) -> Iterator[Aim]:
        """From the best place for each group that it can catch."""
        if self._technique.area is None:
            paths = [self._destinations.staying, *self._attacks][:2]
            yield from (aim for path in paths for aim in self._legal(path, None, 0.0))
            return
        best: dict[tuple[PlacedUnit, ...], tuple[float, MovePath]] = {}
        for square, path in self._paths.items():
            caught = self._caught(square)
            if (stake := sum(map(self._stake, caught))) > 0 or self._technique.has("terrain"):
                promise = stake + self._hurled(square, caught) + self._going(path)
                if (group := tuple(caught)) not in best or promise > best[group][0]:
                    best[group] = promise, path
        for promise, path in sorted(best.values(), key=lambda each: -each[0])[: 2 * most]:
            yield from self._legal(path, None, promise)

    def _leaps(self, most: int) -> Iterator[Aim]:
        """From where it stands and, with nobody to strike, at the end of a run."""
        destinations, reach = self._destinations, self._technique.range or self._board.diagonal
        paths = [destinations.staying]
        if not destinations.attack_positions:
            paths += destinations.best_end_squares()[-1:]
        for path in paths:
            start = path.end if path.routes else self._me.at
            # A leap is wasted on a square that is as easily walked to, unless it lands on somebody.
            walked = self._paths if self._technique.area is None and not path.routes else ()
            ends = [end for end in self._landings(start, reach) if end not in walked]
            ranked = sorted(((self._landing_value(end), end) for end in ends), reverse=True)
            aims = (aim for value, end in ranked for aim in self._legal(path, end, value))
            yield from islice(aims, most)

    def _landings(self, start: Square, reach: int) -> list[Square]:
        """Those beside a fighter, and a scatter of the rest."""
        world, height = self._world, self._me.height
        reach = min(reach, _LONGEST_LEAP)
        free = [
            square
            for square in squares_within(world, start, reach)[1:]
            if can_stop_on(world.grid.kind_at(square), height)
        ]
        others, taken = [each.position.square for each in self._uses], world.taken()
        beside = [s for s in free if any(steps_between(s, other) == 1 for other in others)]
        gap = max(-(-len(free) // self._evaluator.difficulty.squares), 1)
        return [each for each in dict.fromkeys([*beside, *free[::-gap]]) if each not in taken]

    def _landing_value(self, end: Square) -> float:
        destinations, threat = self._destinations, self._evaluator.threat
        value = destinations.square_value(end) - destinations.square_value(self._me.at)
        if self._technique.area is not None:
            value += sum(map(self._stake, self._caught(end)))
        if self._technique.action == "main" or not destinations.may_attack:
            return value
        position = Position(end, self._me.height)
        gains = (
            threat.at_once(self._unit, position, foe.unit, foe.position, self._uses[foe].defence)
            for foe in destinations.foes
        )
        return value + max(filter(None, gains), default=0.0)

    def _from_the_best_place(
        self, target: Target, centre: Square, reach: int, caught: list[PlacedUnit]
    ) -> Iterator[Aim]:
        """One aim, or none."""
        stake = sum(map(self._stake, caught))
        from_centre = self._technique.target == "square" and self._technique.area is not None
        places = [
            (stake + self._hurled(centre if from_centre else at, caught) + self._going(path), path)
            for at, path in self._paths.items()
            if steps_between(at, centre) <= 1 or self._apart(at, centre) <= reach
        ]
        places.sort(key=lambda each: -each[0])
        tried = places[:_MOST_CHECKED] + [each for each in places if not each[1].routes]
        return islice((a for promise, path in tried for a in self._legal(path, target, promise)), 1)

    def _legal(self, path: MovePath, target: Target | None, promise: float) -> Iterator[Aim]:
        """One aim, or none."""
        form = self._action.aimed(target)
        with self._world.speculate():
            if path.routes:
                suppose_arrival(self._world, self._me, path)
            refusal = form.check(self._world, self._me)
        if refusal is None:
            yield Aim(path, form, promise)

    def _going(self, path: MovePath) -> float:
        return self._attacks.get(path) or self._destinations.afterwards(path)

    def _is_affected(self, other: PlacedUnit) -> bool:
        allied = other.unit.team == self._me.team
        # The ground changes under friend and foe alike.
        return self._technique.has("terrain") or self._technique.affects != (
            "enemies" if allied else "allies"
        )

    def _caught(self, centre: Square) -> list[PlacedUnit]:
        """Sight and height are left to the forecast."""
        area = self._technique.area or 0
        near = (each for each in self._uses if self._apart(centre, each.position.square) <= area)
        return list(filter(self._is_affected, near))

    def _stake(self, other: PlacedUnit) -> float:
        gain = self._evaluator.view.technique_values.gain(self._uses[other])
        return (-gain if other.unit.team == self._me.team else gain) or _LEAST_PROMISE

    def _hurled(self, origin: Square, caught: list[PlacedUnit]) -> float:
        by_hurling, team = self._evaluator.threat.by_hurling, self._me.team
        return sum(
            by_hurling(self._uses[each], origin, each.position.square, exactly=True)
            * (-1 if each.unit.team == team else 1)
            for each in caught
        )
