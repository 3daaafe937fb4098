"""Slam (Scaraventare): the turns of control left become damage, and the victim is floored."""

from msgspec.structs import replace

from game.battle.actions.grapple import GRAPPLING
from game.battle.actions.savage import Savage
from game.battle.actions.trip import PRONE
from game.battle.commands.action import Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.ruleset import Amount, Section
from game.model.terms import Term
from game.rules.blows import Blow, Outcome


class SlamRules(Section, frozen=True):
    """The damage for each turn of control."""

    withering: Amount
    decisive: Amount


class Slam(Savage, frozen=True, kw_only=True):
    do = "slam"
    listing = Listing("grapple", "7.4", "3", "arrow-collapse-down")
    plain = False

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        assert actor.control
        blow, rules = super().plan(world, actor, target), world.rules[SlamRules]
        turns = min(actor.control.turns, actor.traits.strength)
        each = rules.withering if self.kind == "withering" else rules.decisive
        return replace(blow, damage=blow.damage.plus(Term(turns * each, "slam")))

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        yield r.RemoveStatus(actor.id, GRAPPLING.name)
        yield r.AddStatus(target.id, PRONE.lasting())
