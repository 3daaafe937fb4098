"""A cache that outlives a decision, of numbers that depend on nothing but their keys."""

from collections.abc import Hashable
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from game.ai.evaluation.combat_stats import CombatStats, combat_stats_of
from game.ai.evaluation.status_effects import StatusEffects, status_effects_of
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.passives import passives_on
from game.battle.ecs.world import World
from game.battle.state.components import Riding
from game.model.gear import Item

_MOST_ENTRIES = 2000


class StatsCache:
    """Combat stats and status effects under one ruleset, armoury and repertoire."""

    _latest: ClassVar["StatsCache | None"] = None

    def __init__(self, world: World) -> None:
        self._under = world.rules, world.armoury, world.repertoire
        self._stats: dict[Hashable, CombatStats] = {}
        self._effects: dict[Hashable, StatusEffects] = {}

    @classmethod
    def of(cls, world: World) -> "StatsCache":
        cache = cls._latest
        if cache is None or not cache.serves(world):
            cache = cls._latest = cls(world)
        return cache

    def serves(self, world: World) -> bool:
        has_room = len(self._stats) + len(self._effects) < _MOST_ENTRIES
        return has_room and self._under == (world.rules, world.armoury, world.repertoire)

    def stats(self, world: World, fighter: Fighter, found: Item | None = None) -> CombatStats:
        """As the fighter is, or as it would be with a weapon or mount that it has `found`."""
        traits = msgspec.json.encode(fighter.traits)
        key = traits, fighter.gear, fighter.riding, fighter.health.wounds, found
        if key not in self._stats:
            with world.speculate():
                if found and found.id in world.armoury.mounts:
                    world.suppose_with(fighter, Riding(found.id))
                elif found:
                    world.suppose_with(fighter, replace(fighter.gear, wielded=found))
                self._stats[key] = combat_stats_of(world, fighter)
        return self._stats[key]

    def effects(self, world: World, fighter: Fighter) -> StatusEffects:
        passives = passives_on(world, fighter) if world.technique_index.modifying else ()
        # Whether a status lasts into its bearer's turn depends on who that is.
        key = fighter.statuses and fighter.id, fighter.statuses, passives
        if key not in self._effects:
            self._effects[key] = status_effects_of(world, fighter, passives)
        return self._effects[key]
