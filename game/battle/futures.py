"""Look-ahead: putting a world into each state that some commands can lead to."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.battle.commands import Command
from game.battle.playing import submit
from game.battle.reactions import React
from game.battle.requests import Fork, Reaction
from game.battle.world import World
from game.rules.chance import Chance


class Future(Struct, frozen=True):
    """One way that things can go, standing for all that differ from it only in amounts."""

    chance: float = 1.0
    damage: Chance[int] | None = None
    """What the last command's target loses, if it is hit."""
    drift: dict[str, float] = {}
    """For each fighter, the mean Initiative of all those ways, less the Initiative in this one."""
    offers: tuple[Reaction, ...] = ()
    """What the last command's target was offered, and is taken to have declined."""
    first_event: int = 0
    """Where the last command's events begin in `World.events`."""
    complete: bool = True
    """False if an earlier command left a later one illegal."""


def futures(world: World, commands: Sequence[Command]) -> Iterator[Future]:
    """While each is yielded the world is in that state; afterwards it is as it was.

    The first command must be legal. An attack that gives no `react` is taken to go unanswered.
    """
    with world.imagining():
        yield from _play(world, commands, Future())


def _play(world: World, commands: Sequence[Command], future: Future) -> Iterator[Future]:
    future = Future(future.chance, drift=future.drift, first_event=len(world.events))
    submit(world, commands[0])
    if asked := world.pending:
        future = replace(future, offers=asked.offers)
        submit(world, React())
    return _explore(world, commands[1:], future)


def _explore(world: World, later: Sequence[Command], future: Future) -> Iterator[Future]:
    agenda = world.agenda
    if agenda and isinstance(agenda[0], Fork):
        for way in agenda[0].ways:
            drift = future.drift | {
                name: gap + future.drift.get(name, 0.0) for name, gap in way.drift.items()
            }
            taken = replace(
                future, chance=future.chance * way.chance, damage=way.damage, drift=drift
            )
            with world.imagining():
                world.run((*way.requests, *agenda[1:]))
                yield from _explore(world, later, taken)
    elif not later:
        yield future
    elif later[0].refusal(world):
        yield Future(future.chance, None, future.drift, (), len(world.events), complete=False)
    else:
        yield from _play(world, later, future)
