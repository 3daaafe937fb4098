"""Processes that work for this one, and stop when it says so."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import current_thread, main_thread
from traceback import format_exc
from typing import Any

from game.model.message import BadInput


class WorkerFailed(Exception):
    """A worker raised an error, whose traceback this carries, or died."""


class Worker:
    """One spawned process, which answers calls in the order they were sent."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _deaf_to_interrupts():
            self._process.start()
        theirs.close()
        self.owed = 0
        """How many calls it has not yet answered."""

    def keep(self, *arguments: object) -> None:
        """Give it the first arguments of every later call, so that they are sent only once."""
        self._post(None, arguments)

    def send(self, function: Callable[..., object], *arguments: object) -> None:
        self._post(function, arguments)
        self.owed += 1

    def _post(self, function: Callable[..., object] | None, arguments: tuple[object, ...]) -> None:
        # A worker that has died is reported when its answer is asked for.
        with suppress(OSError):
            self._pipe.send((function, arguments))

    def receive(self) -> Any:
        """The next answer, waiting for it if need be."""
        self.owed -= 1
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerFailed(f"exit code {self._process.exitcode}") from error
        if isinstance(answer, BadInput | WorkerFailed):
            raise answer
        return answer

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()

    @staticmethod
    def with_answers(workers: list["Worker"], seconds: float) -> list["Worker"]:
        """Those that have an answer ready, after waiting at most so long for the first."""
        busy = {worker._pipe: worker for worker in workers if worker.owed}
        ready = wait(list(busy), seconds) if busy else []
        return [worker for pipe, worker in busy.items() if pipe in ready]


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group, and is for the parent to act on.

    Where it can, a worker inherits that deafness, and so has it while it is still starting.
    """
    if current_thread() is not main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    kept: tuple[object, ...] = ()
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            if function is None:
                kept = arguments
            else:
                pipe.send(_answer(function, (*kept, *arguments)))


def _answer(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except BadInput as error:
        return error
    except Exception:
        return WorkerFailed(format_exc())
