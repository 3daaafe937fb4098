"""Each part runs in a process of its own, so that none warms or swells another."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tempfile import TemporaryDirectory

import click

from tools.benchmark.timing import rows_of

PARTS = {
    "forecasts": "core",
    "frames": "window",
    "idling": "window",
    "enemy_turns": "pace",
    "turn_starts": "pace",
    "dashes": "core",
    "search_steps": "battles",
    "batches": "battles",
    "chances": "chances",
    "reviews": "chances",
    "heat_maps": "heat",
    "launches": "launch",
    "large_map": "core",
    "battlemaps": "battlemap",
    "animations": "posting",
    "memory_in_play": "window",
    "memory_in_batches": "window",
}


@click.command(help="Measure speed and memory. PARTS are all of them unless some are named.")
@click.argument("parts", nargs=-1, type=click.Choice(tuple(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    click.echo("| what | measured | target |\n| --- | --- | --- |")
    for part in parts or PARTS:
        with TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as apart:
            os.environ.update(
                CONTRASTO_HOME=home, SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
            )
            for row in apart.submit(rows_of, PARTS[part], part).result():
                click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
