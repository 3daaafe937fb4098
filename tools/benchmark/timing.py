"""Clocks, and the rows that they fill."""

from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import perf_counter

Row = tuple[str, str, str]
"""What, measured, target."""
Clock = Callable[[], float]


def timed(work: Callable[[], object], clock: Clock = perf_counter) -> float:
    """In milliseconds."""
    began = clock()
    work()
    return 1000 * (clock() - began)


def typical(
    work: Callable[[], object],
    times: int = 31,
    before: Callable[[], object] = lambda: None,
    clock: Clock = perf_counter,
) -> float:
    """The median milliseconds. `before` runs each time, off the clock."""
    samples = []
    for _ in range(times):
        before()
        samples.append(timed(work, clock))
    return median(samples)


def rows_of(module: str, part: str) -> list[Row]:
    return list(getattr(import_module(f"tools.benchmark.{module}"), part)())
