"""A review as it fills in: its jobs, and the accounts that their results add up to."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from game.ai.evaluation.chances.model import Chances
from game.ai.evaluation.chances.win_chance import win_chances
from game.battle.commands.command import Command
from game.battle.setup import Opening
from game.battle.state.snapshot import BattleState
from game.play.analysis.chances import turn_starts
from game.play.analysis.review.dice_luck import luck_of, luck_of_opening
from game.play.analysis.review.judgements import Judgement, judge
from game.play.analysis.review.turns import PlayedTurn, turns_of
from game.play.jobs.inline import InlineExecutor
from game.play.jobs.pool import WorkerPool
from game.play.match.match import Match

_STATES_IN_A_JOB = 8
_JOBS_FOR_A_WORKER = 4
_MOST_WORKERS = 4
_WORTH_SHOWING = 0.005


class JudgedTurn(Struct, frozen=True):
    """`cost` is that of all its decisions. `worst` is of the costliest, made at `worst_step`."""

    turn: PlayedTurn
    cost: float
    worst_step: int
    worst: Judgement

    @property
    def is_as_good_as_any(self) -> bool:
        return self.cost < _WORTH_SHOWING

    @property
    def best(self) -> tuple[Command, ...]:
        """The turn as it was played up to its costliest decision, and the better way from there."""
        played, better = self.turn.commands, self.worst.better
        return (*played[: self.worst_step - self.turn.step], *better) if better else played


class Account(Struct):
    """A side's, in chance of winning. Its `luck` is its team's, from everybody's dice."""

    cost: float = 0.0
    luck: float = 0.0
    mistakes: int = 0


class Ledger(Struct, frozen=True):
    """What took a side's chance from `start` to `end`. Each part has its sign."""

    start: float
    own: float
    allies: float
    enemies: float
    luck: float
    end: float


class _Job(NamedTuple):
    call: Callable[[], Any]
    keep: Callable[[Any], None]


