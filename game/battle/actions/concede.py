"""Giving up."""

from typing import ClassVar

from game.battle.actions.react import React
from game.battle.commands.command import Command
from game.battle.ecs import requests as r
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.message import Message, message


class Concede(Command, frozen=True, kw_only=True):
    """All of a side's fighters leave the board. An attack that awaits its answer is rolled."""

    do: ClassVar[str] = "concede"

    side: str

    def refusal(self, world: World) -> Message | None:
        if world.result:
            return message("battle_over")
        if all(fighter.identity.side != self.side for fighter in world.standing()):
            return message("wrong_target.side", side=self.side)
        return None

    def requests(self, world: World) -> Requests:
        for fighter in world.standing():
            if fighter.identity.side == self.side:
                yield r.GoOut(fighter.id, "conceded")
        if world.pending:
            yield from React().requests(world)


class Yield(Concede, frozen=True, kw_only=True):
    """This side accepts the surrender of all its enemies, who leave the board."""

    do: ClassVar[str] = "yield"

    def requests(self, world: World) -> Requests:
        own = next(each.team for each in world.standing() if each.identity.side == self.side)
        for fighter in world.standing():
            if fighter.team != own:
                yield r.GoOut(fighter.id, "conceded")
        if world.pending:
            yield from React().requests(world)
        yield r.CheckVictory(yielded=True)
