"""A live view of one battle's esper world, for the actions and systems that work on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import get_args, get_type_hints

import esper
from esper import component_for_entity, try_component
from msgspec import Struct
from msgspec.structs import astuple

from game.battle.ecs.events import Event, Rolled
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Agenda, Ask, Fork, Request, Requests
from game.battle.ecs.store import Journal
from game.battle.state.components import GroundItems, Lineup, Order, Result, Seed
from game.battle.state.goals import Goals
from game.battle.state.snapshot import BattleState, FighterState
from game.model.gear import Armoury
from game.model.grid import Grid, Square
from game.model.position import Position
from game.model.ruleset import Ruleset
from game.model.sections import DiceRules
from game.rules.dice import Dice, ExactDice, RolledDice

_OPTIONAL_COMPONENTS: list[type[Struct]] = [
    get_args(hint)[0] for hint in get_type_hints(FighterState).values() if get_args(hint)
]


def _on_the_table(state: BattleState) -> tuple[Struct, ...]:
    lineup = Lineup(tuple(fighter.id for fighter in state.fighters))
    always = state.rules, state.armoury, state.grid, state.goals, state.ground, state.order
    return *always, state.seed, lineup, *filter(None, [state.result])


class World:
    """Holds no state of the battle: only its entities, the journal, and the events so far."""

    def __init__(self, state: BattleState) -> None:
        """Fill the current esper world, which must be empty."""
        self._journal = Journal()
        agenda = Agenda((state.pending,) if state.pending else ())
        self._table = esper.create_entity(*_on_the_table(state), agenda)
        self._fighters = {
            each.id: self._view(each.id, esper.create_entity(*filter(None, astuple(each))))
            for each in state.fighters
        }
        self.events: list[Event] = []
        self.watcher: Callable[[Event], None] | None = None
        self.rolled_dice: RolledDice | None = None
        """The real dice while a command is being played; otherwise every roll forks."""

    def _view(self, fighter_id: str, entity: int) -> Fighter:
        return Fighter(fighter_id, entity, self, self._journal)

    def state(self) -> BattleState:
        return BattleState(
            self.rules,
            self.armoury,
            self.grid,
            tuple([fighter.state() for fighter in self.fighters()]),
            self.goals,
            self.ground,
            self.order,
            self.seed,
            self.pending,
            self.result,
        )

    # The table

    def put(self, component: Struct) -> None:
        self._journal.put(self._table, component)

    def drop(self, kind: type[Struct]) -> None:
        self._journal.drop(self._table, kind)

    @property
    def rules(self) -> Ruleset:
        return component_for_entity(self._table, Ruleset)

    @property
    def armoury(self) -> Armoury:
        return component_for_entity(self._table, Armoury)

    @property
    def grid(self) -> Grid:
        return component_for_entity(self._table, Grid)

    @property
    def goals(self) -> Goals:
        return component_for_entity(self._table, Goals)

    @property
    def ground(self) -> GroundItems:
        return component_for_entity(self._table, GroundItems)

    @property
    def order(self) -> Order:
        return component_for_entity(self._table, Order)

    @property
    def seed(self) -> Seed:
        return component_for_entity(self._table, Seed)

    @property
    def result(self) -> Result | None:
        return try_component(self._table, Result)

    @property
    def lineup(self) -> tuple[str, ...]:
        return component_for_entity(self._table, Lineup).fighters

    # Fighters

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self._fighters[fighter_id]

    def fighters(self) -> list[Fighter]:
        """Everyone, out or not, in the scenario's order."""
        return [self._fighters[each] for each in self.lineup]

    def standing(self) -> list[Fighter]:
        return [fighter for each in self.lineup if not (fighter := self._fighters[each]).out]

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        team = fighter.team
        return [other for other in self.standing() if other.team != team]

    def taken(self) -> set[Square]:
        """The squares that have a fighter in them, at any height."""
        return {position.square for _, position in esper.get_component(Position)}

    def load(self, state: BattleState) -> None:
        """Replace every component but the agenda. Whoever the state lacks leaves the lineup."""
        for fighter in self.fighters():
            for kind in _OPTIONAL_COMPONENTS:
                fighter.drop(kind)
        for each in state.fighters:
            if each.id not in self._fighters:
                self._fighters[each.id] = self._view(each.id, esper.create_entity())
            for component in filter(None, astuple(each)):
                self._fighters[each.id].put(component)
        self.drop(Result)
        for component in _on_the_table(state):
            self.put(component)

    # The loop

    @property
    def agenda(self) -> tuple[Request, ...]:
        return component_for_entity(self._table, Agenda).requests

    @property
    def pending(self) -> Ask | None:
        agenda = self.agenda
        return agenda[0] if agenda and isinstance(agenda[0], Ask) else None

    def run(self, requests: Requests) -> None:
        """Make these the agenda, and process it until it is empty, asks or forks."""
        self.put(Agenda(tuple(requests)))
        while (agenda := self.agenda) and not isinstance(agenda[0], Ask | Fork):
            esper.process(self)
            assert self.agenda is not agenda, f"no system takes {agenda[0]}"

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
        return self._journal.mark()

    def rollback(self, mark: int) -> None:
        self._journal.rollback(mark)

    @contextmanager
    def speculate(self) -> Iterator[None]:
        """Whatever is put or emitted inside is taken back afterwards."""
        mark, describe = self._journal.mark(), len(self.events)
        try:
            yield
        finally:
            self._journal.rollback(mark)
            del self.events[describe:]
