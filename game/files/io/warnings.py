"""Faults that do not stop a file from loading, and where word of them goes.

A warning is a `BadInput` that is reported instead of raised, and it gets its file and place in the
same way. Readers only call `warn`; the command line and the window each set a handler.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from game.model.message import BadInput, Message

WarningHandler = Callable[[Sequence[BadInput]], object]

warning_handler: ContextVar[WarningHandler] = ContextVar("warnings", default=lambda _found: None)


def warn(cause: Message) -> None:
    report_warnings([BadInput(cause)])


def report_warnings(found: Sequence[BadInput]) -> None:
    if found:
        warning_handler.get()(found)


@contextmanager
def warnings_to(handler: WarningHandler) -> Iterator[None]:
    token = warning_handler.set(handler)
    try:
        yield
    finally:
        warning_handler.reset(token)


@contextmanager
def collected_warnings() -> Iterator[list[BadInput]]:
    """Those from inside go into this list, and no further."""
    found: list[BadInput] = []
    with warnings_to(found.extend):
        yield found


@contextmanager
def warnings_if_loaded() -> Iterator[None]:
    """Those from inside are reported together, unless it fails: an error stands alone."""
    with collected_warnings() as found:
        yield
    report_warnings(found)
