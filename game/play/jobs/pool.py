"""An executor of worker processes, each of which can die or be killed by itself.

`ProcessPoolExecutor` cannot serve: one dead worker breaks its whole pool, it cannot kill one
running job, and its workers outlive a parent that is killed.
"""

import atexit
import pickle
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, ParamSpec, TypeVar

from game.play.jobs.workers import Worker, WorkerFailed

P = ParamSpec("P")
T = TypeVar("T")

_Job = tuple[Future[Any], bytes]


class WorkerPool(Executor):
    """Jobs start in the order they were submitted, and workers start with the first jobs.

    A job that goes wrong raises `WorkerFailed` from its own future, and its worker is replaced.
    """

    def __init__(self, max_workers: int) -> None:
        self._max_workers = max_workers
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._slots: list[_Slot] = []
        self._shut_down = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._shut_down:
            raise RuntimeError("cannot submit a job after shutdown")
        future: Future[T] = Future()
        self._queue.put((future, pickle.dumps(partial(fn, *args, **kwargs))))
        if len(self._slots) < self._max_workers:
            self._slots.append(_Slot(self._queue))
        return future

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

    def __init__(self, queue: SimpleQueue[_Job | None]) -> None:
        self._worker: Worker | None = Worker()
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
            if self._worker:
                self._worker.kill()

    def _feed(self, queue: SimpleQueue[_Job | None]) -> None:
        while job := queue.get():
            future, pickled_call = job
            if self._aborted:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._run(pickled_call))
                except Exception as error:
                    future.set_exception(error)
        self._close_worker()
        atexit.unregister(self.abort)

    def _run(self, pickled_call: bytes) -> Any:
        with self._lock:
            if self._aborted:
                raise WorkerFailed("the pool was shut down")
            worker = self._worker = self._worker or Worker()
        try:
            return worker.run(pickled_call)
        except WorkerFailed:
            self._close_worker()
            raise

    def _close_worker(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.close()
                self._worker = None
