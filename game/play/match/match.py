"""A battle with its players and its history."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from game.battle.battle import Battle, Beat
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.ecs.events import Rolled, TurnResumed, TurnStarted
from game.battle.setup import Opening, before_join_battle
from game.battle.state.components import Seed
from game.battle.state.snapshot import BattleState, FighterState
from game.files.maps import Alignment
from game.files.scenario.scenario import Scenario
from game.play.match.scene import Scene, played_on

HUMAN: Final = "human"
CUSTOM = "custom"
"""The id of every skirmish that is not listed in the menu."""
COMPANY = "company"
"""The id of a company's battle, whose dice to come nobody may see."""


class Seat(Struct, frozen=True):
    """Who plays a side: `human`, with a name if one was given, or a computer player.

    `wins` and `draws` are of the earlier battles in a run of rematches. With `typed_dice`, a game
    master is asked for the side's rolls.
    """

    player: str = HUMAN
    name: str = ""
    wins: int = 0
    draws: int = 0
    typed_dice: bool = False

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


_EMPTY_SEAT = Seat("plain")


class MatchInfo(Struct, frozen=True):
    """What a battle is called and how its board looks. None of it affects the rules."""

    title: str
    scenario: str | None = None
    map_path: Path | None = None
    setting: str | None = None
    alignment: Alignment | None = None
    best_of: int = 0
    """The most battles of the series that it belongs to, if it does."""

    @property
    def keeps_its_dice(self) -> bool:
        return self.scenario == COMPANY

    @classmethod
    def of(cls, scenario: Scenario) -> "MatchInfo":
        alignment = scenario.map.alignment if scenario.map else None
        return cls(scenario.name, scenario.id, scenario.map_path, scenario.setting, alignment)


class Ply(Struct, frozen=True):
    """One command as it was played, and the side that decided it.

    It is `joined` to the one before if a single choice made both.
    """

    before: BattleState
    command: Command
    beats: tuple[Beat, ...]
    side: str | None
    joined: bool = False

    @property
    def rolled(self) -> bool:
        return any(isinstance(beat.event, Rolled) for beat in self.beats)


class Gap(Command, frozen=True, kw_only=True):
    """Stands in a history for saved steps that today's rules would play differently."""

    steps: tuple[Any, ...] = ()


def new_seed() -> int:
    return secrets.randbelow(10**9)


def to_try_out(state: BattleState, info: MatchInfo) -> BattleState:
    """A position to be played on elsewhere, which must tell nothing of a company's dice."""
    return replace(state, seed=Seed(new_seed())) if info.keeps_its_dice else state


