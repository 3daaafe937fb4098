"""Sprint: the Main action spent on running."""

from typing import Annotated

from msgspec import Meta

from game.battle import requests as r
from game.battle.commands import Action, Listing
from game.battle.fighter import Fighter
from game.battle.requests import Requests
from game.battle.statuses import StatusKind
from game.battle.world import World
from game.model.ruleset import Section


class SprintRules(Section, frozen=True):
    factor: Annotated[int, Meta(ge=1, le=4)]


SPRINTING = StatusKind(
    "sprinting", lambda rules: {"extra_move": rules[SprintRules].factor - 1}, listed=False
)


class Sprint(Action, frozen=True, kw_only=True):
    do = "sprint"
    listing = Listing("move", "3.11", "n", "run-fast")
    deeds = ("act", "sprint")

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield r.Give(actor.id, SPRINTING.during(actor.id))
