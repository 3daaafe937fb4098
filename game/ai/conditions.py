"""What a fighter's statuses come to, read from what each kind declares and never by its name."""

from dataclasses import dataclass

from game.ai.forms import Armament
from game.battle.fighter import Fighter
from game.battle.statuses import KINDS, Aspect, Ends, Statuses
from game.battle.world import World


@dataclass(frozen=True, slots=True, eq=False)
class Hindrance:
    """How statuses bear on one turn of their bearer's."""

    one_handed: int
    two_handed: int
    damage: int
    foe_defence: int
    attacks: bool
    moves: bool
    runs: bool
    flies: bool
    only: str | None
    """The one fighter that it may attack, if it is bound to one."""

    def dice(self, arm: Armament) -> int:
        return self.two_handed if arm.two_handed else self.one_handed


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    now: Hindrance
    next_turn: Hindrance
    defence: int
    passing_defence: tuple[tuple[int, Ends], ...]
    unseen: bool


def condition_of(world: World, fighter: Fighter) -> Condition:
    lasting, passing = 0, []
    for status in fighter.statuses:
        defence = KINDS[status.kind].terms(world.rules).get("defence", 0) * status.stacks
        if status.ends is None:
            lasting += defence
        elif defence:
            passing.append((defence, status.ends))
    now = _hindrance(fighter)
    with world.imagining():
        fighter.put(lasting_statuses(fighter))
        next_turn = _hindrance(fighter)
    unseen = fighter.forbidden("be_seen") is not None
    return Condition(now, next_turn, lasting, tuple(passing), unseen)


def lasting_statuses(fighter: Fighter) -> Statuses:
    """Those that will still hinder its next turn. A holder can always let go."""
    held_by_choice = [each for each in fighter.statuses if KINDS[each.kind].bond == "holder"]
    lasting = (each for each in fighter.statuses if not each.ends or each.ends.when == "through")
    return Statuses(tuple(each for each in lasting if each not in held_by_choice))


def _hindrance(fighter: Fighter) -> Hindrance:
    def total(*aspects: Aspect) -> int:
        return sum(term.value for term in fighter.terms(*aspects))

    bond = fighter.bond()
    return Hindrance(
        one_handed=total("action", "attack", "one_handed"),
        two_handed=total("action", "attack", "two_handed"),
        damage=total("damage"),
        foe_defence=total("foe_defence"),
        attacks=not fighter.forbidden("act", "attack"),
        moves=not fighter.forbidden("act", "move"),
        runs=not fighter.forbidden("run"),
        flies=not fighter.forbidden("fly"),
        only=bond.other if bond and fighter.forbidden("attack_others") else None,
    )
