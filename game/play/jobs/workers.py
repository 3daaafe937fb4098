"""A worker process, and the loop that runs in it."""

import gc
import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import current_thread, main_thread
from traceback import format_exc
from typing import Any

from game.model.message import BadInput

Initializer = Callable[[], object]
_POLL_SECONDS = 0.02


class WorkerFailed(Exception):
    """A worker raised an error, whose traceback this carries, or died."""


class WorkerDied(WorkerFailed):
    """The process ended in the middle of a job: it crashed, or the system killed it."""


class Worker:
    """One spawned process, which runs one call at a time and exits when its parent has gone."""

    def __init__(self, initializer: Initializer | None = None) -> None:
        context = get_context("spawn")
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(child_end, initializer, gc.get_threshold()), daemon=True
        )
        self._ready = False
        with _ignoring_interrupts():
            self._process.start()
        child_end.close()

    def wait_until_ready(self) -> None:
        """Until it has started and run its initializer. Raises `WorkerDied`."""
        if not self._ready:
            with self._noticing_death():
                self._ready = self._pipe.recv()

    def run(self, pickled_call: bytes, give_up: Callable[[], bool]) -> Any:
        """Wait for the call's result. Raises the call's own `BadInput`, or `WorkerFailed`.

        Once `give_up` is true it raises `CancelledError`, and the worker is good only to close.
        """
        self.wait_until_ready()
        with self._noticing_death():
            self._pipe.send_bytes(pickled_call)
            while not self._pipe.poll(_POLL_SECONDS):
                if give_up():
                    raise CancelledError
            result = self._pipe.recv()
        if isinstance(result, BadInput | WorkerFailed):
            raise result
        return result

    def kill(self) -> None:
        """Safe from any thread: a `run` that is waiting raises `WorkerDied`."""
        self._process.kill()
        self._process.join()

    def close(self) -> None:
        self.kill()
        self._pipe.close()

    @contextmanager
    def _noticing_death(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            raise WorkerDied(f"exit code {self._process.exitcode}") from error


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group, and is for the parent to act on.

    Where it can, a worker inherits the setting, and so is safe while it is still starting.
    """
    if current_thread() is not main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _serve(pipe: Connection, initializer: Initializer | None, sweeps: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*sweeps)  # a spawned process does not inherit its parent's
    if initializer:
        initializer()
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            pipe.send(_result_or_error(pipe.recv_bytes()))


def _result_or_error(pickled_call: bytes) -> object:
    try:
        return pickle.loads(pickled_call)()
    except BadInput as error:
        return error
    except Exception:
        return WorkerFailed(format_exc())
