"""What is worth remembering between decisions: numbers that depend on nothing but their keys."""

from collections.abc import Hashable
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from game.ai.conditions import Condition, condition_of
from game.ai.forms import Form, form_of
from game.battle.components import Riding
from game.battle.fighter import Fighter
from game.battle.world import World
from game.model.gear import Item

_MOST_REMEMBERED = 2000


class Lore:
    """Forms and conditions under one ruleset and armoury."""

    _latest: ClassVar["Lore | None"] = None

    def __init__(self, world: World) -> None:
        self._under = world.rules, world.armoury
        self._forms: dict[Hashable, Form] = {}
        self._conditions: dict[Hashable, Condition] = {}

    @classmethod
    def of(cls, world: World) -> "Lore":
        lore = cls._latest
        if lore is None or not lore.serves(world):
            lore = cls._latest = cls(world)
        return lore

    def serves(self, world: World) -> bool:
        has_room = len(self._forms) + len(self._conditions) < _MOST_REMEMBERED
        return has_room and self._under == (world.rules, world.armoury)

    def form(self, world: World, fighter: Fighter, found: Item | None = None) -> Form:
        """As the fighter is, or as it would be with a weapon or mount that it has `found`."""
        traits = msgspec.json.encode(fighter.traits)
        key = traits, fighter.gear, fighter.riding, fighter.health.wounds, found
        if key not in self._forms:
            with world.imagining():
                if found and found.id in world.armoury.mounts:
                    fighter.put(Riding(found.id))
                elif found:
                    fighter.put(replace(fighter.gear, wielded=found))
                self._forms[key] = form_of(world, fighter)
        return self._forms[key]

    def condition(self, world: World, fighter: Fighter) -> Condition:
        key = fighter.statuses
        if key not in self._conditions:
            self._conditions[key] = condition_of(world, fighter)
        return self._conditions[key]
