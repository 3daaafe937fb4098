"""The grapple (Presa): an attack, a gambit, and the roll for control."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.battle import numbers
from game.battle import requests as r
from game.battle.actions.wait import cannot_pay
from game.battle.attacks import AimedAttack
from game.battle.bonds import BOUND, cannot_grip, coming_to_grips
from game.battle.commands import Listing
from game.battle.fighter import Fighter
from game.battle.requests import Cost, Requests
from game.battle.statuses import Aspect, StatusKind
from game.battle.world import World
from game.model.gear import Weapon
from game.model.message import Message, message
from game.model.ruleset import Amount, Ruleset, Section
from game.model.terms import Sum, Term, summed
from game.rules.blows import Blow, Gambit, Harm, Outcome


class GrappleRules(Section, frozen=True):
    difficulty: Amount
    surcharge: Amount
    defence: Amount
    dice: Amount
    two_handed_dice: Amount

    @property
    def cost(self) -> int:
        return self.difficulty + self.surcharge


def _victim_terms(rules: Ruleset) -> Mapping[Aspect, int]:
    grapple = rules[GrappleRules]
    return {
        "defence": -grapple.defence,
        "one_handed": -grapple.dice,
        "two_handed": -grapple.two_handed_dice,
    }


GRAPPLING = StatusKind(
    "grappling",
    lambda rules: {"defence": -rules[GrappleRules].defence},
    forbids=BOUND | {"flurry": "held", "attack": "held"},
    ended_by=("crashing",),
    bond="holder",
)
GRAPPLED = StatusKind("grappled", _victim_terms, BOUND | {"flurry": "held"}, bond="victim")


class Grapple(AimedAttack, frozen=True, kw_only=True):
    do = "grapple"
    listing = Listing("attack", "7.1", "g", "kabaddi")
    deeds = ("act", "attack", "grip")

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        if actor.crashed:
            return actor.forbidden("act") or message("crashed", fighter=actor.name)
        return super().unready(world, actor) or cannot_pay(actor, world.rules[GrappleRules].cost)

    def harm(self, world: World) -> Harm:
        return "gambit"

    def unfit_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return cannot_grip(world, actor, target)

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        rules = world.rules[GrappleRules]
        pool = summed(Term(actor.initiative.score, "initiative"), *actor.terms("gambit"))
        control = _wrestling(actor, self.arms(world, actor).weapon)
        gambit = Gambit(pool, rules.difficulty, rules.cost, control, _wrestling(target, None))
        return replace(super().plan(world, actor, target), gambit=gambit)

    def achieves(self, outcome: Outcome) -> bool:
        return bool(outcome.control)

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        if outcome.control is None:
            return ()
        control = outcome.control or None
        caught = GRAPPLED.lasting(actor.id) if control else GRAPPLED.until(target.id, actor.id)
        grip = GRAPPLING.lasting(target.id)
        return coming_to_grips(r.Bind(actor.id, grip, target.id, caught, control))


def _wrestling(fighter: Fighter, using: Weapon | None) -> Sum:
    stance = fighter.stance(using)
    return numbers.action_dice(fighter, stance.attribute("strength"), *stance.ability("brawl"))


def no_effect_to_choose(actor: Fighter) -> Message | None:
    """Why a fighter cannot Savage, Restrain or Slam."""
    if not actor.status(GRAPPLING):
        return actor.forbidden("act") or message("no_action.not_grappling")
    if actor.control is None:
        return message("no_control")
    return message("no_action.effect") if actor.control.chosen else None


def cost_of_effect(actor: Fighter) -> Cost:
    """In the first turn, the effect is part of the Main action that began the grapple."""
    return "free" if actor.control and actor.control.fresh else "main"
