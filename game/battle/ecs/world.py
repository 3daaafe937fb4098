"""A live view of one battle's entities, for the actions and systems that work on it."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

import esper
from msgspec import Struct
from msgspec.structs import astuple

from game.battle.ecs.events import Event, Rolled
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.passives import TechniqueIndex
from game.battle.ecs.requests import Fork
from game.battle.ecs.store import EntityStore
from game.battle.ecs.view import View, derived
from game.battle.state.agenda import Agenda, Ask, Request, Requests
from game.battle.state.components import GroundItems, Lineup, Order, Result, Seed, Stride, Turn
from game.battle.state.goals import Goals
from game.battle.state.snapshot import TABLE_COMPONENTS, BattleState, FighterState, Schedule
from game.battle.state.statuses import STATUS_KINDS, StatusKind, status_kind
from game.model.gear import Armoury
from game.model.grid import Grid, Square
from game.model.position import Position
from game.model.ruleset import Ruleset
from game.model.sections import DiceRules
from game.model.techniques import Repertoire
from game.rules.dice import Dice, ExactDice, RolledDice

SystemTable = Mapping[type[Request], esper.Processor]
"""Which system serves each kind of request."""


def _table_components(state: BattleState) -> Iterator[Struct]:
    yield Lineup(tuple(fighter.id for fighter in state.fighters))
    yield from filter(None, (getattr(state, name) for name in TABLE_COMPONENTS))


class World(View):
    """Holds no state of the battle: only its entities, and the events so far."""

    __slots__ = (
        "_fighters",
        "_indexed",
        "_speculation",
        "_store",
        "_systems",
        "_table",
        "events",
        "queue",
        "rolled_dice",
        "watcher",
    )

    def __init__(self, state: BattleState, store: EntityStore, systems: SystemTable) -> None:
        """Fill a store, which must be open and empty."""
        self._store, self._systems = store, systems
        agenda = Agenda((state.pending,) if state.pending else ())
        self._table = store.create([*_table_components(state), agenda])
        store.attach(self._table, self)
        self._fighters = {
            each.id: Fighter(each.id, store.create(filter(None, astuple(each))), self, store)
            for each in state.fighters
        }
        self._speculation = _Speculation(self)
        self._indexed: tuple[Lineup, TechniqueIndex] | None = None
        self.queue: deque[Request] = deque()
        """The agenda while `run` is serving it, which spares the undo log a write per request."""
        self.events: list[Event] = []
        self.watcher: Callable[[Event], None] | None = None
        self.rolled_dice: RolledDice | None = None
        """The real dice while a command is being played; otherwise every roll forks."""

    def state(self) -> BattleState:
        find, table = self._store.find, self._table
        on_table: dict[str, Any] = {
            name: find(table, kind) for name, kind in TABLE_COMPONENTS.items()
        }
        fighters = tuple([fighter.state() for fighter in self._lined_up])
        return BattleState(fighters=fighters, pending=self.pending, **on_table)

    # The table

    def put(self, component: Struct) -> None:
        self._store.put(self._table, component)

    def drop(self, kind: type[Struct]) -> None:
        self._store.drop(self._table, kind)

    @derived(Ruleset)
    def rules(self) -> Ruleset:
        return self._store.get(self._table, Ruleset)

    @derived(Armoury)
    def armoury(self) -> Armoury:
        return self._store.get(self._table, Armoury)

    @derived(Repertoire)
    def repertoire(self) -> Repertoire:
        return self._store.get(self._table, Repertoire)

    @derived(Lineup)
    def technique_index(self) -> TechniqueIndex:
        """Every edit puts a new `Lineup`, and undoing it brings back the old one."""
        lineup = self._store.get(self._table, Lineup)
        if self._indexed is None or self._indexed[0] is not lineup:
            self._indexed = lineup, TechniqueIndex(self)
        return self._indexed[1]

    def status_kind(self, name: str) -> StatusKind:
        return STATUS_KINDS.get(name) or status_kind(name, self.repertoire)

    @derived(Grid)
    def grid(self) -> Grid:
        return self._store.get(self._table, Grid)

    @derived(Goals)
    def goals(self) -> Goals:
        return self._store.get(self._table, Goals)

    @derived(Schedule)
    def schedule(self) -> Schedule:
        return self._store.get(self._table, Schedule)

    @derived(GroundItems)
    def ground(self) -> GroundItems:
        return self._store.get(self._table, GroundItems)

    @derived(Order)
    def order(self) -> Order:
        return self._store.get(self._table, Order)

    @derived(Seed)
    def seed(self) -> Seed:
        return self._store.get(self._table, Seed)

    @derived(Result)
    def result(self) -> Result | None:
        return self._store.find(self._table, Result)

    @derived(Lineup)
    def lineup(self) -> tuple[str, ...]:
        return self._store.get(self._table, Lineup).fighters

    # Fighters

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self._fighters[fighter_id]

    def fighters(self) -> list[Fighter]:
        """Everyone, out or not, in the scenario's order."""
        return list(self._lined_up)

    @derived(Lineup)
    def _lined_up(self) -> tuple[Fighter, ...]:
        return tuple([self._fighters[each] for each in self.lineup])

    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self._lined_up if not fighter.out]

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        team = fighter.team
        return [other for other in self._lined_up if not other.out and other.team != team]

    def taken(self) -> set[Square]:
        """The squares that have a fighter in them, at any height."""
        return {position.square for _, position in self._store.every(Position)}

    def load(self, state: BattleState) -> None:
        """Replace every component but the agenda. Whoever the state lacks leaves the lineup."""
        for fighter in self.fighters():
            fighter.drop(Position)
        for each in state.fighters:
            self._load_fighter(each)
        for kind in TABLE_COMPONENTS.values():
            self.drop(kind)
        for component in _table_components(state):
            self.put(component)

    def enlist(self, fighter: FighterState) -> None:
        self._load_fighter(fighter)
        self.put(Lineup((*self.lineup, fighter.id)))

    def _load_fighter(self, state: FighterState) -> None:
        if state.id not in self._fighters:
            self._fighters[state.id] = Fighter(state.id, self._store.create(), self, self._store)
        self._fighters[state.id].load(state)

    # The loop

    @derived(Agenda)
    def agenda(self) -> tuple[Request, ...]:
        return self._store.get(self._table, Agenda).requests

    @derived(Agenda)
    def pending(self) -> Ask | None:
        agenda = self.agenda
        return agenda[0] if agenda and isinstance(agenda[0], Ask) else None

    @property
    def decider(self) -> Fighter:
        """The fighter whose player decides now. There must be one."""
        deciding = self.pending.target if self.pending else self.order.active
        assert deciding
        return self[deciding]

    def run(self, requests: Requests) -> None:
        """Serve these until none is left, or one asks or forks. The rest become the agenda."""
        self.queue = queue = deque(requests)
        if self.agenda:
            self.put(Agenda())
        while queue and (kind := type(queue[0])) not in (Ask, Fork):
            self._systems[kind].process(self)
        if queue:
            self.put(Agenda(tuple(queue)))

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if self.watcher:
            self.watcher(event)

    @property
    def dice(self) -> Dice:
        return self.rolled_dice or ExactDice(self.rules[DiceRules])

    def report_rolls(self) -> None:
        for roll in self.rolled_dice.take_rolls() if self.rolled_dice else ():
            self.emit(Rolled(roll))

    # Undo and look-ahead

    def mark(self) -> int:
        return self._store.mark()

    def rollback(self, mark: int) -> None:
        self._store.rollback(mark)

    def speculate(self) -> AbstractContextManager[None]:
        """Whatever is played, supposed or emitted inside is taken back afterwards."""
        return self._speculation

    # Outside the battle nobody writes components. These are for use within `speculate`.

    def suppose_at(
        self, fighter: Fighter, position: Position | None, stride: Stride | None = None
    ) -> None:
        """With None it is off the board. `stride` is the movement that it has then spent."""
        assert self._speculation.marks
        if position:
            fighter.put(position)
        else:
            fighter.drop(Position)
        if stride:
            fighter.put(stride)

    def suppose_turn(self, fighter: Fighter) -> None:
        """It has a whole turn before it, in a tick of its own."""
        assert self._speculation.marks
        self.put(Order(self.order.round, (fighter.id,), fighter.id))
        fighter.put(Turn("started"))
        fighter.put(Stride())

    def suppose_with(self, fighter: Fighter, *components: Struct) -> None:
        """It has these statuses, wounds or gear instead of its own."""
        assert self._speculation.marks
        for component in components:
            fighter.put(component)

    def suppose_doors_open(self, doors: tuple[int, ...]) -> None:
        assert self._speculation.marks
        self.put(self.grid.with_doors(doors, True))

    def suppose_dice_unknown(self) -> None:
        assert self._speculation.marks
        self.put(Seed())


class _Speculation:
    """A class rather than a generator, as the search enters one for every position it tries."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.marks: list[tuple[int, int]] = []

    def __enter__(self) -> None:
        self.marks.append((self._world.mark(), len(self._world.events)))

    def __exit__(self, *_: object) -> None:
        mark, events = self.marks.pop()
        self._world.rollback(mark)
        del self._world.events[events:]