class Match:
    """`listeners` are called after every change; the autosave is one, and writes to `file`.

    `seats` are by side. `fighter_seats` are for those whom another plays than their side's player.
    One that was `taken_over` midway, from a replay or by other players, earns no star.
    """

    def __init__(self, state: BattleState, seats: Mapping[str, Seat], info: MatchInfo) -> None:
        self.battle = Battle(state)
        self.state = state
        self.seats = dict(seats)
        self.fighter_seats: dict[str, Seat] = {}
        self.game_master = False
        self.info = info
        self.history: list[Ply] = []
        self.listeners: list[Callable[[Match], None]] = []
        self.file: Path | None = None
        self.seed_given = False
        self.yield_answered = False
        self.taken_over = False
        self._seat_new_sides()

    @classmethod
    def of(cls, scenario: Scenario, seats: Mapping[str, Seat], seed: int | None = None) -> "Match":
        """A new battle. It draws a seed unless given one.

        Its first ply is Join Battle, unless it goes on from where the scenario's steps leave it.
        """
        scenario = played_on(scenario)
        given = scenario.seed if seed is None else seed
        dice = Seed(new_seed() if given is None else given)
        info = MatchInfo.of(scenario)
        if isinstance(scenario, Scene):
            state = scenario.position
            state = before_join_battle(state) if scenario.join_battle else state
            if seed is not None or scenario.seed is None:
                state = replace(state, seed=dice)
            # A side that has nobody left is offered no seat, but the battle still knows it.
            match = cls(state, {side: seats.get(side, _EMPTY_SEAT) for side in state.sides}, info)
            if not state.order.round:
                match.play(Opening.of(state))
        else:
            match = cls(scenario.setup.initial_state(dice.value), seats, info)
            match.play(scenario.setup.opening())
        match.seed_given = given is not None
        return match

    @property
    def deciding_side(self) -> str | None:
        decider = self.state.decider
        return decider.identity.side if decider else None

    def seat_of(self, fighter: FighterState) -> Seat:
        return self.fighter_seats.get(fighter.id) or self.seats.get(fighter.identity.side, Seat())

    @property
    def human_fighters(self) -> list[FighterState]:
        """Those that a person plays."""
        return [each for each in self.state.fighters if self.seat_of(each).is_human]

    def is_human_to_decide(self, state: BattleState) -> bool:
        return state.decider is not None and self.seat_of(state.decider).is_human

    @property
    def typed_for(self) -> list[str]:
        """The fighters whose dice the game master types in.

        One that is lent to the computer rolls its own, unless every side's are typed.
        """
        if not self.game_master:
            return []
        sides = [side for side in self.state.sides if self.seats[side].typed_dice]
        everyone = len(sides) == len(self.state.sides)
        return [
            each.id
            for each in self.state.fighters
            if each.identity.side in sides
            and (everyone or self.fighter_seats.get(each.id, Seat()).is_human)
        ]

    def reseat(
        self, seats: Mapping[str, Seat], fighter_seats: Mapping[str, Seat], game_master: bool
    ) -> None:
        self.seats, self.fighter_seats = self.seats | dict(seats), dict(fighter_seats)
        self.game_master = game_master
        self._changed()

    def note_yield_answered(self) -> None:
        """The computer offers to yield once in a battle, whatever is undone."""
        self.yield_answered = True
        self._changed()

    @property
    def has_gaps(self) -> bool:
        return any(isinstance(ply.command, Gap) for ply in self.history)

    def state_at(self, plies: int) -> BattleState:
        """The battle as it stood once so many plies had been played."""
        return self.history[plies].before if plies < len(self.history) else self.state

    def play(self, command: Command, *, joined: bool = False) -> tuple[Beat, ...]:
        """Raises `Refused`, with nothing changed, if the command is not legal."""
        beats = self.battle.play_in_beats(command)
        self.history.append(Ply(self.state, command, beats, self.deciding_side, joined))
        self._changed()
        return beats

    def play_together(self, commands: Iterable[Command], joined: bool = False) -> tuple[Beat, ...]:
        """Commands that one choice made, such as the dashes along a path, and that one undo ends.

        It stops short if one ends the turn or rules out the next, as a fire on the way can.
        """
        beats: list[Beat] = []
        for index, command in enumerate(commands):
            if index and (
                _ends_decision(self.history[-1], self.state) or self.battle.check(command)
            ):
                break
            beats += self.play(command, joined=joined or index > 0)
        return tuple(beats)

    def skip_to(self, state: BattleState, gap: Gap) -> None:
        self.history.append(Ply(self.state, gap, (), None))
        self.battle = Battle(state)
        self._changed()

    @property
    def can_undo(self) -> bool:
        """A person's moves can be undone until dice are rolled, and only within their turn."""
        return bool(self.history) and self._is_undoable(len(self.history) - 1)

    def undo(self) -> None:
        """Take back the last choice, or as much of it as came after its last dice."""
        kept = len(self.history) - 1
        while kept and self.history[kept].joined and self._is_undoable(kept - 1):
            kept -= 1
        self.rewind(kept)

    def rewind(self, plies: int) -> None:
        """Keep only the first plies, whatever has been rolled since."""
        self.battle = Battle(self.state_at(plies))
        del self.history[plies:]
        self._changed()

    def restarted(self) -> "Match":
        """The same battle from its start, with new dice unless its seed was given."""
        match = self._new_from_start(self.seats, self.state_at(0).seed if self.seed_given else None)
        match.seed_given = self.seed_given
        return match

    def rematch(self, swap: bool = False) -> "Match":
        """The same battle with new dice, and this one counted. `swap` rotates the seats."""
        seats = list(self.scored_seats().values())
        return self._new_from_start(
            dict(zip(self.seats, seats[swap:] + seats[:swap], strict=True)), None
        )

    @property
    def series_winner(self) -> str | None:
        """The side that has won most of a series' battles, with this one counted."""
        needed, seats = self.info.best_of // 2 + 1, self.scored_seats()
        return next(
            (side for side in seats if self.info.best_of and seats[side].wins >= needed), None
        )

    def scored_seats(self) -> dict[str, Seat]:
        """The seats with this battle's result added to their score, if it has one."""
        result = self.state.result
        if result is None:
            return dict(self.seats)
        winners = {f.identity.side for f in self.state.fighters if f.identity.team == result.winner}
        return {
            side: replace(
                seat, wins=seat.wins + (side in winners), draws=seat.draws + (not winners)
            )
            for side, seat in self.seats.items()
        }

    def branched(self, plies: int, seats: Mapping[str, Seat]) -> "Match":
        """A new battle that shares this one's first plies, and the dice that were to come.

        From a company's battle it takes only the position.
        """
        match = self._with_same_players(to_try_out(self.state_at(plies), self.info), seats)
        match.taken_over = True
        match.history = [] if self.info.keeps_its_dice else self.history[:plies]
        return match

    def _is_undoable(self, index: int) -> bool:
        ply, after = self.history[index], self.state_at(index + 1)
        return (
            isinstance(ply.command, Action)
            and self.is_human_to_decide(ply.before)
            and (ply.command.by is None or ply.before[ply.command.by].identity.side == ply.side)
            and not _ends_decision(ply, after)
            and ply.before.seed == after.seed
            and not ply.rolled
        )

    def _new_from_start(self, seats: Mapping[str, Seat], seed: Seed | None) -> "Match":
        first = self.history[0].command if self.history else None
        start = self.state_at(0)
        if not start.order.round and (not isinstance(first, Opening) or first.table):
            first = Opening.of(start)
        match = self._with_same_players(replace(start, seed=seed or Seed(new_seed())), seats)
        if isinstance(first, Opening):
            match.play(first)
        return match

    def _with_same_players(self, state: BattleState, seats: Mapping[str, Seat]) -> "Match":
        info = replace(self.info, scenario=CUSTOM) if self.info.keeps_its_dice else self.info
        match = Match(state, seats, replace(info, best_of=0) if self.state.result else info)
        match.fighter_seats, match.game_master = dict(self.fighter_seats), self.game_master
        return match

    def _seat_new_sides(self) -> None:
        """A person plays a side that an edit has brought in."""
        for side in self.state.sides:
            self.seats.setdefault(side, Seat())

    def _changed(self) -> None:
        self.state = self.battle.state()
        self._seat_new_sides()
        for listener in self.listeners:
            listener(self)


def _ends_decision(ply: Ply, after: BattleState) -> bool:
    """Whether a ply passed the decision on, even if the same fighter is the next to go."""
    return bool(
        after.result
        or after.pending
        or ply.before.pending
        or ply.before.order.active != after.order.active
        or any(isinstance(beat.event, TurnStarted | TurnResumed) for beat in ply.beats)
    )
