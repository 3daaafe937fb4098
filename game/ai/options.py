"""Things that a fighter might do next, and their values from the battle's own forecasts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from game.battle.commands import Command
from game.battle.events import WentOut
from game.battle.futures import Future, futures
from game.battle.playing import submit
from game.battle.world import World

_FAINT = 0.02
"""An outcome less likely than this is valued as the one before it, unless somebody goes out."""


class Option(Struct, frozen=True):
    """Only the last of its commands may roll dice."""

    commands: tuple[Command, ...]
    value: float

    def after(self, commands: Sequence[Command], cost: float = 0.0) -> "Option":
        return Option((*commands, *self.commands), self.value - cost)


def best_first(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.value)


@contextmanager
def having_played(world: World, commands: Sequence[Command]) -> Iterator[None]:
    """The world after some legal commands that roll no dice, or as many as the turn lasts for."""
    active = world.order.active
    with world.imagining():
        for command in commands:
            if world.order.active == active:
                submit(world, command)
        yield


def expected(world: World, command: Command, value: Callable[[Future], float]) -> float:
    """The mean value of the states that a legal command may lead to."""
    total, last = 0.0, None
    for future in futures(world, (command,)):
        if last is None or future.chance >= _FAINT or WentOut in map(type, world.events):
            last = value(future)
        total += future.chance * last
    return total
