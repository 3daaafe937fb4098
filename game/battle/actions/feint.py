"""Feint (Fintare): a trick that opens the target's Defence for one attack."""

from typing import Literal

from game.battle.commands.action import ActionSpec, FighterAction, Listing, check_can_pay
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.reach import Arms, check_enemy, check_in_reach
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.model.message import Message
from game.model.ruleset import Amount, Section
from game.model.terms import Term
from game.rules.contests import Contest
from game.rules.initiative import Shift


class FeintRules(Section, frozen=True):
    defence: Amount
    repeat: Amount
    cost: Amount
    helps: Literal["own_attack", "everyone"]
    repeats: Literal["target", "anyone"]


OPENING = StatusKind(
    "opening",
    lambda rules: {"foe_defence": -rules[FeintRules].defence},
    ended_by=("attacking",),
    listed=False,
)
FEINTED = StatusKind("feinted", lambda rules: {"defence": -rules[FeintRules].defence}, listed=False)
# Its stacks count the turns in a row with a feint at its `other`, or at anybody if it has none.
PREDICTABLE = StatusKind("predictable", listed=False)


class Feint(FighterAction, frozen=True, kw_only=True):
    do = "feint"
    listing = Listing("maneuver", "8.5", "f", "drama-masks")
    cost = "extra"
    capabilities = ("act", "feint")
    targeting = "enemy"
    prepares = True

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        cost = world.rules[FeintRules].cost
        return super().check_actor(spec, world, actor) or check_can_pay(actor, cost)

    def check(self, world: World, actor: Fighter) -> Message | None:
        target = world[self.target]
        return check_enemy(actor, target) or check_in_reach(
            world, actor, target, Arms(actor.weapon)
        )

    def perform(self, world: World, actor: Fighter) -> Requests:
        target, known, rules = (
            world[self.target],
            actor.status(PREDICTABLE),
            world.rules[FeintRules],
        )
        fooled = target.id if rules.repeats == "target" else None
        repeats = known.stacks if known and fooled in (None, known.other) else 0
        mine, theirs = actor.stance(), target.stance()
        stale = Term(-repeats * rules.repeat, "status.predictable")
        trick = (mine.attribute("wits"), *mine.ability("subterfuge"), stale)
        insight = (theirs.attribute("intellect"), *theirs.ability("acumen"))
        contest = Contest(
            stats.action_pool("feint", actor, *trick),
            stats.action_pool("resist", target, *insight),
        )
        if rules.helps == "everyone":
            opening = r.AddStatus(target.id, FEINTED.until(actor.id))
        else:
            opening = r.AddStatus(actor.id, OPENING.during(actor.id, other=target.id))
        yield r.ShiftInitiative(Shift(actor.id, -rules.cost, "feint"))
        yield self.contend(actor, contest, opening)
        yield r.AddStatus(actor.id, PREDICTABLE.through(actor.id, other=fooled, stacks=repeats + 1))
