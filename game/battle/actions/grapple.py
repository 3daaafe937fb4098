"""The grapple (Presa): an attack, a gambit, and the roll for control."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.battle.commands.action import ActionSpec, Listing, check_can_pay
from game.battle.commands.attack import AimedAttack
from game.battle.commands.bonds import BOUND, check_can_bond, start_bond
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.state.agenda import Requests
from game.battle.state.statuses import Stat, StatusKind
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


def _victim_terms(rules: Ruleset) -> Mapping[Stat, int]:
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
    capabilities = ("act", "attack", "grip")

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        if actor.crashed:
            return actor.forbidden("act") or message("crashed", fighter=actor.name)
        return super().check_actor(spec, world, actor) or check_can_pay(
            actor, world.rules[GrappleRules].cost
        )

    def harm(self, world: World) -> Harm:
        return "gambit"

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return check_can_bond(world, actor, target)

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        rules = world.rules[GrappleRules]
        pool = summed(Term(actor.initiative.score, "initiative"), *actor.terms("gambit"))
        control = wrestling(actor, self.arms(world, actor).weapon)
        gambit = Gambit(pool, rules.difficulty, rules.cost, control, wrestling(target, None))
        return replace(super().plan(world, actor, target), gambit=gambit)

    def achieves(self, outcome: Outcome) -> bool:
        return bool(outcome.control)

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        return () if outcome.control is None else grappling(actor.id, target.id, outcome.control)


def grappling(holder: str, victim: str, margin: int) -> Requests:
    """What follows the roll for control, which with no margin nobody has."""
    caught = GRAPPLED.lasting(holder) if margin else GRAPPLED.until(victim, holder)
    return start_bond(
        r.StartBond(holder, GRAPPLING.lasting(victim), victim, caught, margin or None)
    )


def wrestling(fighter: Fighter, using: Weapon | None) -> Sum:
    stance = fighter.stance(using)
    return stats.action_dice(fighter, stance.attribute("strength"), *stance.ability("brawl"))


def check_effect_due(actor: Fighter) -> Message | None:
    """Why a fighter cannot Savage, Restrain or Slam."""
    if not actor.status(GRAPPLING):
        return actor.forbidden("act") or message("no_action.not_grappling")
    if actor.control is None:
        return message("no_control")
    return message("no_action.effect") if actor.control.chosen else None


def effect_is_free(actor: Fighter) -> bool:
    """In the first turn, the effect is part of the Main action that began the grapple."""
    return actor.control is not None and actor.control.fresh
