"""What a fighter can strike, and what it can lay its hands on."""

from msgspec import Struct

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.components import GroundItem
from game.board.lines import plain_length, steps_between
from game.board.sight import are_neighbours, distance, in_close_reach, in_sight
from game.board.steps import SLOPE
from game.model.gear import Item, Weapon
from game.model.message import Message, message
from game.model.position import HIGH, Position
from game.model.sections import BoardRules


class Arms(Struct, frozen=True):
    """What an attack is made with."""

    weapon: Weapon
    thrown: bool = False
    at_range: bool = False
    """Whether a technique takes it past its usual reach, so that cover counts."""

    @property
    def is_close(self) -> bool:
        """Whether it is a blow with Brawl or Melee, rather than a shot or a throw."""
        return self.weapon.is_close and not self.thrown


def check_enemy(actor: Fighter, target: Fighter) -> Message | None:
    if target.out:
        return message("wrong_target.out", target=target.name)
    if target.team == actor.team:
        return message("wrong_target.ally", target=target.name)
    return None


def check_in_reach(world: World, actor: Fighter, target: Fighter, arms: Arms) -> Message | None:
    if arms.is_close:
        return check_close_reach(world, actor, target)
    limit = actor.stance(arms.weapon).throw if arms.thrown else arms.weapon.range
    return check_shot(world, actor, target, limit)


def check_close_reach(world: World, actor: Fighter, target: Fighter) -> Message | None:
    here, there = actor.position, target.position
    if in_close_reach(world.grid, here, there):
        return None
    if (here.height == HIGH) != (there.height == HIGH):
        return message("out_of_reach.height", target=target.name)
    if steps_between(here.square, there.square) == 1:
        if not are_neighbours(world.grid, here, there):
            return message("out_of_reach.edge", target=target.name)
        if abs(world.grid.rise(here.square, there.square)) > SLOPE:
            return message("out_of_reach.cliff", target=target.name)
        return message("out_of_reach.corner", target=target.name)
    metres = distance(here, there, world.rules)
    return message("out_of_reach.melee", target=target.name, metres=metres)


def check_shot(world: World, actor: Fighter, target: Fighter, limit: int) -> Message | None:
    here, there = actor.position, target.position
    metres = distance(here, there, world.rules)
    if metres > limit:
        return message("out_of_reach.range", target=target.name, metres=metres, range=limit)
    if (unseen := target.forbidden("be_seen")) and not are_neighbours(world.grid, here, there):
        return unseen
    return None if in_sight(world.grid, here, there) else message("no_sight", target=target.name)


def lying_near(world: World, fighter: Fighter) -> list[GroundItem]:
    """What lies in its square or next to it, nearest first."""
    here, grid, rules = fighter.position, world.grid, world.rules[BoardRules]
    near = [each for each in world.ground.items if in_close_reach(grid, here, Position(each.at))]
    return sorted(near, key=lambda each: plain_length(here.square, each.at, rules))


def at_hand(world: World, fighter: Fighter) -> dict[str, Item | GroundItem]:
    """Of each id, the piece that is meant: wielded, else carried, else the nearest lying."""
    found: dict[str, Item | GroundItem] = {}
    pieces: list[Item | GroundItem] = [*fighter.gear.items(), *lying_near(world, fighter)]
    # A broken sword on the belt does not stand in the way of a whole one on the ground.
    for piece in sorted(pieces, key=lambda piece: item_of(piece).broken):
        found.setdefault(item_of(piece).id, piece)
    return found


def item_of(piece: Item | GroundItem) -> Item:
    return piece.item if isinstance(piece, GroundItem) else piece


def weapons_at_hand(world: World, fighter: Fighter) -> list[Weapon]:
    """The whole weapons and objects among `at_hand`."""
    weapons = world.armoury.weapons
    whole = (each for each, piece in at_hand(world, fighter).items() if not item_of(piece).broken)
    return [weapons[each] for each in whole if each in weapons]


def check_usable(world: World, fighter: Fighter, item_id: str) -> Message | None:
    """Why a fighter cannot take this up to wield or throw it."""
    name = world.armoury[item_id].name if item_id in world.armoury else item_id
    if item_id not in world.armoury.weapons:
        return message("wrong_weapon.not_a_weapon", item=name)
    piece = at_hand(world, fighter).get(item_id)
    if piece is None:
        return message("out_of_reach.item", item=name)
    return message("wrong_weapon.broken", item=name) if item_of(piece).broken else None
