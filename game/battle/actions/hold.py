"""Hold (Impedire), and the two ways out of it: Escape, and a mob's weight of numbers."""

from collections.abc import Mapping

from game.battle import numbers
from game.battle import requests as r
from game.battle.actions.stand import STEADY, SteadyRules
from game.battle.attacks import ArmedAttack
from game.battle.bonds import BOUND, cannot_grip, coming_to_grips
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.statuses import Aspect, Deed, StatusKind
from game.battle.world import World
from game.model.message import Message, message
from game.model.ruleset import Amount, Ruleset, Section
from game.model.sections import AttackRules
from game.rules.blows import Outcome
from game.rules.contests import Contest
from game.rules.dice import Bar, Pool


class HoldRules(Section, frozen=True):
    dice: Amount
    damage: Amount


def _hampered(rules: Ruleset) -> Mapping[Aspect, int]:
    return {"attack": -rules[HoldRules].dice, "damage": -rules[HoldRules].damage}


def _struggle(name: str, fighter: Fighter) -> Pool:
    stance = fighter.stance()
    skill = stance.best_of("brawl", "melee")
    return numbers.action_pool(name, fighter, stance.attribute("strength"), *skill)


def _contain_mob(world: World, mob: Fighter) -> Requests:
    if mob.traits.mob:
        defence = numbers.defence(mob)
        bar = Bar(defence, world.rules[AttackRules].needed(defence.total))
        contest = Contest(_struggle("resist", mob.partner()), bar)
        yield r.Contend(mob.id, contest, lost=(r.Lift(mob.id, HELD.name),))


def _cool_down(world: World, freed: Fighter) -> Requests:
    if world.rules[SteadyRules].after_hold:
        yield r.Give(freed.id, STEADY.through(freed.id))


_LOCKED: dict[Deed, str] = BOUND | {"attack_others": "held"}
HOLDING = StatusKind("holding", _hampered, _LOCKED, bond="holder")
HELD: StatusKind = StatusKind(
    "held",
    _hampered,
    _LOCKED,
    bond="victim",
    once_turn_started=_contain_mob,
    once_lifted=_cool_down,
)


class Hold(ArmedAttack, frozen=True, kw_only=True):
    do = "hold"
    listing = Listing("maneuver", "8.8", "h", "link-lock")
    deeds = ("act", "attack", "grip")
    close_only = True

    def unfit_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return cannot_grip(world, actor, target) or target.forbidden("be_held")

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        # A target that stood up as its reaction is steady by now.
        if target.forbidden("be_held"):
            return ()
        return coming_to_grips(
            r.Bind(actor.id, HOLDING.lasting(target.id), target.id, HELD.lasting(actor.id))
        )


class Escape(Action, frozen=True, kw_only=True):
    do = "escape"
    listing = Listing("grapple", "8.8", "x", "link-off")
    cost = "free"

    @classmethod
    def unready(cls, world: World, actor: Fighter) -> Message | None:
        if refusal := super().unready(world, actor):
            return refusal
        if not actor.status(HELD):
            return message("no_action.not_held")
        if actor.traits.mob:
            return message("no_action.mob")
        return message("no_action.escape") if cls.do in actor.turn.done else None

    def subject(self, world: World, actor: Fighter) -> str:
        return actor.partner().id

    def perform(self, world: World, actor: Fighter) -> Requests:
        contest = Contest(_struggle("escape", actor), _struggle("resist", actor.partner()))
        yield r.Contend(actor.id, contest, won=(r.Lift(actor.id, HELD.name),))
