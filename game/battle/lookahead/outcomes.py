"""Putting a world into each state that some commands can lead to."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.battle.actions.react import React
from game.battle.commands.command import Command
from game.battle.ecs.requests import Fork
from game.battle.ecs.world import World
from game.battle.execution import submit
from game.battle.state.agenda import Reaction
from game.rules.chance import Chance


class ChanceOutcome(Struct, frozen=True):
    """One way that things can go, standing for all that differ from it only in amounts."""

    chance: float = 1.0
    damage: dict[str, Chance[int]] = {}
    """What each fighter loses whom the last command hits."""
    drift: dict[str, float] = {}
    """For each fighter, the mean Initiative of all those ways, less the Initiative in this one."""
    offers: tuple[Reaction, ...] = ()
    """What the last command's target was offered, and is taken to have declined."""
    first_event: int = 0
    """Where the last command's events begin in `World.events`."""
    complete: bool = True
    """False if an earlier command left a later one illegal."""


def chance_outcomes(world: World, commands: Sequence[Command]) -> Iterator[ChanceOutcome]:
    """While each is yielded the world is in that state; afterwards it is as it was.

    The first command must be legal. An attack that gives no `react` is taken to go unanswered.
    """
    with world.speculate():
        yield from _play(world, commands, ChanceOutcome())


def _play(
    world: World, commands: Sequence[Command], outcome: ChanceOutcome
) -> Iterator[ChanceOutcome]:
    outcome = ChanceOutcome(outcome.chance, drift=outcome.drift, first_event=len(world.events))
    submit(world, commands[0])
    if asked := world.pending:
        outcome = replace(outcome, offers=asked.offers)
        submit(world, React())
    return _explore(world, commands[1:], outcome)


def _explore(
    world: World, later: Sequence[Command], outcome: ChanceOutcome
) -> Iterator[ChanceOutcome]:
    agenda = world.agenda
    if agenda and isinstance(agenda[0], Fork):
        for branch in agenda[0].branches:
            drift = outcome.drift | {
                name: gap + outcome.drift.get(name, 0.0) for name, gap in branch.drift.items()
            }
            chance, damage = outcome.chance * branch.chance, outcome.damage | branch.damage
            taken = replace(outcome, chance=chance, damage=damage, drift=drift)
            with world.speculate():
                world.run((*branch.requests, *agenda[1:]))
                yield from _explore(world, later, taken)
    elif not later:
        yield outcome
    elif later[0].refusal(world):
        yield ChanceOutcome(
            outcome.chance, {}, outcome.drift, (), len(world.events), complete=False
        )
    else:
        yield from _play(world, later, outcome)
