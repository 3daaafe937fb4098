"""Feint (Fintare): a trick that opens the target's Defence for one attack."""

from game.battle.commands.action import FighterAction, Listing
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


class FeintRules(Section, frozen=True):
    defence: Amount
    repeat: Amount


OPENING = StatusKind(
    "opening",
    lambda rules: {"foe_defence": -rules[FeintRules].defence},
    ended_by=("attacking",),
    listed=False,
)
# Its stacks count the turns in a row with a feint at its `other`.
PREDICTABLE = StatusKind("predictable", listed=False)


class Feint(FighterAction, frozen=True, kw_only=True):
    do = "feint"
    listing = Listing("maneuver", "8.5", "f", "drama-masks")
    cost = "extra"
    capabilities = ("act", "feint")
    targeting = "enemy"
    prepares = True

    def check(self, world: World, actor: Fighter) -> Message | None:
        target = world[self.target]
        return check_enemy(actor, target) or check_in_reach(
            world, actor, target, Arms(actor.weapon)
        )

    def perform(self, world: World, actor: Fighter) -> Requests:
        target, known = world[self.target], actor.status(PREDICTABLE)
        repeats = known.stacks if known and known.other == target.id else 0
        mine, theirs = actor.stance(), target.stance()
        stale = Term(-repeats * world.rules[FeintRules].repeat, "status.predictable")
        trick = (mine.attribute("wits"), *mine.ability("subterfuge"), stale)
        insight = (theirs.attribute("intellect"), *theirs.ability("acumen"))
        contest = Contest(
            stats.action_pool("feint", actor, *trick),
            stats.action_pool("resist", target, *insight),
        )
        opening = r.AddStatus(actor.id, OPENING.during(actor.id, other=target.id))
        yield r.RollContest(actor.id, contest, won=(opening,))
        yield r.AddStatus(
            actor.id, PREDICTABLE.through(actor.id, other=target.id, stacks=repeats + 1)
        )
