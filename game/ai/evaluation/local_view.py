"""The fighters that matter to one decision, read from the world as it is at any moment."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from game.ai.bans import NO_BANS, Bans
from game.ai.evaluation.objectives import Objectives
from game.ai.evaluation.technique_value import TechniqueValues
from game.ai.evaluation.terrain_analysis import Occupancy, TerrainAnalysis
from game.ai.evaluation.unit_cache import UnitCache
from game.ai.evaluation.units import TURN, Unit, control_kept, initiative_need
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.components import GroundItem
from game.model.grid import Grid
from game.model.position import GROUND, HIGH, Position
from game.model.terrain import TERRAIN_KINDS

_FORESEEN = 0.8
"""The share of an attack's mean drain that the attacks after it count on."""


@dataclass(frozen=True, slots=True, eq=False)
class PlacedUnit:
    """A unit in its place. It is `due` if it still has a Main action coming this round."""

    unit: Unit
    position: Position
    due: bool
    value: float
    pickups: tuple[tuple[GroundItem, float], ...]
    """What lies on the ground that would make it worth more, and by how much."""


class LocalView:
    """`nearby` are the deciding fighter and those nearest to it; the `distant` only take up room.

    With nobody deciding, everyone is nearby and all are seen alike.
    """

    def __init__(
        self, world: World, me: Fighter | None = None, size: int = 0, banned: Bans = NO_BANS
    ) -> None:
        self._world, self._shared = world, UnitCache.of(world)
        self._cache = self._shared.stats
        self._my_id = me.id if me else None
        self._my_team = me.team if me else None
        self.objectives, self._banned = Objectives(world), banned
        self._terrain = TerrainAnalysis(world.grid, world.rules)
        self._after_doors: dict[Grid, TerrainAnalysis] = {}
        self.attack_values = self._shared.attack_values
        self.technique_values = TechniqueValues(world.rules, world.repertoire, self.attack_values)
        self._grid = world.grid
        imminent = (e for e in world.schedule.events if e.round <= world.order.round + 1)
        self._kindling = {
            at for e in imminent if TERRAIN_KINDS[e.terrain].burns for at in e.squares
        }
        self._has_techniques = any(world.technique_index.known.values())
        standing = world.standing()
        self.nearby = self._nearest(me, standing, size) if me else world.fighters()
        self.distant = [(each.team, each.position) for each in standing if each not in self.nearby]
        self._needs = {
            team: initiative_need(team, standing)
            for team in {each.team for each in world.fighters()}
        }
        self._units: dict[Hashable, Unit] = {}
        self._placed: dict[Hashable, PlacedUnit] = {}
        self._drained: dict[tuple[PlacedUnit, int], PlacedUnit] = {}
        self._occupancies: dict[Hashable, Occupancy] = {}

    @property
    def terrain(self) -> TerrainAnalysis:
        """With the doors as they are now. Other changes to the map are too many to follow."""
        if not self._grid.edges or (grid := self._world.grid).edges is self._grid.edges:
            return self._terrain
        if grid not in self._after_doors:
            self._after_doors[grid] = TerrainAnalysis(grid, self._world.rules)
        return self._after_doors[grid]

    def _nearest(self, me: Fighter, standing: list[Fighter], size: int) -> list[Fighter]:
        here = me.at
        near = sorted(standing, key=lambda fighter: self.terrain.apart(here, fighter.at))
        foes = [fighter for fighter in near if fighter.team != me.team]
        # Beyond the horizon one enemy is enough to head for, and each would cost a long search.
        far = {foe for foe in foes[1:] if self.terrain.is_beyond_horizon(here, foe.at)}
        if len(standing) <= size and not far:
            return standing
        near = [fighter for fighter in near if fighter not in far]
        foes = [foe for foe in foes if foe not in far][: size // 2]
        named = [fighter for fighter in near if fighter.id in self.objectives.named]
        return list(dict.fromkeys([me, *foes, *named, *near]))[:size]

    def unit(self, fighter: Fighter, at_once: bool = False) -> Unit:
        f, control = fighter, fighter.control
        key: Hashable = (
            f.id,
            f.initiative,
            f.health,
            f.gear,
            f.riding,
            f.statuses,
            control,
            at_once,
        )
        if control:
            key = key, control_kept(f)
        if self._has_techniques:
            key = key, f.usage, self._cache.effects(self._world, f)
        unit = self._units.get(key)
        if unit is None:
            importance, need = self.objectives.importance(fighter.id), self._needs[fighter.team]
            banned = self._banned if fighter.team == self._my_team else NO_BANS
            unit = self._shared.unit(self._world, fighter, importance, need, at_once, banned)
            self._units[key] = unit
        return unit

    def units(self) -> list[PlacedUnit]:
        """Those nearby, in the order of their next attacks."""
        units, around, grid = [], (hash(self._world.ground), self.terrain), self._world.grid
        for fighter in self.nearby:
            if not fighter.out:
                key = self.unit(fighter), fighter.position, self._turns_due(fighter), around
                placed = self._placed.get(key)
                if placed is None:
                    placed = self._placed[key] = self._place_unit(fighter, key[0], key[2])
                units.append(placed if grid is self._grid else self._on_new_ground(placed))
        units.sort(key=lambda placed: (not placed.due, -placed.unit.initiative))
        return units

    def _on_new_ground(self, placed: PlacedUnit) -> PlacedUnit:
        """Of the changes that a technique makes to the map, only fire underfoot is counted."""
        at = placed.position
        was, now = (grid.kind_at(at.square).burns for grid in (self._grid, self._world.grid))
        if was == now or at.height != GROUND:
            return placed
        return replace(placed, value=placed.value + (was - now) * placed.unit.burn_cost)

    def _turns_due(self, fighter: Fighter) -> int:
        """1 with a Main action to come this round, and -1 if the next round's is spent too."""
        turn = fighter.turn
        if turn.stage == "coming":
            return 0 if turn.owed else 1
        if turn.owed:
            return -1
        mine = fighter.id == self._my_id == self._world.order.active
        return 0 if turn.stage == "ended" or turn.mains or mine else 1

    def _place_unit(self, fighter: Fighter, unit: Unit, turns_due: int) -> PlacedUnit:
        position, pickups = fighter.position, self._pickups(fighter, unit)
        forfeit = TURN * unit.stats.offence if turns_due < 0 else 0.0
        value = unit.value + self.square_value(unit, position, pickups) - forfeit
        return PlacedUnit(unit, position, turns_due > 0, value, pickups)

    def _pickups(self, fighter: Fighter, unit: Unit) -> tuple[tuple[GroundItem, float], ...]:
        armoury, pickups = self._world.armoury, []
        for lying in self._world.ground.items:
            if self.terrain.is_beyond_horizon(fighter.at, lying.at):
                continue
            weapon = armoury.weapons.get(lying.item.id)
            wieldable = weapon and not weapon.is_object and not lying.item.broken
            if wieldable or (lying.item.id in armoury.mounts and not unit.stats.mount):
                stats = self._cache.stats(self._world, fighter, lying.item)
                if (better := stats.values[0] - unit.stats.values[0]) > 0:
                    pickups.append((lying, better if weapon else better - TURN / 3))
        return tuple(pickups)

    def occupancy(self, units: list[PlacedUnit]) -> Occupancy:
        places = frozenset([(placed.unit.team, placed.position) for placed in units])
        occupancy = self._occupancies.get(key := (places, self.terrain))
        if occupancy is None:
            occupancy = self._occupancies[key] = Occupancy([*places, *self.distant])
        return occupancy

    def square_value(
        self, unit: Unit, position: Position, pickups: tuple[tuple[GroundItem, float], ...]
    ) -> float:
        """What a square is worth to a fighter whoever is near: goals, fire and things to fetch."""
        catches = position.square in self._kindling and position.height == GROUND
        burn = unit.burn_cost if catches or self.terrain.burns(position) else 0.0
        fetched = self.fetching(unit, position, pickups)
        return fetched - burn + self.objectives.position_value(unit, position)

    def fetching(
        self, unit: Unit, position: Position, pickups: tuple[tuple[GroundItem, float], ...]
    ) -> float:
        """What it can count on of the best of its pickups, from there."""
        # Were it to count on fetching a thing as others will, it could put that off for ever.
        fetched, credit = 0.0, 0.4 if unit.id == self._my_id else 0.8
        for lying, better in pickups:
            metres = self.terrain.walk(unit, position, lying.at)
            at_hand = position.height != HIGH and (not metres or lying.at == position.square)
            share = 0.9 if at_hand else credit * 0.6 ** min(metres / max(unit.stats.move, 1), 20)
            fetched = max(fetched, better * share)
        return fetched

    def drained(self, placed: PlacedUnit, drain: float) -> PlacedUnit:
        """The unit as a withering attack is likely to leave it."""
        key = placed, round(drain * _FORESEEN)
        if key not in self._drained:
            unit = replace(placed.unit, initiative=placed.unit.initiative - key[1])
            self._drained[key] = replace(placed, unit=unit) if key[1] else placed
        return self._drained[key]


def ranks_of(units: list[PlacedUnit]) -> dict[str, int]:
    return {placed.unit.id: rank for rank, placed in enumerate(units)}


def defence_at(unit: Unit, rank: int, ranks: dict[str, int]) -> int:
    """Its Defence against the fighter that goes in that place, or with -1 against an attack now."""
    effects = unit.effects
    defence = unit.stats.defence + effects.defence
    for amount, ends in effects.passing_defence:
        last = -1 if ends.when == "during" else ranks.get(ends.whose, len(ranks))
        if rank < last + (ends.when != "until"):
            defence += amount
    return defence
