"""What a fighter's statuses come to, read from what each kind declares and never by its name."""

from dataclasses import dataclass

from game.ai.evaluation.combat_stats import AttackMode
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.statuses import Ends, Stat, Statuses


@dataclass(frozen=True, slots=True, eq=False)
class TurnModifiers:
    """How statuses bear on one turn of their bearer's."""

    one_handed: int
    two_handed: int
    damage: int
    openings: tuple[tuple[str | None, int], ...]
    """What is added to the Defence of one target, or with None to that of any."""
    attacks: bool
    moves: bool
    runs: bool
    flies: bool
    only: str | None
    """The one fighter that it may attack, if it is bound to one."""

    def dice(self, mode: AttackMode) -> int:
        return self.two_handed if mode.two_handed else self.one_handed

    def foe_defence(self, target: str) -> int:
        return sum([amount for other, amount in self.openings if other in (None, target)])


@dataclass(frozen=True, slots=True, eq=False)
class StatusEffects:
    now: TurnModifiers
    next_turn: TurnModifiers
    defence: int
    passing_defence: tuple[tuple[int, Ends], ...]
    unseen: bool


def status_effects_of(world: World, fighter: Fighter) -> StatusEffects:
    lasting, passing = 0, []
    for status in fighter.statuses:
        defence = fighter.amount(status, "defence")
        if status.ends is None:
            lasting += defence
        elif defence:
            passing.append((defence, status.ends))
    now = _modifiers(world, fighter)
    with world.speculate():
        world.suppose_with(fighter, lasting_statuses(fighter))
        next_turn = _modifiers(world, fighter)
    unseen = fighter.forbidden("be_seen") is not None
    return StatusEffects(now, next_turn, lasting, tuple(passing), unseen)


def lasting_statuses(fighter: Fighter) -> Statuses:
    """Those that will still hinder its next turn. A holder can always let go."""
    held_by_choice = [each for each in fighter.statuses if each.bond == "holder"]
    lasting = (each for each in fighter.statuses if not each.ends or each.ends.when == "through")
    return Statuses(tuple(each for each in lasting if each not in held_by_choice))


def _modifiers(world: World, fighter: Fighter) -> TurnModifiers:
    def total(*stats: Stat) -> int:
        return sum(term.value for term in fighter.terms(*stats))

    bond = fighter.bond()
    return TurnModifiers(
        one_handed=total("action", "attack", "one_handed"),
        two_handed=total("action", "attack", "two_handed"),
        damage=total("damage"),
        openings=tuple(
            (s.other, amount)
            for s in fighter.statuses
            if (amount := fighter.amount(s, "foe_defence"))
        ),
        attacks=not fighter.forbidden("act", "attack"),
        moves=not fighter.forbidden("act", "move"),
        runs=not fighter.forbidden("run"),
        flies=not fighter.forbidden("fly"),
        only=bond.other if bond and fighter.forbidden("attack_others") else None,
    )
