"""What a fighter has, the state that it is in, and new kinds of gear."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Self, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from game.battle.edits.edit import Edit, FighterEdit
from game.battle.state.components import Gear, GroundItem, GroundItems, Riding
from game.battle.state.invariants import check_gear_known, check_id
from game.battle.state.snapshot import BattleState, FighterState
from game.model.gear import UNARMED, Armour, Armoury, Item, Mount, Weapon
from game.model.message import Message, message

NOTHING = "none"
MOST_CARRIED = 50


class SetGear(FighterEdit, frozen=True, kw_only=True):
    """Only the keys that are given change. A piece that is kept keeps its damage."""

    do: ClassVar[str] = "gear"

    weapon: str | None = None
    armour: str | None = None
    carries: Annotated[tuple[str, ...], Meta(max_length=MOST_CARRIED)] | None = None
    mount: str | None = None
    durability: dict[str, Annotated[int, Meta(ge=0, le=999)]] = field(default_factory=dict)

    def check(self, state: BattleState) -> Message | None:
        slots = (self.weapon, self.armour, self.mount)
        named = [each for each in slots if each is not None and each not in (NOTHING, UNARMED)]
        if refusal := check_gear_known(
            state.armoury, *named, *(self.carries or ()), *self.durability
        ):
            return refusal
        owned = {item.id for item in self.changed(state[self.fighter], state).gear.items()}
        for item_id, left in self.durability.items():
            most, name = state.armoury.issue(item_id).durability, state.armoury[item_id].name
            if item_id not in owned:
                return message("bad_edit.not_owned", fighter=self.name_in(state), item=name)
            if most is None or left > most:
                code = "bad_edit.unbreakable" if most is None else "bad_edit.durability"
                return message(code, item=name, most=most or 0)
        return None

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        gear, spare = fighter.gear, list(fighter.gear.carried)

        def slot(wanted: str | None, now: Item | None) -> Item | None:
            if wanted is None or (now and now.id == wanted):
                return now
            return None if wanted in (NOTHING, UNARMED) else state.armoury.issue(wanted)

        def carried(wanted: str) -> Item:
            kept = next((item for item in spare if item.id == wanted), None)
            if kept:
                spare.remove(kept)
            return kept or state.armoury.issue(wanted)

        gear = Gear(
            slot(self.weapon, gear.wielded),
            slot(self.armour, gear.worn),
            gear.carried if self.carries is None else tuple(map(carried, self.carries)),
        )
        worn_down = dict(self.durability)
        gear = _each(gear, lambda item: Item(item.id, worn_down.pop(item.id, item.durability)))
        riding = fighter.riding
        if self.mount is not None:
            riding = None if self.mount == NOTHING else Riding(self.mount)
        return replace(fighter, gear=gear, riding=riding)

    def describe(self, state: BattleState) -> Message:
        fighter = self.changed(state[self.fighter], state)
        ids = [item.id for item in fighter.gear.items()]
        ids += [fighter.riding.mount] if fighter.riding else []
        names = tuple(state.armoury[each].name for each in ids)
        return message(
            "edit.gear" if ids else "edit.no_gear", fighter=self.name_in(state), gear=names
        )


class Repair(FighterEdit, frozen=True, kw_only=True):
    do: ClassVar[str] = "repair"

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        return replace(fighter, gear=_each(fighter.gear, lambda item: state.armoury.issue(item.id)))

    def describe(self, state: BattleState) -> Message:
        return message("edit.repair", fighter=self.name_in(state))


_Kind = TypeVar("_Kind", Weapon, Armour, Mount)


def _by_id(gear: _Kind | None) -> dict[str, _Kind]:
    """As in a file, an empty name gives way to the id."""
    return {gear.id: replace(gear, name=gear.name.strip() or gear.id)} if gear else {}


class Define(Edit, frozen=True, kw_only=True):
    """A new kind of gear, or new numbers for a known one, whose pieces are then as new."""

    do: ClassVar[str] = "define"

    weapon: Weapon | None = None
    armour: Armour | None = None
    mount: Mount | None = None

    @classmethod
    def of(cls, gear: Weapon | Armour | Mount) -> Self:
        if isinstance(gear, Weapon):
            return cls(weapon=gear)
        return cls(armour=gear) if isinstance(gear, Armour) else cls(mount=gear)

    def _defined(self) -> Armoury:
        return Armoury(_by_id(self.weapon), _by_id(self.armour), _by_id(self.mount))

    def check(self, state: BattleState) -> Message | None:
        defined = self._defined()
        ids = (state.armoury | defined).ids()
        if not defined.ids():
            return message("bad_edit.nothing_defined")
        for each in defined.ids():
            if ids.count(each) > 1:
                return message("bad_edit.two_kinds", id=each)
            if refusal := check_id(each):
                return refusal
        refusal = self.weapon.check() if self.weapon else None
        return message("bad_edit.weapon", why=refusal) if refusal else None

    def applied(self, state: BattleState) -> BattleState:
        defined = self._defined()

        def renewed(item: Item) -> Item:
            return defined.issue(item.id) if item.id in defined else item

        return replace(
            state,
            armoury=state.armoury | defined,
            fighters=tuple(replace(f, gear=_each(f.gear, renewed)) for f in state.fighters),
            ground=GroundItems(
                tuple(GroundItem(renewed(each.item), each.at) for each in state.ground.items)
            ),
        )

    def describe(self, state: BattleState) -> Message:
        defined = self._defined()
        return message("edit.define", gear=tuple(defined[each].name for each in defined.ids()))


def _each(gear: Gear, change: Callable[[Item], Item]) -> Gear:
    wielded, worn = (item and change(item) for item in (gear.wielded, gear.worn))
    return Gear(wielded, worn, tuple(map(change, gear.carried)))