class Review:
    """Call `poll` until it is `done`. The chances come first, and then the turns of people.

    The results are the same for any number of `workers`; with none, `poll` does the work itself.
    """

    def __init__(self, match: Match, workers: int = 0) -> None:
        self.match, self.turns = match, turns_of(match)
        starts = (*turn_starts(match), *(each.step for each in self.turns))
        self.steps = sorted({*starts, len(match.history)})
        """Where each turn or answer starts, and the end."""
        self.chances: dict[int, Chances] = {}
        """At each of the `steps`."""
        self.judged: dict[int, JudgedTurn] = {}
        """By the step of the turn."""
        self._luck: dict[int, dict[str, float]] = {}
        self._waiting = deque(self._jobs())
        self._count = len(self._waiting)
        self._running: dict[Future[Any], _Job] = {}
        workers = min(workers, _MOST_WORKERS)
        self._executor: Executor = WorkerPool(workers) if workers else InlineExecutor()
        self._most_running = workers * _JOBS_FOR_A_WORKER or 1

    @property
    def progress(self) -> float:
        return 1 - (len(self._waiting) + len(self._running)) / self._count

    @property
    def done(self) -> bool:
        return not (self._waiting or self._running)

    def poll(self, seconds: float = 0) -> bool:
        """Whether anything came in. It raises the error of a job that failed; the others go on."""
        while self._waiting and len(self._running) < self._most_running:
            job = self._waiting.popleft()
            self._running[self._executor.submit(job.call)] = job
        finished, _ = wait(self._running, seconds, FIRST_COMPLETED)
        for future in finished:
            self._running.pop(future).keep(future.result())
        if self.done:
            self.close()
        return bool(finished)

    def finish(self) -> "Review":
        while not self.done:
            self.poll(1)
        return self

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def accounts(self) -> dict[str, Account]:
        """So far, for every side that there has been."""
        sides = (*self.match.state_at(0).sides, *(t.side for t in self.turns))
        accounts = {side: Account() for side in (*sides, *self.match.state.sides)}
        for _step, each in sorted(self.judged.items()):
            accounts[each.turn.side].cost += each.cost
            accounts[each.turn.side].mistakes += each.worst.is_mistake
        for _step, by_side in sorted(self._luck.items()):
            for side in accounts.keys() & by_side.keys():
                accounts[side].luck += by_side[side]
        return accounts

    def ledger(self, side: str) -> Ledger | None:
        """From where the side came in to where it left. None if it was never weighed."""
        states = {step: self.match.state_at(step) for step in sorted(self.chances)}
        present = [step for step, state in states.items() if side in state.sides]
        if not present:
            return None
        first, last = present[0], present[-1]
        start, end = (self.chances[at].get(states[at].teams[side], 0) for at in (first, last))
        costs = {"own": 0.0, "allies": 0.0, "enemies": 0.0}
        for step, each in sorted(self.judged.items()):
            if step in present:
                teams, who = states[step].teams, each.turn.side
                others = "allies" if teams[who] == teams[side] else "enemies"
                costs["own" if who == side else others] += each.cost
        luck = self.accounts()[side].luck
        # Join Battle comes before the first turn, so the start is taken from before its luck.
        opening = sum(each.get(side, 0) for step, each in self._luck.items() if step < first)
        return Ledger(start - opening, -costs["own"], -costs["allies"], costs["enemies"], luck, end)

    def luck_in(self, turn: PlayedTurn, side: str) -> float:
        """What the turn's rolls gave that side, whoever's turn it was."""
        return sum(self._luck.get(each.step, {}).get(side, 0) for each in turn.decisions)

    def swings(self, side: str) -> list[PlayedTurn]:
        """The side's unluckiest turn and its luckiest, if the dice made a difference in them."""
        luck = partial(self.luck_in, side=side)
        turns = sorted(self.turns, key=luck)
        return [
            *(each for each in turns[:1] if luck(each) < -_WORTH_SHOWING),
            *(each for each in turns[-1:] if luck(each) > _WORTH_SHOWING),
        ]

    def has_judged(self, side: str) -> bool:
        return self.done or all(t.step in self.judged for t in self.turns if t.side == side)

    def costliest(self, side: str, count: int = 3) -> list[JudgedTurn]:
        turns = (t for t in self.judged.values() if t.turn.side == side and not t.is_as_good_as_any)
        return sorted(turns, key=lambda each: (-each.cost, each.turn.step))[:count]

    def is_a_persons(self, turn: PlayedTurn) -> bool:
        return self.match.is_human_to_decide(self.match.state_at(turn.step))

    def _jobs(self) -> Iterator[_Job]:
        match, steps = self.match, self.steps
        for at in range(0, len(steps), _STATES_IN_A_JOB):
            states = {step: match.state_at(step) for step in steps[at : at + _STATES_IN_A_JOB]}
            yield _Job(partial(_weigh, states), self.chances.update)
        for step, ply in enumerate(match.history):
            if isinstance(ply.command, Opening):
                call = partial(luck_of_opening, ply.before, ply.command)
                yield _Job(call, partial(self._keep_luck, step))
        for turn in sorted(self.turns, key=self.is_a_persons, reverse=True):
            decisions = [(match.state_at(each.step), each.commands) for each in turn.decisions]
            yield _Job(partial(_examine, decisions), partial(self._keep_turn, turn))

    def _keep_luck(self, step: int, by_team: dict[str, float]) -> None:
        teams = self.match.state_at(step).teams
        self._luck[step] = {side: by_team.get(team, 0.0) for side, team in teams.items()}

    def _keep_turn(self, turn: PlayedTurn, found: list[tuple[Judgement, dict[str, float]]]) -> None:
        judgements = {}
        for decision, (judgement, luck) in zip(turn.decisions, found, strict=True):
            judgements[decision.step] = judgement
            self._keep_luck(decision.step, luck)
        worst = max(
            judgements, key=lambda step: (judgements[step].is_mistake, judgements[step].cost)
        )
        cost = sum(each.cost for each in judgements.values())
        self.judged[turn.step] = JudgedTurn(turn, cost, worst, judgements[worst])


def _weigh(states: dict[int, BattleState]) -> dict[int, Chances]:
    return {step: win_chances(state) for step, state in states.items()}


def _examine(
    decisions: Sequence[tuple[BattleState, Sequence[Command]]],
) -> list[tuple[Judgement, dict[str, float]]]:
    return [(judge(*each), luck_of(*each)) for each in decisions]
