"""What a fighter's statuses and passives come to, read from their data and never by name."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.ai.evaluation.combat_stats import AttackMode
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.statuses import Ends, Stat, Statuses
from game.model.techniques import Effect, Technique


@dataclass(frozen=True, slots=True, eq=False)
class TurnModifiers:
    """How statuses and passives bear on one turn of their bearer's."""

    one_handed: int
    two_handed: int
    action: int
    """The part of those that counts on any roll."""
    damage: int
    move: int
    openings: tuple[tuple[str | None, int], ...]
    """What is added to the Defence of one target, or with None to that of any."""
    attacks: bool
    moves: bool
    runs: bool
    flies: bool
    techniques: bool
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
    soak: int
    flanking: tuple[int, int] | None
    """The dice and damage that it adds against a target beside one of its allies."""
    turn_start: tuple[int, int]
    """The Initiative and the wounds that its next turn will start with."""


def status_effects_of(
    world: World, fighter: Fighter, passives: tuple[Technique, ...]
) -> StatusEffects:
    flanking = [each.modifiers for each in passives if each.when == "flanking"]
    lasting, passing = sum(p.modifiers.defence for p in passives if p.when != "flanking"), []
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
        customs = (world.status_kind(each.kind).custom for each in fighter.statuses)
        turn_start = net_change([e for custom in customs if custom for e in custom.each_turn])
    dice = sum(each.attack + each.action for each in flanking)
    return StatusEffects(
        now=now,
        next_turn=next_turn,
        defence=lasting,
        passing_defence=tuple(passing),
        unseen=fighter.forbidden("be_seen") is not None,
        soak=sum(term.value for term in fighter.terms("soak")),
        flanking=(dice, sum(each.damage for each in flanking)) if flanking else None,
        turn_start=turn_start,
    )


def net_change(effects: Sequence[Effect]) -> tuple[int, int]:
    """The Initiative and the wounds that some effects give."""
    initiative = sum(each.initiative or 0 for each in effects)
    return initiative, sum((each.wounds or 0) - (each.heal or 0) for each in effects)


def lasting_statuses(fighter: Fighter) -> Statuses:
    """Those that will still hinder its next turn. A holder can always let go."""

    def lasts(ends: Ends | None) -> bool:
        # Between two turns of another fighter's, it usually has one of its own.
        return not ends or ends.when == "through" or (ends.when == "until" and ends.whose != me)

    me = fighter.id
    return Statuses(tuple(s for s in fighter.statuses if lasts(s.ends) and s.bond != "holder"))


def _modifiers(world: World, fighter: Fighter) -> TurnModifiers:
    def total(*stats: Stat) -> int:
        return sum(term.value for term in fighter.terms(*stats))

    bond = fighter.bond()
    return TurnModifiers(
        one_handed=total("action", "attack", "one_handed"),
        two_handed=total("action", "attack", "two_handed"),
        action=total("action"),
        damage=total("damage"),
        move=total("move"),
        openings=tuple(
            (s.other, amount)
            for s in fighter.statuses
            if (amount := fighter.amount(s, "foe_defence"))
        ),
        attacks=not fighter.forbidden("act", "attack"),
        moves=not fighter.forbidden("act", "move"),
        runs=not fighter.forbidden("run"),
        flies=not fighter.forbidden("fly"),
        techniques=not fighter.forbidden("act", "technique"),
        only=bond.other if bond and fighter.forbidden("attack_others") else None,
    )
