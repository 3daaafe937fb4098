"""An executor of worker processes, each of which can die or be killed by itself.

`ProcessPoolExecutor` cannot serve: one dead worker breaks its whole pool, it cannot kill one
running job, and its workers outlive a parent that is killed.
"""

import atexit
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from math import inf
from queue import SimpleQueue
from threading import Lock, Thread
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from game.play.jobs.workers import Initializer, Worker, WorkerDied, WorkerFailed

P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS = 3
"""How many workers a job may lose before it is taken to be what kills them."""
_GRACE_SECONDS = 0.1
"""How long a cancelled job has to end by itself, which keeps its worker's caches."""


class _Job(Future[Any]):
    def __init__(self, pickled_call: bytes) -> None:
        super().__init__()
        self.pickled_call = pickled_call
        self._kill_at = inf

    def cancel(self) -> bool:
        self._kill_at = min(self._kill_at, monotonic() + _GRACE_SECONDS)
        return super().cancel()

    def overdue(self) -> bool:
        return monotonic() >= self._kill_at


class WorkerPool(Executor):
    """Jobs start in the order they were submitted, and workers start with the first jobs.

    A job whose worker dies is run again in a new one, so it must be safe to repeat. One that goes
    wrong raises `WorkerFailed` from its own future. Cancelling a running job kills its worker;
    with `keep_spare`, another has already started and run `initializer`, and takes its place.
    """

    def __init__(
        self, max_workers: int, initializer: Initializer | None = None, *, keep_spare: bool = False
    ) -> None:
        self._max_workers, self._initializer = max_workers, initializer
        self._keep_spare = keep_spare
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._slots: list[_Slot] = []
        self._shut_down = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._shut_down:
            raise RuntimeError("cannot submit a job after shutdown")
        job = _Job(pickle.dumps(partial(fn, *args, **kwargs)))
        self._queue.put(job)
        if len(self._slots) < self._max_workers:
            self._slots.append(_Slot(self._queue, self._initializer, self._keep_spare))
        return job

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """`cancel_futures` also kills the running jobs, which the standard executors finish."""
        self._shut_down = True
        for slot in self._slots:
            if cancel_futures:
                slot.abort()
            self._queue.put(None)
        for slot in self._slots if wait else ():
            slot.thread.join()


class _Slot:
    """A thread that feeds one worker a job at a time, so that the submitter never blocks."""

    def __init__(
        self, queue: SimpleQueue[_Job | None], initializer: Initializer | None, keep_spare: bool
    ) -> None:
        self._initializer, self._keep_spare = initializer, keep_spare
        self._workers = [Worker(initializer)]
        """The one in use, and then the spare."""
        self._aborted = False
        self._lock = Lock()
        # Otherwise a worker that is killed at exit would be replaced.
        atexit.register(self.abort)
        self.thread = Thread(target=self._feed, args=(queue,), daemon=True)
        self.thread.start()

    def abort(self) -> None:
        """Kill the running job, and cancel those that are taken from the queue later."""
        with self._lock:
            self._aborted = True
            for worker in self._workers:
                worker.kill()

    def _feed(self, queue: SimpleQueue[_Job | None]) -> None:
        while job := queue.get():
            if self._aborted:
                job.cancel()
            if job.set_running_or_notify_cancel():
                try:
                    job.set_result(self._run(job))
                except Exception as error:
                    job.set_exception(error)
        while self._workers:
            self._close_worker()
        atexit.unregister(self.abort)

    def _run(self, job: _Job) -> Any:
        for _ in range(ATTEMPTS - 1):
            with suppress(WorkerDied):
                return self._attempt(job)
        return self._attempt(job)

    def _attempt(self, job: _Job) -> Any:
        try:
            self._start_workers(1)
            self._workers[0].wait_until_ready()
            # Only now, so that the two do not share a processor while the first is awaited.
            self._start_workers(1 + self._keep_spare)
            if not job.overdue():
                return self._workers[0].run(job.pickled_call, job.overdue)
        except (WorkerFailed, CancelledError):
            self._close_worker()
            raise
        raise CancelledError

    def _start_workers(self, count: int) -> None:
        with self._lock:
            if self._aborted:
                raise WorkerFailed("the pool was shut down")
            while len(self._workers) < count:
                self._workers.append(Worker(self._initializer))

    def _close_worker(self) -> None:
        with self._lock:
            if self._workers:
                self._workers.pop(0).close()
