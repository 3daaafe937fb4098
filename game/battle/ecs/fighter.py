"""A live view of one fighter's entity."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import astuple

from game.battle.ecs.passives import passive_terms
from game.battle.ecs.store import EntityStore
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


class Fighter:
    """Reads and writes components. It works only while its battle is open."""

    __slots__ = ("_entity", "_stances", "_store", "_world", "id")

    def __init__(self, fighter_id: str, entity: int, world: "World", store: EntityStore) -> None:
        self.id = fighter_id
        self._entity = entity
        self._world = world
        self._store = store
        self._stances: dict[str, Stance] = {}

    def put(self, component: Struct) -> None:
        self._store.put(self._entity, component)

    def drop(self, kind: type[Struct]) -> None:
        self._store.drop(self._entity, kind)

    def state(self) -> FighterState:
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

    @property
    def identity(self) -> Identity:
        return self._store.get(self._entity, Identity)

    @property
    def traits(self) -> Traits:
        return self._store.get(self._entity, Traits)

    @property
    def position(self) -> Position:
        return self._store.get(self._entity, Position)

    @property
    def initiative(self) -> Initiative:
        return self._store.get(self._entity, Initiative)

    @property
    def health(self) -> Health:
        return self._store.get(self._entity, Health)

    @property
    def gear(self) -> Gear:
        return self._store.get(self._entity, Gear)

    @property
    def riding(self) -> Riding | None:
        return self._store.find(self._entity, Riding)

    @property
    def statuses(self) -> tuple[Status, ...]:
        return self._store.get(self._entity, Statuses).all

    @property
    def turn(self) -> Turn:
        return self._store.get(self._entity, Turn)

    @property
    def stride(self) -> Stride:
        return self._store.get(self._entity, Stride)

    @property
    def control(self) -> Control | None:
        return self._store.find(self._entity, Control)

    @property
    def usage(self) -> Usage:
        return self._store.get(self._entity, Usage)

    @property
    def techniques(self) -> tuple[Technique, ...]:
        return self._world.technique_index.known[self.id]

    @property
    def name(self) -> str:
        return self._store.get(self._entity, Identity).name

    @property
    def team(self) -> str:
        return self._store.get(self._entity, Identity).team

    @property
    def at(self) -> Square:
        return self._store.get(self._entity, Position).square

    @property
    def height(self) -> Height:
        return self._store.get(self._entity, Position).height

    @property
    def out(self) -> bool:
        return self._store.find(self._entity, Position) is None

    @property
    def crashed(self) -> bool:
        return is_crashed(self.initiative.score)

    @property
    def weapon(self) -> Weapon:
        wielded = self.gear.wielded
        return self._world.armoury.weapons[wielded.id if wielded else UNARMED]

    def stance(self, using: Weapon | None = None) -> Stance:
        """The same object while nothing in it changes, so its numbers are worked out once."""
        armoury, gear, riding = self._world.armoury, self.gear, self.riding
        weapon = using or armoury.weapons[gear.wielded.id if gear.wielded else UNARMED]
        stance = Stance(
            self._world.rules,
            self.traits,
            weapon,
            armoury.armours[gear.worn.id] if gear.worn else None,
            gear.worn is not None and gear.worn.broken,
            armoury.mounts[riding.mount] if riding else None,
            self.health.wounds,
        )
        if stance != self._stances.get(weapon.id):
            self._stances[weapon.id] = stance
        return self._stances[weapon.id]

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
        for status in self.statuses:
            if against is None or status.other in (None, against):
                kind = world.status_kind(status.kind)
                given = kind.terms(world.rules)
                if value := sum([given.get(stat, 0) for stat in stats]):
                    terms.append(kind.term(value * status.stacks))
        if world.technique_index.modifying:
            terms += passive_terms(world, self, stats, attacking)
        return terms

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
