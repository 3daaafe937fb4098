"""Hold (Impedire), and the two ways out of it: Escape, and a mob's weight of numbers."""

from collections.abc import Mapping

from game.battle.actions.stand import STEADY, SteadyRules
from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.commands.attack import ArmedAttack
from game.battle.commands.bonds import BOUND, check_can_bond, start_bond
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.state.agenda import Requests
from game.battle.state.statuses import Capability, Stat, StatusKind
from game.model.message import Message, message
from game.model.ruleset import Amount, ManeuverRules, Ruleset
from game.model.sections import AttackRules
from game.rules.blows import Outcome
from game.rules.contests import Contest
from game.rules.dice import Bar, Pool


class HoldRules(ManeuverRules, frozen=True):
    dice: Amount
    damage: Amount
    holder_moves: bool


def _hampered(rules: Ruleset) -> Mapping[Stat, int]:
    return {"attack": -rules[HoldRules].dice, "damage": -rules[HoldRules].damage}


def _struggle(name: str, fighter: Fighter) -> Pool:
    stance = fighter.stance()
    skill = stance.best_of("brawl", "melee")
    return stats.action_pool(name, fighter, stance.attribute("strength"), *skill)


def _contain_mob(world: World, mob: Fighter) -> Requests:
    if mob.traits.mob:
        defence = stats.defence(mob)
        bar = Bar(defence, world.rules[AttackRules].needed(defence.total))
        contest = Contest(_struggle("resist", mob.partner()), bar)
        yield r.RollContest(mob.id, contest, lost=(r.RemoveStatus(mob.id, HELD.name),))


def _cool_down(world: World, freed: Fighter) -> Requests:
    if world.rules[SteadyRules].after_hold:
        yield r.AddStatus(freed.id, STEADY.through(freed.id))


_LOCKED: dict[Capability, str] = BOUND | {"attack_others": "held"}
HOLDING = StatusKind(
    "holding",
    _hampered,
    _LOCKED,
    waives=lambda rules: ("move",) if rules[HoldRules].holder_moves else (),
    bond="holder",
)
HELD: StatusKind = StatusKind(
    "held",
    _hampered,
    _LOCKED,
    bond="victim",
    on_turn_start=_contain_mob,
    on_removed=_cool_down,
)


class Hold(ArmedAttack, frozen=True, kw_only=True):
    do = "hold"
    listing = Listing("maneuver", "8.8", "h", "link-lock")
    section = HoldRules
    capabilities = ("act", "attack", "grip")
    close_only = True

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return check_can_bond(world, actor, target) or target.forbidden("be_held")

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        # A target that stood up as its reaction is steady by now.
        if target.forbidden("be_held"):
            return ()
        return start_bond(
            r.StartBond(actor.id, HOLDING.lasting(target.id), target.id, HELD.lasting(actor.id))
        )


class Escape(Action, frozen=True, kw_only=True):
    do = "escape"
    listing = Listing("grapple", "8.8", "x", "link-off")
    cost = "free"

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        if refusal := super().check_actor(spec, world, actor):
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
        yield self.contend(actor, contest, r.RemoveStatus(actor.id, HELD.name))
