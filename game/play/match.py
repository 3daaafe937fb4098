"""A battle with its players and its history."""

import secrets
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from game.battle.battle import Battle, Beat
from game.battle.commands import Command
from game.battle.events import Rolled
from game.battle.state import BattleState
from game.files.scenario import Scenario

HUMAN = "human"


class Seat(Struct, frozen=True):
    """Who plays a side: `human`, with a name if one was given, or a computer player."""

    player: str = HUMAN
    name: str = ""

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


class Venue(Struct, frozen=True):
    """What a battle is called and how its board looks. None of it affects the rules."""

    title: str
    scenario: str | None = None
    map_path: Path | None = None
    setting: str | None = None


class Ply(Struct, frozen=True):
    """One command as it was played, and the side that decided it."""

    before: BattleState
    command: Command
    beats: tuple[Beat, ...]
    side: str | None


def new_seed() -> int:
    return secrets.randbelow(10**9)


class Match:
    """`listeners` are called after every change; the autosave is one."""

    def __init__(self, state: BattleState, seats: Mapping[str, Seat], venue: Venue) -> None:
        self.battle = Battle(state)
        self.state = state
        self.seats = dict(seats)
        self.venue = venue
        self.history: list[Ply] = []
        self.listeners: list[Callable[[Match], None]] = []

    @classmethod
    def of(cls, scenario: Scenario, seats: Mapping[str, Seat], seed: int | None = None) -> "Match":
        """A new battle, with Join Battle as its first ply. It draws a seed unless given one."""
        given = scenario.seed if seed is None else seed
        state = scenario.setup.mustered(new_seed() if given is None else given)
        venue = Venue(scenario.name, scenario.id, scenario.map_path, scenario.setting)
        match = cls(state, seats, venue)
        match.play(scenario.setup.opening())
        return match

    @property
    def deciding_side(self) -> str | None:
        decider = self.state.decider
        return decider.identity.side if decider else None

    def play(self, command: Command) -> tuple[Beat, ...]:
        """Raises `Refused`, with nothing changed, if the command is not legal."""
        beats = self.battle.play_in_beats(command)
        self.history.append(Ply(self.state, command, beats, self.deciding_side))
        self._changed()
        return beats

    @property
    def can_undo(self) -> bool:
        """Moves can be undone until dice are rolled, and never across a change of decider."""
        if not self.history or self.state.result or self.state.pending:
            return False
        last = self.history[-1]
        return (
            last.before.pending is None
            and last.before.order.active == self.state.order.active
            and last.before.seed == self.state.seed
            and not any(isinstance(beat.event, Rolled) for beat in last.beats)
        )

    def undo(self) -> None:
        self.battle = Battle(self.history.pop().before)
        self._changed()

    def _changed(self) -> None:
        self.state = self.battle.state()
        for listener in self.listeners:
            listener(self)
