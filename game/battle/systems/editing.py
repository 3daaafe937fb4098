"""The lab's edits, written into the world."""

import game.battle.edits  # noqa: F401  (each edit registers its command)
from game.battle.ecs import requests as r
from game.battle.ecs.world import World
from game.battle.systems.system import System


class EditSystem(System):
    def replace_state(self, world: World, request: r.ReplaceState) -> None:
        world.load(request.state)
