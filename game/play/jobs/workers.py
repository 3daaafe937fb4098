"""A worker process, and the loop that runs in it."""

import pickle
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import current_thread, main_thread
from traceback import format_exc
from typing import Any

from game.model.message import BadInput


class WorkerFailed(Exception):
    """A worker raised an error, whose traceback this carries, or died."""


class Worker:
    """One spawned process, which runs one call at a time and exits when its parent has gone."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(child_end,), daemon=True)
        with _ignoring_interrupts():
            self._process.start()
        child_end.close()

    def run(self, pickled_call: bytes) -> Any:
        """Wait for the call's result. Raises the call's own `BadInput`, or `WorkerFailed`."""
        try:
            self._pipe.send_bytes(pickled_call)
            result = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerFailed(f"exit code {self._process.exitcode}") from error
        if isinstance(result, BadInput | WorkerFailed):
            raise result
        return result

    def kill(self) -> None:
        """Safe from any thread: a `run` that is waiting raises `WorkerFailed`."""
        self._process.terminate()
        self._process.join()

    def close(self) -> None:
        self.kill()
        self._pipe.close()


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


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_result_or_error(pipe.recv_bytes()))


def _result_or_error(pickled_call: bytes) -> object:
    try:
        return pickle.loads(pickled_call)()
    except BadInput as error:
        return error
    except Exception:
        return WorkerFailed(format_exc())
