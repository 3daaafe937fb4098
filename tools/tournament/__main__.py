"""Prints the tables about the computer players, and writes them in the manual if asked."""

from collections.abc import Sequence
from pathlib import Path

import click
from platformdirs import user_cache_path

from game.play.sim.batch import cores
from tools.manual_tables import DOCS, publish
from tools.tournament.tables import MASTER_MATCH, TABLES, Tournament

SEED = 2000


@click.command(help="Measure the computer players. TABLES are all of them unless some are named.")
@click.argument("tables", nargs=-1, type=click.Choice(tuple(TABLES)))
@click.option("-n", "battles", type=click.IntRange(1), help="For each row: 200. In `master`: 300.")
@click.option("--jobs", type=click.IntRange(1), default=cores(), help="Processes.")
@click.option("--seed", type=int, default=SEED)
@click.option("--only", multiple=True, help="A row: hard/normal/bridge, a tactic or a skirmish.")
@click.option(
    "--players",
    type=(str, str),
    default=MASTER_MATCH,
    show_default=True,
    help="Who meet in the `master` table. NAME@COMMIT is that commit's player.",
)
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_cache_path("contrasto") / "tournament",
    help="Where earlier commits and the results of the `master` table are kept.",
)
@click.option("--write", is_flag=True, help="Put the tables in the manual.")
def main(
    tables: Sequence[str],
    battles: int | None,
    jobs: int,
    seed: int,
    only: Sequence[str],
    players: tuple[str, str],
    cache: Path,
    write: bool,
) -> None:
    if write and (only or seed != SEED or players != MASTER_MATCH):
        raise click.UsageError("The manual has whole tables, for the default seed and players.")
    for table in tables or TABLES:
        count = battles or (300 if table == "master" else 200)
        tournament = Tournament(count, jobs, seed, only, players, cache)
        publish(getattr(tournament, table)(), table, DOCS / TABLES[table] if write else None)


if __name__ == "__main__":
    main()
