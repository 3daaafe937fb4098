"""The lab's edits, written into the world."""

import game.battle.edits  # noqa: F401  (each edit registers its command)
from game.battle import requests as r
from game.battle.systems.system import System
from game.battle.world import World


class EditSystem(System):
    def rewrite(self, world: World, request: r.Rewrite) -> None:
        world.become(request.state)
