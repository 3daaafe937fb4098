"""Things that a fighter might do next, and their values from the battle's own forecasts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from game.battle.actions.end import End
from game.battle.commands.command import Command
from game.battle.ecs.events import WentOut
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.execution import submit
from game.battle.lookahead.outcomes import ChanceOutcome, chance_outcomes

ACTION_COST = 0.15
"""What any action but an attack must gain to be worth taking."""
_FAINT = 0.02
"""An outcome less likely than this is valued as the one before it, unless somebody goes out."""


class Candidate(Struct, frozen=True):
    """Only the last of its commands may roll dice."""

    commands: tuple[Command, ...]
    value: float

    def after(self, commands: Sequence[Command], cost: float = 0.0) -> "Candidate":
        return Candidate((*commands, *self.commands), self.value - cost)


def best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.value)


@contextmanager
def having_played(world: World, commands: Sequence[Command]) -> Iterator[None]:
    """The world after some legal commands that roll no dice, or as many as the turn lasts for."""
    active = world.order.active
    with world.speculate():
        for command in commands:
            if world.order.active == active:
                submit(world, command)
        yield


def end_turns_until(world: World, is_awaited: Callable[[Fighter], bool]) -> bool:
    """Those who come first stay where they are. False if the awaited fighter's turn never comes."""
    for _ in world.lineup:
        if world.agenda or not world.order.active:
            break
        if is_awaited(world[world.order.active]):
            return True
        if End().refusal(world):
            break
        submit(world, End())
    return False


def expected(world: World, command: Command, value: Callable[[ChanceOutcome], float]) -> float:
    """The mean value of the states that a legal command may lead to."""
    total, last = 0.0, None
    for outcome in chance_outcomes(world, (command,)):
        if last is None or outcome.chance >= _FAINT or WentOut in map(type, world.events):
            last = value(outcome)
        total += outcome.chance * last
    return total
