"""Items and mounts: taken up, flung and broken."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import Equipped, ItemDamaged, ItemFlew, Mounted
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.components import Gear, GroundItem, Riding
from game.battle.systems.system import System
from game.model.gear import UNARMED, Item


class GearSystem(System):
    def wield(self, world: World, request: r.Wield) -> None:
        fighter, what = world[request.fighter], request.what
        item = None if what is None else _take(world, fighter, what)
        fighter.put(replace(_stowed(fighter.gear), wielded=item))
        picked_up_at = what.at if isinstance(what, GroundItem) else None
        world.emit(Equipped(fighter.id, item.id if item else UNARMED, picked_up_at))

    def throw_item(self, world: World, request: r.ThrowItem) -> None:
        fighter = world[request.fighter]
        item = _take(world, fighter, request.what)
        lost = world.grid.kind_at(request.to).loses_items
        if not lost:
            world.put(world.ground.adding(GroundItem(item, request.to)))
        world.emit(ItemFlew(item.id, fighter.id, fighter.at, request.to, request.how, lost))

    def damage_item(self, world: World, request: r.DamageItem) -> None:
        fighter, item = world[request.fighter], request.item
        left = max(0, (item.durability or 0) - request.damage)
        gear, damaged = fighter.gear, Item(item.id, left)
        if gear.wielded == item:
            gear = replace(gear, wielded=damaged)
            fighter.put(_stowed(gear) if damaged.broken else gear)
        elif gear.worn == item:
            fighter.put(replace(gear, worn=damaged))
        else:
            fighter.put(replace(gear, carried=_swapped(gear.carried, item, damaged)))
        world.emit(ItemDamaged(item.id, fighter.id, request.damage, left))

    def ride(self, world: World, request: r.Ride) -> None:
        fighter = world[request.fighter]
        mount = _take(world, fighter, request.mount).id
        fighter.put(Riding(mount))
        world.emit(Mounted(fighter.id, mount))


def _take(world: World, fighter: Fighter, what: Item | GroundItem) -> Item:
    """Remove something from the ground, the hand or the belt."""
    if isinstance(what, GroundItem):
        world.put(world.ground.without(what))
        return what.item
    gear = fighter.gear
    if gear.wielded == what:
        fighter.put(replace(gear, wielded=None))
    else:
        fighter.put(replace(gear, carried=_swapped(gear.carried, what)))
    return what


def _stowed(gear: Gear) -> Gear:
    """The weapon in hand is now carried."""
    return Gear(None, gear.worn, (*gear.carried, gear.wielded)) if gear.wielded else gear


def _swapped(items: tuple[Item, ...], old: Item, *new: Item) -> tuple[Item, ...]:
    index = items.index(old)
    return (*items[:index], *new, *items[index + 1 :])
