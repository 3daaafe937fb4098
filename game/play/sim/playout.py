"""One battle of computer against computer, and the record that it leaves."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from hashlib import blake2b
from itertools import takewhile
from pathlib import Path
from time import process_time

from msgspec import Struct
from msgspec.structs import replace

from game.ai.bans import CLASH, NO_BANS, SPLIT, Bans
from game.ai.players import DEFAULT_PLAYER, Player, plan_in, rng_seed_for
from game.battle.actions.grapple import Grapple
from game.battle.actions.react import CLASHES, React
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.ecs.events import Cause, Contested, Event, Moved, Struck, TurnStarted
from game.battle.setup import Opening, Setup, before_join_battle
from game.battle.state.components import Result, Seed
from game.battle.state.snapshot import BattleState, FighterState
from game.model.sections import BattleRules
from game.model.techniques import Repertoire
from game.play.match.match import MatchInfo, Seat
from game.play.sim.casualties import Casualty, CasualtyList


class Matchup(Struct, frozen=True, kw_only=True):
    """The start and the players of a batch's battles: a new battle, or a position to play on.

    `players` and `bans` are by side. With `saves`, each battle is saved in that folder.
    """

    start: Setup | BattleState
    players: Mapping[str, str | Player] = {}
    bans: Mapping[str, Bans] = {}
    seed: int = 0
    saves: Path | None = None
    info: MatchInfo = MatchInfo("")
    timed: bool = False
    join_battle: bool = False
    """Whether it is rolled anew in a position."""

    @property
    def teams(self) -> dict[str, str]:
        """Each side's team."""
        start = self.start
        fighters = (
            start.entrants if isinstance(start, Setup) else [f.identity for f in start.fighters]
        )
        return {each.side: each.team for each in fighters}

    @property
    def seats(self) -> dict[str, Seat]:
        return {side: Seat(str(self.player(side))) for side in self.teams}

    def position(self) -> BattleState:
        """The start as a state, to name its fighters by."""
        if isinstance(self.start, Setup):
            return self.start.initial_state(0)
        return before_join_battle(self.start) if self.join_battle else self.start

    def player(self, side: str) -> str | Player:
        return self.players.get(side, DEFAULT_PLAYER)

    def seed_of(self, number: int) -> int:
        return derived_seed(self.seed, number)


