"""Prints the tables of docs/performance.md, and writes them there if asked."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tempfile import TemporaryDirectory

import click

from tools.benchmark.timing import Row, rows_of
from tools.manual_tables import DOCS, publish

TABLES = {
    "odds": {"forecasts": "core", "dashes": "core", "heat_maps": "heat"},
    "window": {
        "frames": "window",
        "turn_starts": "pace",
        "idling": "window",
        "enemy_turns": "pace",
    },
    "computer": {
        "batches": "battles",
        "reviews": "chances",
        "chances": "chances",
        "search_steps": "battles",
    },
    "files": {
        "launches": "launch",
        "large_map": "core",
        "battlemaps": "battlemap",
        "animations": "posting",
    },
    "memory": {"memory_in_play": "window", "memory_in_batches": "window"},
}
"""Each table's parts, and the module of each."""
_NAMES = (*TABLES, *(part for parts in TABLES.values() for part in parts))


def _rows(parts: Mapping[str, str]) -> Iterator[Row]:
    """Each part runs in a process of its own, so that none warms or swells another."""
    yield "what", "measured", "target"
    for part, module in parts.items():
        with TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as apart:
            os.environ.update(
                CONTRASTO_HOME=home, SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
            )
            yield from apart.submit(rows_of, module, part).result()


@click.command(help="Measure speed and memory: everything, or else the tables and parts named.")
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
@click.option("--write", is_flag=True, help="Put the tables in docs/performance.md.")
def main(names: tuple[str, ...], write: bool) -> None:
    if write and not TABLES.keys() >= set(names):
        raise click.UsageError("The manual has whole tables.")
    for table, parts in TABLES.items():
        whole = not names or table in names
        if wanted := {part: module for part, module in parts.items() if whole or part in names}:
            publish(_rows(wanted), table, DOCS / "performance.md" if write else None)


if __name__ == "__main__":
    main()
