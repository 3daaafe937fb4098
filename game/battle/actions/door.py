"""Opening or closing a door (Porta)."""

from collections.abc import Iterable

from game.battle.commands.action import ActionSpec, Listing, SquareAction
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.board.lines import neighbours
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import GROUND


class Door(SquareAction, frozen=True, kw_only=True):
    """`to` is the square beyond it."""

    do = "door"
    listing = Listing("other", "14.6", "r", "door-open")
    cost = "extra"

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        if actor.bond():
            return message("held.in_a_grip", fighter=actor.name)
        if actor.height != GROUND:
            return message("no_action.door_aloft")
        return super().check_actor(spec, world, actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        return None if world.grid.doors_between(actor.at, self.to) else message("no_action.no_door")

    def perform(self, world: World, actor: Fighter) -> Requests:
        closed = world.grid.edge_between(actor.at, self.to) == "door"
        yield r.SwingDoor(actor.id, (actor.at, self.to), "opened" if closed else "closed")

    @classmethod
    def squares(cls, spec: ActionSpec, world: World, actor: Fighter) -> Iterable[Square]:
        """One for each door within reach, straight across it if there is such a step."""
        grid, (x, y) = world.grid, actor.at
        beyond = sorted(neighbours(actor.at), key=lambda to: to[0] == x or to[1] == y)
        return {doors: to for to in beyond if (doors := grid.doors_between(actor.at, to))}.values()
