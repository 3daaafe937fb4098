"""A battle: commands go in, events come out."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from game.battle.actions import actions_of
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command, Refused
from game.battle.ecs.events import Event
from game.battle.ecs.store import EntityStore
from game.battle.ecs.world import World
from game.battle.execution import refusal_of, submit
from game.battle.lookahead import legal
from game.battle.lookahead.forecast import Forecast, forecast
from game.battle.lookahead.legal import approach
from game.battle.queries import turn_order
from game.battle.queries.paths import MovePath, reachable_paths
from game.battle.queries.sheet import Sheet, sheet_of
from game.battle.setup import Setup
from game.battle.state.components import Result, Seed
from game.battle.state.snapshot import BattleState
from game.battle.systems import SYSTEM_FOR
from game.model.grid import Square
from game.model.message import Message
from game.model.sections import DiceRules
from game.rules.dice import RolledDice


class Beat(Struct, frozen=True):
    """An event, and the battle as it stood just after: one frame for a view to play back."""

    event: Event
    state: BattleState


class Battle:
    """Owns one entity store, which each method opens."""

    def __init__(self, state: BattleState) -> None:
        self._store = EntityStore()
        with self._store:
            self._world = World(state, self._store, SYSTEM_FOR)
        weakref.finalize(self, self._store.delete).atexit = False

    @classmethod
    def begin(cls, setup: Setup, seed: int) -> "Battle":
        """A new battle, with Join Battle rolled and the first turn started."""
        battle = cls(setup.initial_state(seed))
        battle.play(setup.opening())
        return battle

    @contextmanager
    def opened(self) -> Iterator[World]:
        """The live world, to read and to speculate in. Real changes go through `play`."""
        with self._store:
            yield self._world

    def state(self) -> BattleState:
        with self.opened() as world:
            return world.state()

    @property
    def result(self) -> Result | None:
        with self.opened() as world:
            return world.result

    def check(self, command: Command) -> Message | None:
        """The refusal that `play` would raise."""
        with self.opened() as world:
            return refusal_of(world, command)

    def play(self, command: Command) -> tuple[Event, ...]:
        """Carry out a command. If it is refused, or anything goes wrong, nothing changes."""
        with self._store:
            return _play(self._world, command, None)

    def play_in_beats(self, command: Command) -> tuple[Beat, ...]:
        """As `play`, with the state after each event."""
        beats: list[Beat] = []
        with self.opened() as world:
            _play(world, command, lambda event: beats.append(Beat(event, world.state())))
        return tuple(beats)

    def mark(self) -> int:
        """A point to come back to with `rollback`."""
        return self._world.mark()

    def rollback(self, mark: int) -> None:
        with self.opened() as world:
            world.rollback(mark)

    def actions(self, fighter: str) -> tuple[ActionSpec, ...]:
        """All that a fighter has, whether or not it can take them now."""
        with self.opened() as world:
            return actions_of(world, world[fighter])

    def legal(self, action: ActionSpec | None = None) -> list[Command]:
        """What the decider may play: everything, or the forms of one action."""
        with self.opened() as world:
            return list(legal.legal_forms(world, action) if action else legal.legal_commands(world))

    def why_not(self, action: ActionSpec) -> Message | None:
        with self.opened() as world:
            return legal.why_not(world, action)

    def forecast(self, *commands: Command) -> Forecast:
        """The exact odds of the last command, after those before it. The first must be legal."""
        with self.opened() as world:
            if refusal := refusal_of(world, commands[0]):
                raise Refused(refusal)
            return forecast(world, commands)

    def sheet(self, fighter: str) -> Sheet:
        with self.opened() as world:
            return sheet_of(world, world[fighter])

    def track(self) -> list[turn_order.Tick]:
        with self.opened() as world:
            return turn_order.track(world)

    def reachable_paths(self, fighter: str) -> dict[Square, MovePath]:
        with self.opened() as world:
            return reachable_paths(world, world[fighter])

    def approach(self, action: Action, among: dict[Square, MovePath]) -> MovePath | None:
        """The best of the actor's paths after which an action would be legal."""
        with self.opened() as world:
            return approach(world, action, among.values())


def _play(
    world: World, command: Command, watcher: Callable[[Event], None] | None
) -> tuple[Event, ...]:
    if refusal := refusal_of(world, command):
        raise Refused(refusal)
    mark, seed = world.mark(), world.seed
    forced, at_table = command.forced(world), command.rolled_at_table(world)
    dice = RolledDice(world.rules[DiceRules], seed.value, seed.thrown, forced, at_table)
    world.rolled_dice, world.watcher = dice, watcher
    try:
        submit(world, command)
        if dice.thrown != seed.thrown:
            world.put(Seed(seed.value, dice.thrown))
        return tuple(world.events)
    except BaseException:
        world.rollback(mark)
        raise
    finally:
        world.rolled_dice = world.watcher = None
        world.events.clear()
