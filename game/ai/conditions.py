"""What a fighter's statuses come to, read from what each kind declares and never by its name."""

from dataclasses import dataclass

from game.ai.forms import Armament
from game.battle.fighter import Fighter
from game.battle.statuses import KINDS, Aspect, Ends, Status, Statuses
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
        fighter.put(Statuses(tuple(each for each in fighter.statuses if _stays(each))))
        next_turn = _hindrance(fighter)
    unseen = fighter.forbidden("be_seen") is not None
    return Condition(now, next_turn, lasting, tuple(passing), unseen)


def _stays(status: Status) -> bool:
    """Whether it will hinder the bearer's next turn. A holder can always let go."""
    if KINDS[status.kind].bond == "holder":
        return False
    ends = status.ends
    return ends is None or ends.when == "through"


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
