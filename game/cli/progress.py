"""Running a batch with a progress bar."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from game.cli.batch_options import MAX_JOBS
from game.play.sim.batch import Batch, cores
from game.play.sim.playout import Matchup
from game.text.say import _


def progress_bar(label: str, quiet: bool) -> Progress:
    console = Console(stderr=True)
    return Progress(
        *(TextColumn(label), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()),
        console=console,
        transient=True,
        disable=quiet or not console.is_terminal,
    )


def run_batch(matchups: Sequence[Matchup], count: int, jobs: int | None, quiet: bool) -> Batch:
    """Whatever stops the batch, it keeps what it has.

    An error that does so is raised when the command has given its results, if there are any.
    """
    processes = min(jobs or cores(), count, MAX_JOBS)
    progress = progress_bar(_("Battles"), quiet)
    batch = Batch(matchups, count, processes if processes > 1 else 0)
    try:
        with batch, suppress(KeyboardInterrupt), progress:
            bar = progress.add_task("", total=count)
            while not batch.done:
                progress.advance(bar, batch.poll(0.2))
    except Exception as error:
        if not batch.played:
            raise
        click.get_current_context().call_on_close(partial(_raise, error))
    if warning := batch.loss_warning():
        click.echo(warning, err=True)
    return batch


def _raise(error: Exception) -> NoReturn:
    raise error
