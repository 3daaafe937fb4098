"""Many battles, played by an executor, whose results come in as they are ready."""

import os
from bisect import insort
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Self

from game.play.jobs.inline import InlineExecutor
from game.play.jobs.pickled_once import PickledOnce
from game.play.jobs.pool import WorkerPool
from game.play.jobs.workers import WorkerDied
from game.play.sim.playout import BattleRecord, Matchup, simulate
from game.play.sim.tally import Tally
from game.text.say import _

MAX_BATTLES = 1_000_000
_QUEUED_PER_JOB = 4
"""Enough that no worker idles between two polls. Submitting them all would fill the memory."""
_MOST_LOST_IN_A_ROW = 5
"""After so many, the fault lies with the machine and not with a battle."""
_SEEDS_NAMED = 5

_Records = tuple[BattleRecord, ...]


def cores() -> int:
    """How many this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Batch:
    """Each matchup is played `count` times; matchups with equal seeds get the same battle seeds.

    Call `poll` until it is `done`, or `cancel`; either shuts the executor down. By default that is
    a pool of `jobs` workers, or with none this process, which plays a battle of each matchup for
    every poll. Results depend on neither. A battle whose worker dies is played again, and is
    left out only if that keeps happening.
    """

    def __init__(
        self, matchups: Sequence[Matchup], count: int, jobs: int, executor: Executor | None = None
    ) -> None:
        self.matchups, self.count = tuple(matchups), count
        self._shared_matchups = PickledOnce(self.matchups)
        self._executor = executor or (WorkerPool(jobs) if jobs else InlineExecutor())
        self._max_pending = max(1, _QUEUED_PER_JOB * jobs)
        self._submitted = 0
        self._finished: SimpleQueue[tuple[int, Future[_Records]]] = SimpleQueue()
        self._records: dict[int, _Records] = {}
        self.tallies = [Tally() for _matchup in self.matchups]
        """Of each matchup's battles so far."""
        self.lost: list[int] = []
        """The numbers of the battles that killed every worker that played them."""
        self._lost_in_a_row = 0
        self._started_at = self._last_result_at = monotonic()
        self._cancelled = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.cancel()

    @property
    def played(self) -> int:
        """How many battles of each matchup have come in."""
        return len(self._records)

    @property
    def done(self) -> bool:
        return self._cancelled or self._settled == self.count

    @property
    def complete(self) -> bool:
        """Whether none was left out, by a stop or by a dead worker."""
        return self.played == self.count

    @property
    def seconds(self) -> float:
        """From the start to the latest result."""
        return self._last_result_at - self._started_at

    def records(self, matchup: int = 0) -> list[BattleRecord]:
        """One matchup's battles so far, in order. All the matchups have the same numbers."""
        return [self._records[number][matchup] for number in sorted(self._records)]

    def loss_warning(self) -> str | None:
        """Which battles are left out, with the seeds that play them again."""
        if not self.lost:
            return None
        seeds = [str(self.matchups[0].seed_of(number)) for number in self.lost[:_SEEDS_NAMED]]
        return _(
            "The results leave out {count:battle|battles}, whose process died at every attempt."
            " Seeds: {seeds}.",
            count=len(self.lost),
            seeds=", ".join(seeds + ["…"] * (len(self.lost) > _SEEDS_NAMED)),
        )

    def poll(self, seconds: float = 0.0) -> int:
        """Collect what is ready, waiting at most so long for it, and return how much there was.

        Raises `BadInput` if a save cannot be written and `WorkerFailed` if a worker's battle raises
        an error. That ends the batch, which keeps what it has.
        """
        if self.done:
            return 0
        before = self._settled
        try:
            self._collect(0.0)
            self._submit_more()
            self._collect(seconds if self._settled == before else 0.0)
        except Exception:
            self.cancel()
            raise
        if self.done or self._lost_in_a_row >= _MOST_LOST_IN_A_ROW:
            self.cancel()
        return self._settled - before

    def finish(self) -> Self:
        while not self.done:
            self.poll(1.0)
        return self

    def cancel(self) -> None:
        """Stop the workers. What has come in is kept."""
        self._cancelled = True
        self._executor.shutdown(wait=False, cancel_futures=True)

    @property
    def _settled(self) -> int:
        return self.played + len(self.lost)

    def _submit_more(self) -> None:
        while self._submitted < min(self.count, self._settled + self._max_pending):
            self._submitted += 1
            future = self._executor.submit(_play_each, self._shared_matchups, self._submitted)
            future.add_done_callback(partial(self._finish, self._submitted))

    def _finish(self, number: int, future: Future[_Records]) -> None:
        self._finished.put((number, future))

    def _collect(self, seconds: float) -> None:
        with suppress(Empty):
            while True:
                number, future = self._finished.get(timeout=seconds)
                try:
                    self._records[number], self._lost_in_a_row = future.result(), 0
                except WorkerDied:
                    insort(self.lost, number)
                    self._lost_in_a_row += 1
                else:
                    for tally, record in zip(self.tallies, self._records[number], strict=True):
                        tally.add(record)
                self._last_result_at, seconds = monotonic(), 0.0


def _play_each(matchups: PickledOnce[tuple[Matchup, ...]], number: int) -> _Records:
    return tuple(simulate(matchup, number) for matchup in matchups.value)
