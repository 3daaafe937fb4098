"""Processes that work for this one, and stop when it says so."""

import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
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
        self._process.start()
        theirs.close()
        self.owed = 0
        """How many calls it has not yet answered."""

    def send(self, function: Callable[..., object], *arguments: object) -> None:
        self.send_each(function, [arguments])

    def send_each(self, function: Callable[..., object], calls: list[tuple[object, ...]]) -> None:
        # A worker that has died is reported when its answer is asked for.
        with suppress(OSError):
            self._pipe.send((function, calls))
        self.owed += len(calls)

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


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            function, calls = pipe.recv()
            for arguments in calls:
                pipe.send(_answer(function, arguments))


def _answer(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except BadInput as error:
        return error
    except Exception:
        return WorkerFailed(format_exc())
