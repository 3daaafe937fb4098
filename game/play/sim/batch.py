"""Many battles, played by other processes, whose results come in as they are ready."""

import os
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import Self

from game.play.jobs.workers import Worker
from game.play.sim.playout import Record, Trial, fight

MOST_BATTLES = 1_000_000
_QUEUED = 4


def cores() -> int:
    """How many this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Batch:
    """Each trial is played `count` times, all of them on the same seeds if they have one seed.

    Call `poll` until it is `done`, or `cancel`. With no `jobs` it plays in this process, a battle
    of each trial for every poll. Results depend on neither.
    """

    def __init__(self, trials: Sequence[Trial], count: int, jobs: int) -> None:
        self.trials, self.count = tuple(trials), count
        self._records: dict[int, tuple[Record, ...]] = {}
        self._began = self._latest = monotonic()
        self._cancelled = False
        self._workers = [Worker() for _ in range(min(jobs, count))]
        self._numbers = iter(range(1, count + 1))
        for worker in self._workers:
            worker.keep(self.trials)
        # Each has more battles waiting, so that it does not idle between two polls.
        for worker in self._workers * max(1, min(_QUEUED, count // (8 * max(jobs, 1)))):
            self._hand_out(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()

    @property
    def played(self) -> int:
        """Of each trial."""
        return len(self._records)

    @property
    def done(self) -> bool:
        return self._cancelled or self.played == self.count

    @property
    def seconds(self) -> float:
        """From the start to the latest result."""
        return self._latest - self._began

    def records(self, trial: int = 0) -> list[Record]:
        """One trial's battles so far, in order. All the trials have the same numbers."""
        return [self._records[number][trial] for number in sorted(self._records)]

    def poll(self, seconds: float = 0.0) -> int:
        """Take in what is ready, waiting at most so long for it, and say how much there was.

        Raises `BadInput` if a save cannot be written and `WorkerFailed` if a battle goes wrong.
        """
        before = self.played
        try:
            for records in self._arrivals(seconds):
                self._records[records[0].number] = records
                self._latest = monotonic()
        except Exception:
            self.cancel()
            raise
        if self.done:
            self._dismiss()
        return self.played - before

    def finish(self) -> Self:
        while not self.done:
            self.poll(1.0)
        return self

    def cancel(self) -> None:
        """Stop the workers. What has come in is kept."""
        self._cancelled = True
        self._dismiss()

    def _arrivals(self, seconds: float) -> Iterator[tuple[Record, ...]]:
        if not self._workers and not self.done:
            yield _fight_each(self.trials, next(self._numbers))
        while ready := Worker.with_answers(self._workers, seconds):
            seconds = 0.0
            for worker in ready:
                yield worker.receive()
                self._hand_out(worker)

    def _hand_out(self, worker: Worker) -> None:
        if number := next(self._numbers, None):
            worker.send(_fight_each, number)

    def _dismiss(self) -> None:
        while self._workers:
            self._workers.pop().stop()


def _fight_each(trials: Sequence[Trial], number: int) -> tuple[Record, ...]:
    return tuple(fight(trial, number) for trial in trials)
