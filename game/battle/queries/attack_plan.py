"""Itemising an attack: every term of its pool, its target's Defence and its damage."""

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.reach import Arms
from game.battle.state.statuses import Stat
from game.board.sight import are_neighbours, distance, has_cover, has_high_ground, in_close_reach
from game.model.position import Position
from game.model.sections import AttackRules, BoardRules, CrashRules, RangeRules
from game.model.terms import Sum, Term, summed
from game.rules.blows import Blow, Harm
from game.rules.dice import Bar
from game.rules.initiative import can_be_broken
from game.rules.situation import MELEE_REACH, accuracy, distance_band, rider_dice, situation_defence
from game.rules.stance import Stance


def plan_blow(world: World, actor: Fighter, target: Fighter, arms: Arms, harm: Harm) -> Blow:
    """A plain attack, which an action then amends."""
    rules, stance, theirs = world.rules, actor.stance(arms.weapon), target.stance()
    attack = attack_pool(actor, stance, arms, target)
    close, mounts = arms.is_close, (stance.mount, theirs.mount)
    here, there = actor.position, target.position
    if harm not in ("decisive", "gambit"):
        band = MELEE_REACH if close else band_between(world, here, there)
        attack = attack.plus(
            accuracy(rules, arms.weapon, arms.thrown, band), rider_dice(rules, close, *mounts)
        )
    if has_high_ground(world.grid, here, there):
        attack = attack.plus(Term(rules[BoardRules].high_ground, "high_ground"))
    is_shot = not close or (arms.at_range and not are_neighbours(world.grid, here, there))
    cover = is_shot and has_cover(world.grid, here, there)
    against = theirs.best_defence.plus(
        *stats.defence_modifiers(target, theirs),
        *actor.terms("foe_defence", against=target.id),
        situation_defence(rules, close, *mounts, cover),
        # A technique can carry a blow past a barrier too.
        Term(rules[BoardRules].cover if close and cover else 0, "cover"),
    )
    decisive = harm == "decisive"
    return Blow(
        by=actor.id,
        target=target.id,
        harm=harm,
        attack=attack,
        bar=Bar(against, rules[AttackRules].needed(against.total)),
        damage=decisive_pool(actor, target)
        if decisive
        else raw_damage(actor, stance, arms, target),
        soak=stats.soak(target, theirs),
        minimum=arms.weapon.minimum,
        hardness=stats.hardness(target, theirs),
        halved=False,
        endurance=theirs.wounds_to_out,
        initiative=actor.initiative.score,
        target_initiative=target.initiative.score,
        can_break=can_be_broken(
            target.initiative.left_crash_in, world.order.round, rules[CrashRules]
        ),
    )


def band_between(world: World, one: Position, other: Position) -> int:
    if in_close_reach(world.grid, one, other):
        return MELEE_REACH
    return distance_band(distance(one, other, world.rules), world.rules[RangeRules])


def casts(arms: Arms) -> bool:
    """With a magic weapon, Intellect stands in for both Dexterity and Strength."""
    return arms.weapon.ability == "magic" and not arms.thrown


def aiming_attribute(stance: Stance, arms: Arms) -> Term:
    return stance.attribute("intellect" if casts(arms) else "dexterity")


def attack_pool(actor: Fighter, stance: Stance, arms: Arms, target: Fighter | None = None) -> Sum:
    """The dice of a decisive attack; a withering one adds accuracy."""
    weapon = arms.weapon
    if arms.thrown or weapon.ability is None:
        ability = stance.best_of("brawl", "melee", "ranged")
    else:
        ability = stance.ability(weapon.ability)
    hands: Stat = "two_handed" if weapon.hands == 2 else "one_handed"
    return summed(
        aiming_attribute(stance, arms),
        *ability,
        Term(stance.traits.modifiers.attack, "innate_attack"),
        stance.wound_penalty,
        *actor.terms("action", "attack", hands, attacking=target),
    )


def raw_damage(actor: Fighter, stance: Stance, arms: Arms, target: Fighter | None = None) -> Sum:
    return summed(
        stance.attribute("intellect" if casts(arms) else "strength"),
        Term(arms.weapon.damage, "weapon_damage", arms.weapon.name),
        *actor.terms("damage", attacking=target),
    )


def decisive_pool(actor: Fighter, target: Fighter | None = None) -> Sum:
    return summed(
        Term(actor.initiative.score, "initiative"), *actor.terms("damage", attacking=target)
    )
