"""Feint (Fintare): a trick that opens the target's Defence for one attack."""

from game.battle import numbers
from game.battle import requests as r
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.reach import Arms, beyond_reach, not_an_enemy
from game.battle.requests import Requests
from game.battle.statuses import StatusKind
from game.battle.world import World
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


class Feint(Action, frozen=True, kw_only=True):
    do = "feint"
    listing = Listing("maneuver", "8.5", "f", "drama-masks")
    cost = "extra"
    deeds = ("act", "feint")

    target: str

    def check(self, world: World, actor: Fighter) -> Message | None:
        target = world[self.target]
        return not_an_enemy(actor, target) or beyond_reach(world, actor, target, Arms(actor.weapon))

    def perform(self, world: World, actor: Fighter) -> Requests:
        target, known = world[self.target], actor.status(PREDICTABLE)
        repeats = known.stacks if known and known.other == target.id else 0
        mine, theirs = actor.stance(), target.stance()
        stale = Term(-repeats * world.rules[FeintRules].repeat, "status.predictable")
        trick = (mine.attribute("wits"), *mine.ability("subterfuge"), stale)
        insight = (theirs.attribute("intellect"), *theirs.ability("acumen"))
        contest = Contest(
            numbers.action_pool("feint", actor, *trick),
            numbers.action_pool("resist", target, *insight),
        )
        opening = r.Give(actor.id, OPENING.during(actor.id, other=target.id))
        yield r.Contend(actor.id, contest, won=(opening,))
        yield r.Give(actor.id, PREDICTABLE.through(actor.id, other=target.id, stacks=repeats + 1))

    @classmethod
    def targets(cls, world: World, actor: Fighter) -> list[Fighter]:
        return world.enemies_of(actor)
