"""A fighter's derived numbers, itemised, as a character sheet shows them."""

from msgspec import Struct

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.attack_plan import attack_pool, decisive_pool, raw_damage
from game.battle.queries.movement import metres_left
from game.battle.queries.reach import Arms
from game.model.terms import Sum, Term
from game.rules.stance import Stance


class Sheet(Struct, frozen=True):
    """Nothing here depends on an opponent. A bow's pool is the one at its best distance."""

    stance: Stance
    defence: Sum
    parry: Sum | None
    evasion: Sum
    soak: Sum
    hardness: int
    move: Sum
    metres_left: int
    withering_attack: Sum
    decisive_attack: Sum
    raw_damage: Sum
    decisive_damage: Sum
    join_battle: Sum
    status: tuple[str, ...]
    """The sorted names that scripts see, the derived `crashed` and `out` among them."""


def sheet_of(world: World, fighter: Fighter) -> Sheet:
    stance = fighter.stance()
    modifiers, parry = stats.defence_modifiers(fighter, stance), stance.parry
    arms, accuracy = Arms(stance.weapon), stance.weapon.accuracy
    best = accuracy if isinstance(accuracy, int) else max(accuracy)
    attack = attack_pool(fighter, stance, arms)
    return Sheet(
        stance,
        stats.defence(fighter),
        None if parry is None else parry.plus(*modifiers),
        stance.evasion.plus(*modifiers),
        stats.soak(fighter, stance),
        stats.hardness(fighter, stance),
        stats.move(fighter),
        metres_left(world, fighter),
        attack.plus(Term(best, "accuracy", stance.weapon.name)),
        attack,
        raw_damage(fighter, stance, arms),
        decisive_pool(fighter),
        stats.join_battle(fighter),
        _status_names(fighter),
    )


def _status_names(fighter: Fighter) -> tuple[str, ...]:
    if fighter.out:
        return ("out",)
    names = [status.kind for status in fighter.statuses if status.listed]
    return tuple(sorted([*names, "crashed"] if fighter.crashed else names))
