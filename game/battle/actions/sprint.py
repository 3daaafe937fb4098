"""Sprint: the Main action spent on running."""

from typing import Annotated

from msgspec import Meta

from game.battle.commands.action import Action, Listing
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.model.ruleset import Section


class SprintRules(Section, frozen=True):
    factor: Annotated[int, Meta(ge=1, le=4)]


SPRINTING = StatusKind(
    "sprinting", lambda rules: {"extra_move": rules[SprintRules].factor - 1}, listed=False
)


class Sprint(Action, frozen=True, kw_only=True):
    do = "sprint"
    listing = Listing("move", "3.11", "n", "run-fast")
    capabilities = ("act", "sprint")

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.AddStatus(actor.id, SPRINTING.during(actor.id))
