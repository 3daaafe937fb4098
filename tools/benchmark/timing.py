"""Clocks, and the rows that they fill."""

from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import perf_counter

Row = tuple[str, str, str]
"""What, measured, target."""


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    began = perf_counter()
    work()
    return 1000 * (perf_counter() - began)


def typical(
    work: Callable[[], object], times: int = 31, before: Callable[[], object] = lambda: None
) -> float:
    """The median milliseconds. `before` runs each time, off the clock."""
    samples = []
    for _ in range(times):
        before()
        samples.append(timed(work))
    return median(samples)


def rows_of(module: str, part: str) -> list[Row]:
    return list(getattr(import_module(f"tools.benchmark.{module}"), part)())
