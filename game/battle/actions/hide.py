"""Hide (Furtività), in brush."""

from game.battle.commands.action import Action, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.board.sight import are_neighbours
from game.model.message import Message, message
from game.model.position import GROUND
from game.model.ruleset import Amount, Section
from game.model.terms import halved, summed
from game.rules.contests import Contest
from game.rules.dice import Bar


class HideRules(Section, frozen=True):
    defence: Amount


HIDDEN = StatusKind(
    "hidden",
    lambda rules: {"foe_defence": -rules[HideRules].defence},
    forbids={"be_seen": "no_sight", "feint": "hidden"},
    ended_by=("attacking", "attacked", "exposed"),
)


class Hide(Action, frozen=True, kw_only=True):
    do = "hide"
    listing = Listing("other", "5.9", "i", "eye-off")

    def check(self, world: World, actor: Fighter) -> Message | None:
        if actor.height != GROUND or not world.grid.kind_at(actor.at).conceals:
            return message("no_cover")
        for enemy in world.enemies_of(actor):
            if are_neighbours(world.grid, actor.position, enemy.position):
                return message("no_cover.watched", enemy=enemy.name)
        return None

    def perform(self, world: World, actor: Fighter) -> Requests:
        stance = actor.stance()
        pool = stats.action_pool(
            "hide", actor, stance.attribute("dexterity"), *stance.ability("stealth")
        )
        watch = [halved("watch", *e.stance().alertness.terms) for e in world.enemies_of(actor)]
        keenest = summed(*sorted(watch, key=lambda term: term.value)[-1:])
        contest = Contest(pool, Bar(keenest, keenest.total + 1))
        yield self.contend(actor, contest, r.AddStatus(actor.id, HIDDEN.lasting()))
