"""A position read as the numbers that the model weighs."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.ai.evaluation.chances.fighter_features import (
    Combatant,
    Fitness,
    fitness_of,
    momentum_of,
    pressure_of,
)
from game.ai.evaluation.chances.goal_features import Pursuit, pursuits_of
from game.ai.evaluation.chances.prospects import Prospects
from game.ai.evaluation.local_view import LocalView, PlacedUnit, defence_at
from game.ai.evaluation.units import Unit
from game.battle.ecs.world import World
from game.battle.queries.goals import contenders
from game.battle.queries.movement import metres_left
from game.model.grid import Grid
from game.rules.initiative import is_crashed

_TARGETS = 6
"""The nearest enemies that each fighter is set against, which keeps large battles quick."""
_AN_ENEMY_TURN_LATER = 0.6


class Features(NamedTuple):
    """`fighters` has each team that can still win, with `FIGHTER_FEATURES` for each of its own."""

    fighters: dict[str, list[tuple[float, ...]]]
    pursuits: list[Pursuit]


class FeatureReader:
    """For an open world, through any play and speculation but not through edits."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._readers: dict[tuple[Grid, int], _MapReader] = {}

    def read(self, drift: Mapping[str, float]) -> Features:
        """Two or more teams must be in contention. `drift` is added to Initiative."""
        if (key := (self._world.grid, len(self._world.lineup))) not in self._readers:
            self._readers[key] = _MapReader(self._world)
        return self._readers[key].read(drift)


class _MapReader:
    """What it keeps holds for one map and lineup, which a door, a fire or a newcomer changes."""

    def __init__(self, world: World) -> None:
        self._world, self._view = world, LocalView(world)
        self._prospects = Prospects(world.rules, self._view)
        self._fitness: dict[PlacedUnit, Fitness] = {}
        self._acting: dict[Hashable, Unit] = {}

    def read(self, drift: Mapping[str, float]) -> Features:
        teams: dict[str, list[Combatant]] = {team: [] for team in contenders(self._world)}
        combatants = [self._combatant(each, drift) for each in self._view.units()]
        self._set_against_each_other(combatants)
        for each in combatants:
            teams.get(each.placed.unit.team, []).append(each)
        return Features(
            {team: [self._features(each) for each in members] for team, members in teams.items()},
            list(pursuits_of(self._world, self._view.objectives, teams)),
        )

    def _combatant(self, placed: PlacedUnit, drift: Mapping[str, float]) -> Combatant:
        unit, fighter = placed.unit, self._world[placed.unit.id]
        score = unit.initiative + (0 if is_crashed(unit.initiative) else drift.get(unit.id, 0))
        move = metres_left(self._world, fighter) if self._is_acting(placed) else unit.move
        return Combatant(placed, fighter, score, move)

    def _is_acting(self, placed: PlacedUnit) -> bool:
        return placed.due and placed.unit.id == self._world.order.active

    def _features(self, combatant: Combatant) -> tuple[float, ...]:
        placed = combatant.placed
        if placed not in self._fitness:
            self._fitness[placed] = fitness_of(self._world, self._view, placed)
        return (*self._fitness[placed], *momentum_of(combatant), *pressure_of(combatant))

    def _set_against_each_other(self, combatants: list[Combatant]) -> None:
        """Notes on each how soon it goes, what it threatens and what threatens it."""
        apart, prospect_of = self._view.terrain.apart, self._prospects.of
        # Ties go by the square, so that nothing hangs on the order in which teams are listed.
        queue = sorted(
            (
                (self._precedence(each.placed), each.placed.position.square, each)
                for each in combatants
            ),
            key=lambda entry: entry[:2],
        )
        ranks = {each.fighter.id: rank for rank, (_, _, each) in enumerate(queue)}
        places = frozenset([(each.placed.unit.team, each.placed.position) for each in combatants])
        for rank, (precedence, square, attacker) in enumerate(queue):
            by, start, moment = attacker.placed.unit, attacker.placed.position, rank
            if self._is_acting(attacker.placed):
                by, moment = self._in_this_turn(attacker), -1
            foes = [entry for entry in queue if entry[2].placed.unit.team != by.team]
            first = sum([(other < precedence) + (other <= precedence) for other, _, _ in foes]) / 2
            attacker.soon = _AN_ENEMY_TURN_LATER**first
            if len(foes) > _TARGETS:
                foes = sorted(foes, key=lambda entry: apart(square, entry[1]))[:_TARGETS]
            for other, _, foe in foes:
                target, there = foe.placed.unit, foe.placed.position
                defence = defence_at(target, moment, ranks)
                prospect = prospect_of((by, start, target, there, defence), places)
                attacker.attacks.append(prospect)
                (foe.perils if precedence <= other else foe.later_perils).append(prospect)

    def _precedence(self, placed: PlacedUnit) -> tuple[bool, bool, int]:
        """The lower, the sooner its next attack comes."""
        return not placed.due, not self._is_acting(placed), -placed.unit.initiative

    def _in_this_turn(self, combatant: Combatant) -> Unit:
        """With the statuses that it has now, such as a Feint's, and the movement that is left."""
        unit, now = combatant.placed.unit, self._view.unit(combatant.fighter, at_once=True)
        if now.grips or not now.modes:
            return now
        key = unit, combatant.next_move
        if key not in self._acting:
            modes = now.modes if unit.grips else unit.modes or now.modes
            self._acting[key] = replace(
                unit, modifiers=now.modifiers, modes=modes, grips=None, move=combatant.next_move
            )
        return self._acting[key]
