"""Units, and what their attacks are worth, kept from one decision to the next."""

from collections.abc import Hashable
from typing import ClassVar

from game.ai.bans import Bans
from game.ai.evaluation.attack_value import AttackValues
from game.ai.evaluation.cache import StatsCache
from game.ai.evaluation.units import Unit, control_kept, unit_of
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.model.sections import CrashRules
from game.rules.initiative import can_be_broken

_MOST_ENTRIES = 30_000


class UnitCache:
    """Equal units are one object, so that what is worked out about them can be cached."""

    _latest: ClassVar["UnitCache | None"] = None

    def __init__(self, world: World, stats: StatsCache) -> None:
        self.stats, self.attack_values = stats, AttackValues(world.rules)
        self._crash = world.rules[CrashRules]
        self._units: dict[Hashable, Unit] = {}

    @classmethod
    def of(cls, world: World) -> "UnitCache":
        stats, cache = StatsCache.of(world), cls._latest
        if cache is None or cache.stats is not stats or cache._size() > _MOST_ENTRIES:
            cache = cls._latest = cls(world, stats)
        return cache

    def _size(self) -> int:
        return len(self._units) + self.attack_values.remembered

    def unit(
        self,
        world: World,
        fighter: Fighter,
        importance: float,
        need: float,
        at_once: bool,
        banned: Bans,
    ) -> Unit:
        """As `unit_of` gives it. The key must hold all that that reads."""
        f, initiative = fighter, fighter.initiative
        key = (
            (f.id, f.team, self.stats.stats(world, f), self.stats.effects(world, f), f.usage),
            (f.control, control_kept(f)) if f.control else None,
            initiative.score,
            can_be_broken(initiative.left_crash_in, world.order.round, self._crash),
            (importance, need, at_once, banned),
        )
        unit = self._units.get(key)
        if unit is None:
            unit = unit_of(world, self.stats, f, importance, need, at_once, banned)
            self._units[key] = unit
        return unit
