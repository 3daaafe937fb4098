"""A live view of one fighter's entity."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import astuple

from game.battle.ecs.passives import passive_terms
from game.battle.ecs.store import EntityStore
from game.battle.ecs.view import View, derived
from game.battle.state.components import (
    Control,
    Gear,
    Health,
    Identity,
    Initiative,
    Riding,
    Stride,
    Turn,
    Usage,
)
from game.battle.state.snapshot import FIGHTER_COMPONENTS, FighterState
from game.battle.state.statuses import Capability, Stat, Status, Statuses, StatusKind
from game.model.gear import UNARMED, Weapon
from game.model.grid import Square
from game.model.message import Message
from game.model.position import Height, Position
from game.model.techniques import Technique
from game.model.terms import Term
from game.model.traits import Traits
from game.rules.initiative import is_crashed
from game.rules.stance import Stance

if TYPE_CHECKING:
    from game.battle.ecs.world import World


class Fighter(View):
    """Reads and writes components. It works only while its battle is open."""

    __slots__ = ("_entity", "_past_stances", "_store", "_world", "id")

    def __init__(self, fighter_id: str, entity: int, world: "World", store: EntityStore) -> None:
        self.id = fighter_id
        self._entity = entity
        self._world = world
        self._store = store
        self._past_stances: dict[tuple[str, int], Stance] = {}
        store.attach(entity, self)

    def put(self, component: Struct) -> None:
        self._store.put(self._entity, component)

    def drop(self, kind: type[Struct]) -> None:
        self._store.drop(self._entity, kind)

    def state(self) -> FighterState:
        return self._state

    @derived(*FIGHTER_COMPONENTS.values())
    def _state(self) -> FighterState:
        find, entity = self._store.find, self._entity
        components: list[Any] = [find(entity, kind) for kind in FIGHTER_COMPONENTS.values()]
        return FighterState(*components)

    def load(self, state: FighterState) -> None:
        """Replace every component."""
        for kind, component in zip(FIGHTER_COMPONENTS.values(), astuple(state), strict=True):
            if component is None:
                self.drop(kind)
            else:
                self.put(component)

    @derived(Identity)
    def identity(self) -> Identity:
        return self._store.get(self._entity, Identity)

    @derived(Traits)
    def traits(self) -> Traits:
        return self._store.get(self._entity, Traits)

    @derived(Position)
    def position(self) -> Position:
        return self._store.get(self._entity, Position)

    @derived(Initiative)
    def initiative(self) -> Initiative:
        return self._store.get(self._entity, Initiative)

    @derived(Health)
    def health(self) -> Health:
        return self._store.get(self._entity, Health)

    @derived(Gear)
    def gear(self) -> Gear:
        return self._store.get(self._entity, Gear)

    @derived(Riding)
    def riding(self) -> Riding | None:
        return self._store.find(self._entity, Riding)

    @derived(Statuses)
    def statuses(self) -> tuple[Status, ...]:
        return self._store.get(self._entity, Statuses).all

    @derived(Turn)
    def turn(self) -> Turn:
        return self._store.get(self._entity, Turn)

    @derived(Stride)
    def stride(self) -> Stride:
        return self._store.get(self._entity, Stride)

    @derived(Control)
    def control(self) -> Control | None:
        return self._store.find(self._entity, Control)

    @derived(Usage)
    def usage(self) -> Usage:
        return self._store.get(self._entity, Usage)

    @derived()
    def techniques(self) -> tuple[Technique, ...]:
        return self._world.technique_index.known[self.id]

    @derived(Identity)
    def name(self) -> str:
        return self._store.get(self._entity, Identity).name

    @derived(Identity)
    def team(self) -> str:
        return self._store.get(self._entity, Identity).team

    @derived(Position)
    def at(self) -> Square:
        return self._store.get(self._entity, Position).square

    @derived(Position)
    def height(self) -> Height:
        return self._store.get(self._entity, Position).height

    @derived(Position)
    def out(self) -> bool:
        return self._store.find(self._entity, Position) is None

    @derived(Initiative)
    def crashed(self) -> bool:
        return is_crashed(self.initiative.score)

    @derived(Gear)
    def weapon(self) -> Weapon:
        wielded = self.gear.wielded
        return self._world.armoury.weapons[wielded.id if wielded else UNARMED]

    def stance(self, using: Weapon | None = None) -> Stance:
        """The same object while nothing in it changes, so its numbers are worked out once."""
        weapon = using or self.weapon
        stance = self._stances.get(weapon.id)
        if stance is None or stance.weapon != weapon:
            stance = self._stances[weapon.id] = self._stance_with(weapon)
        return stance

    @derived(Traits, Gear, Riding, Health)
    def _stances(self) -> dict[str, Stance]:
        return {}

    def _stance_with(self, weapon: Weapon) -> Stance:
        """A search wounds it and takes that back many times, so past stances are used again."""
        armoury, gear, riding = self._world.armoury, self.gear, self.riding
        stance = Stance(
            self._world.rules,
            self.traits,
            weapon,
            armoury.armours[gear.worn.id] if gear.worn else None,
            gear.worn is not None and gear.worn.broken,
            armoury.mounts[riding.mount] if riding else None,
            self.health.wounds,
        )
        key = weapon.id, stance.wounds
        if stance != self._past_stances.get(key):
            self._past_stances[key] = stance
        return self._past_stances[key]

    def status(self, kind: StatusKind) -> Status | None:
        for status in self.statuses:
            if status.kind == kind.name:
                return status
        return None

    def bond(self, role: str | None = None) -> Status | None:
        """Its status as the holder or the victim of a grapple or hold, or in the role given."""
        roles = (role,) if role else ("holder", "victim")
        for status in self.statuses:
            if status.bond in roles:
                return status
        return None

    def partner(self) -> "Fighter":
        """The other fighter of its grapple or hold."""
        bond = self.bond()
        assert bond and bond.other
        return self._world[bond.other]

    def terms(
        self, *stats: Stat, against: str | None = None, attacking: "Fighter | None" = None
    ) -> list[Term]:
        """What its statuses and passives add, in an attack if it is `attacking` somebody.

        With `against`, the statuses that concern another fighter do not count.
        """
        terms, world = [], self._world
        for status, kind, given in self._modifiers:
            counts = against is None or status.other in (None, against)
            if counts and not given.keys().isdisjoint(stats):
                value = sum([given.get(stat, 0) for stat in stats])
                terms += [kind.term(value * status.stacks)] if value else []
        if world.technique_index.modifying:
            terms += passive_terms(world, self, stats, attacking)
        return terms

    @derived(Statuses)
    def _modifiers(self) -> list[tuple[Status, StatusKind, Mapping[Stat, int]]]:
        world = self._world
        kinds = ((status, world.status_kind(status.kind)) for status in self.statuses)
        return [(status, kind, kind.terms(world.rules)) for status, kind in kinds]

    def amount(self, status: Status, stat: Stat) -> int:
        """What one of its statuses adds."""
        world = self._world
        return world.status_kind(status.kind).terms(world.rules).get(stat, 0) * status.stacks

    def forbidden(self, *capabilities: Capability) -> Message | None:
        """The refusal, if a status rules out one of these capabilities."""
        statuses, world = self.statuses, self._world
        for capability in capabilities if statuses else ():
            for status in statuses:
                kind = world.status_kind(status.kind)
                code = kind.forbids.get(capability)
                if not code or capability in kind.waives(world.rules):
                    continue
                allowed = (capability in world.status_kind(each.kind).allows for each in statuses)
                if kind.custom or not any(allowed):
                    other = world[status.other].name if status.other else ""
                    return kind.refusal(code, fighter=self.name, other=other)
        return None