def derived_seed(batch: int, number: int) -> int:
    """Unrelated to the seeds of other batches, and short enough to type."""
    digest = blake2b(f"{batch}/{number}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % 10**9


class BattleRecord(Struct, frozen=True, kw_only=True):
    """`winner` is a team, or None for a draw. The tables are by side."""

    number: int
    seed: int
    winner: str | None
    reason: str
    rounds: int
    timed_out: bool
    """Whether it reached the last round."""
    standing: dict[str, int]
    actions: dict[str, dict[str, int]]
    wounds: dict[str, int]
    """By fighter, of those who were on the board at the start or still to come."""
    casualties: tuple[Casualty, ...]
    harms: tuple[Cause, ...] = ()
    """What wounded anybody, or put them out."""
    withering_rolls: int
    withering_hits: int
    thinking: dict[str, float]
    """Seconds of processor time, like `slowest_turn`, if the matchup is `timed`."""
    slowest_turn: float


def simulate(matchup: Matchup, number: int) -> BattleRecord:
    """Play the battle of this number, counting from 1."""
    start, commands, record = play_battle(matchup, number)
    if matchup.saves:
        _save(matchup, matchup.saves / f"battle-{number:04}.json", start, commands)
    return record


def commands_of(matchup: Matchup, number: int) -> tuple[BattleState, list[Command]]:
    """One battle of a batch played again, so that it can be watched."""
    return play_battle(matchup, number)[:2]


def play_battle(matchup: Matchup, number: int) -> tuple[BattleState, list[Command], BattleRecord]:
    """Its start, its commands and its record."""
    seed = matchup.seed_of(number)
    start, commands = _starting_position(matchup, seed)
    start = _without_banned_passives(start, matchup.bans)
    battle, builder = Battle(start), _RecordBuilder(start)
    for command in commands:
        builder.casualties.note(battle.play(command))
    with battle.opened() as world:
        while (active := world.order.active) and not world.result:
            side = world.decider.identity.side
            with builder.timing(side) if matchup.timed else nullcontext():
                banned = matchup.bans.get(side, NO_BANS)
                planned = plan_in(world, matchup.player(side), rng_seed_for(world), banned)
            # A fire or a goal on the way may cut a plan short.
            for command in takewhile(lambda _: world.order.active == active, planned):
                builder.count(side, command, battle.play(command))
                commands.append(command)
    return start, commands, builder.record(number, seed, battle.state())


def _starting_position(matchup: Matchup, seed: int) -> tuple[BattleState, list[Command]]:
    """A sandbox becomes a battle that can be won."""
    state = matchup.position()
    state = replace(state, seed=Seed(seed), goals=replace(state.goals, sandbox=False))
    if isinstance(matchup.start, Setup):
        return state, [matchup.start.opening()]
    return state, [] if state.order.round else [Opening.of(state)]


def _without_banned_passives(state: BattleState, bans: Mapping[str, Bans]) -> BattleState:
    """Nobody chooses to use a passive, so a side that is kept from one does not have it."""
    known = state.repertoire.techniques
    passives = {key for key, each in known.items() if each.is_passive}
    return without_techniques(state, {side: ids & passives for side, ids in bans.items()})


def without_techniques(state: BattleState, by_side: Mapping[str, Bans]) -> BattleState:
    """The same position, but that these sides lack these techniques."""
    known, taken = state.repertoire.techniques, sorted(NO_BANS.union(*by_side.values()))
    if not taken:
        return state

    def stripped(fighter: FighterState) -> FighterState:
        lost, traits = by_side.get(fighter.identity.side, NO_BANS), fighter.traits
        shared = [key for key in taken if known[key].everyone]
        own = tuple(key for key in dict.fromkeys((*traits.techniques, *shared)) if key not in lost)
        signature = tuple(key for key in traits.signature if key not in lost)
        return replace(fighter, traits=replace(traits, techniques=own, signature=signature))

    unshared = Repertoire({key: replace(known[key], everyone=False) for key in taken})
    later = (replace(e, fighter=stripped(e.fighter)) for e in state.schedule.reinforcements)
    return replace(
        state,
        fighters=tuple(map(stripped, state.fighters)),
        schedule=replace(state.schedule, reinforcements=tuple(later)),
        repertoire=state.repertoire | unshared,
    )


def _save(matchup: Matchup, path: Path, start: BattleState, commands: list[Command]) -> None:
    from game.play.match.saving import write_battle  # lazy, for start-up

    write_battle(path, start, commands, matchup.seats, matchup.info)


class _RecordBuilder:
    def __init__(self, start: BattleState) -> None:
        self._actions = {side: Counter[str]() for side in start.sides}
        self._dashes = Counter({each.id: each.stride.dashes for each in start.fighters})
        self._sides = {each.id: each.identity.side for each in start.everyone}
        self.casualties = CasualtyList(start)
        self._rolls = self._hits = 0
        self._thinking = dict.fromkeys(start.sides, 0.0)
        self._this_turn = self._slowest_turn = 0.0

    @contextmanager
    def timing(self, side: str) -> Iterator[None]:
        started_at = process_time()
        yield
        seconds = process_time() - started_at
        self._thinking[side] += seconds
        self._this_turn += seconds
        self._slowest_turn = max(self._slowest_turn, self._this_turn)

    def count(self, side: str, command: Command, events: tuple[Event, ...]) -> None:
        actions = self._actions[side]
        self.casualties.note(events)
        if not isinstance(command, React):
            actions[command.action_id] += 1
        elif command.answer != "none":
            actions[CLASH if command.answer in CLASHES else command.answer] += 1
        for event in events:
            if isinstance(event, Moved) and event.is_dash:
                self._dashes[event.fighter] += 1
                if self._dashes[event.fighter] == 2:
                    actions[SPLIT] += 1
            elif isinstance(event, Contested) and event.contest.pool.name == "control":
                self._actions[self._sides[event.contest.pool.by]][Grapple.do] += 1
            elif isinstance(event, TurnStarted):
                self._dashes[event.fighter], self._this_turn = 0, 0.0
            elif isinstance(event, Struck):
                blow = event.exchange.blow
                # A clash is not rolled against Defence, and a grappler's blows cannot miss.
                if blow.harm == "withering" and not event.exchange.counter and blow.bar.needed:
                    self._rolls += 1
                    self._hits += event.outcome.winner == blow.by

    def record(self, number: int, seed: int, end: BattleState) -> BattleRecord:
        result = end.result or Result(None, "defeat")
        standing = Counter(each.identity.side for each in end.fighters if each.position)
        return BattleRecord(
            number=number,
            seed=seed,
            winner=result.winner,
            reason=result.reason,
            rounds=end.order.round,
            timed_out=end.order.round >= end.rules[BattleRules].rounds,
            standing={side: standing[side] for side in end.sides},
            actions={side: dict(counts) for side, counts in self._actions.items()},
            wounds=self.casualties.wounds,
            casualties=tuple(self.casualties.casualties),
            harms=tuple(sorted(self.casualties.harms)),
            withering_rolls=self._rolls,
            withering_hits=self._hits,
            thinking=self._thinking,
            slowest_turn=self._slowest_turn,
        )
