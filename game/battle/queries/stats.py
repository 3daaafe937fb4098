"""A fighter's Defence, Move and pools, with what its statuses add."""

from game.battle.ecs.fighter import Fighter
from game.model.terms import Sum, Term, summed
from game.rules.dice import Pool
from game.rules.stance import Stance


def defence_modifiers(fighter: Fighter, stance: Stance) -> tuple[Term, ...]:
    """What changes both Parry and Evasion, whoever attacks."""
    own = Term(stance.traits.modifiers.defence, "innate_defence")
    return own, stance.wound_penalty, *fighter.terms("defence")


def defence(fighter: Fighter) -> Sum:
    stance = fighter.stance()
    return stance.best_defence.plus(*defence_modifiers(fighter, stance))


def soak(fighter: Fighter, stance: Stance) -> Sum:
    return stance.soak.plus(*fighter.terms("soak"))


def hardness(fighter: Fighter, stance: Stance) -> int:
    return 0 if fighter.crashed else stance.hardness


def move(fighter: Fighter) -> Sum:
    stance = fighter.stance()
    if fighter.forbidden("run"):
        return summed(Term(stance.jump, "jump"))
    usual = stance.move.plus(*fighter.terms("move"))
    extra = fighter.terms("extra_move")
    return usual.plus(*(Term(term.value * usual.total, term.reason) for term in extra))


def action_dice(fighter: Fighter, *terms: Term) -> Sum:
    """The dice of an action roll, less wounds and whatever else hinders it."""
    return summed(*terms, fighter.stance().wound_penalty, *fighter.terms("action"))


def join_battle(fighter: Fighter) -> Sum:
    return action_dice(fighter, *fighter.stance().alertness.terms)


def action_pool(name: str, fighter: Fighter, *terms: Term) -> Pool:
    return Pool(name, fighter.id, action_dice(fighter, *terms))
