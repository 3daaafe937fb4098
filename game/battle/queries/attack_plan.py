"""Itemising an attack: every term of its pool, its target's Defence and its damage."""

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.reach import Arms
from game.board.sight import distance, has_cover, in_close_reach
from game.model.sections import AttackRules, BoardRules, CrashRules, MountRules, RangeRules
from game.model.terms import Sum, Term, summed
from game.rules.blows import Blow, Harm
from game.rules.dice import Bar
from game.rules.initiative import can_be_broken
from game.rules.stance import Stance


def plan_blow(world: World, actor: Fighter, target: Fighter, arms: Arms, harm: Harm) -> Blow:
    """A plain attack, which an action then amends."""
    rules, stance, theirs = world.rules, actor.stance(arms.weapon), target.stance()
    attack = attack_pool(actor, stance, arms)
    if harm not in ("decisive", "gambit"):
        attack = attack.plus(accuracy(world, actor, target, arms))
        if arms.is_close and _rides_down(stance, theirs):
            attack = attack.plus(Term(rules[MountRules].dice, "mounted"))
    situation = _situation(world, actor, target, arms, _rides_down(theirs, stance))
    against = theirs.best_defence.plus(*stats.defence_modifiers(target, theirs), *situation)
    return Blow(
        by=actor.id,
        target=target.id,
        harm=harm,
        attack=attack,
        bar=Bar(against, rules[AttackRules].needed(against.total)),
        damage=decisive_pool(actor) if harm == "decisive" else raw_damage(actor, stance, arms),
        soak=theirs.soak,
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


def casts(arms: Arms) -> bool:
    """With a magic weapon, Intellect stands in for both Dexterity and Strength."""
    return arms.weapon.ability == "magic" and not arms.thrown


def aiming_attribute(stance: Stance, arms: Arms) -> Term:
    return stance.attribute("intellect" if casts(arms) else "dexterity")


def attack_pool(actor: Fighter, stance: Stance, arms: Arms) -> Sum:
    """The dice of a decisive attack; a withering one adds accuracy."""
    weapon = arms.weapon
    if arms.thrown or weapon.ability is None:
        ability = stance.best_of("brawl", "melee", "ranged")
    else:
        ability = stance.ability(weapon.ability)
    return summed(
        aiming_attribute(stance, arms),
        *ability,
        Term(stance.traits.modifiers.attack, "modifier"),
        stance.wound_penalty,
        *actor.terms("action", "attack", "two_handed" if weapon.hands == 2 else "one_handed"),
    )


def accuracy(world: World, actor: Fighter, target: Fighter, arms: Arms) -> Term:
    weapon = arms.weapon
    if arms.is_close and isinstance(weapon.accuracy, int):
        return Term(weapon.accuracy, "accuracy", weapon.name)
    close = in_close_reach(world.grid, actor.position, target.position)
    if arms.thrown and (close or weapon.ability in ("ranged", "magic")):
        return Term(0, "accuracy", weapon.name)
    if isinstance(weapon.accuracy, int):
        return Term(weapon.accuracy, "accuracy", weapon.name)
    metres, bands = distance(actor.position, target.position, world.rules), world.rules[RangeRules]
    band = 0 if close else 1 + (metres > bands.short) + (metres > bands.medium)
    return Term(weapon.accuracy[band], "range_accuracy", weapon.name)


def raw_damage(actor: Fighter, stance: Stance, arms: Arms) -> Sum:
    return summed(
        stance.attribute("intellect" if casts(arms) else "strength"),
        Term(arms.weapon.damage, "weapon_damage", arms.weapon.name),
        *actor.terms("damage"),
    )


def decisive_pool(actor: Fighter) -> Sum:
    return summed(Term(actor.initiative.score, "initiative"), *actor.terms("damage"))


def _rides_down(rider: Stance, other: Stance) -> bool:
    return rider.mount is not None and not rider.mount.enclosed and other.mount is None


def _situation(
    world: World, actor: Fighter, target: Fighter, arms: Arms, from_saddle: bool
) -> list[Term]:
    """What changes the target's Defence against this attack alone."""
    terms = actor.terms("foe_defence", against=target.id)
    if arms.is_close:
        if from_saddle:
            terms.append(Term(world.rules[MountRules].defence, "mounted"))
    elif has_cover(world.grid, actor.position, target.position):
        terms.append(Term(world.rules[BoardRules].cover, "cover"))
    return terms
