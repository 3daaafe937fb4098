"""`contrasto sim`: computer against computer, many times."""

from pathlib import Path

import click

from game.cli import batch_options
from game.cli.help import examples
from game.cli.options import json_option, print_json, scenario_argument, seed_option
from game.cli.progress import run_batch
from game.cli.sim_report import print_report, report
from game.files.content.rulesets import find_ruleset
from game.files.io.writing import check_writable, check_writable_folder
from game.files.scenario.reader import find_scenario
from game.play.match.scene import played_on
from game.play.match.seating import with_ruleset
from game.text.say import _


@click.command(
    "sim",
    short_help=_("Have the computer play a scenario many times."),
    help=_(
        "Have the computer play a scenario many times, and show who wins, in how many rounds and"
        " with which actions. The same seed gives the same results for any number of jobs."
        " Ctrl-C stops it and shows what it has."
    ),
    epilog=examples(
        "sim bridge -n 200 --side red=hard --side blue=plain",
        "sim bridge -n 500 --ban red=shove --seed 7 --csv bridge.csv",
        "sim duel -n 20 --rules tempered --saves duels --json",
    ),
)
@scenario_argument
@batch_options.count_option
@batch_options.side_option
@seed_option
@batch_options.jobs_option
@click.option("--rules", metavar="FILE|ID", help=_("Play under another ruleset."))
@batch_options.ban_option
@json_option
@batch_options.csv_option
@batch_options.separator_option
@click.option(
    "--saves",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help=_("Save each battle in this folder, to replay."),
)
def command(
    reference: str,
    count: int,
    sides: tuple[str, ...],
    seed: int | None,
    jobs: int | None,
    rules: str | None,
    bans: tuple[str, ...],
    as_json: bool,
    csv_file: Path | None,
    separator: str | None,
    saves: Path | None,
) -> None:
    ruleset = None if rules is None else find_ruleset(rules)
    scenario = played_on(find_scenario(reference, ruleset.definitions if ruleset else ()))
    if ruleset:
        scenario = with_ruleset(ruleset, scenario)
    matchup = batch_options.matchup_from_options(scenario, sides, bans, seed, saves)
    if csv_file:
        check_writable(csv_file)
    if saves:
        check_writable_folder(saves)
    batch = run_batch([matchup], count, jobs, quiet=as_json)
    try:
        if as_json:
            print_json(report(batch))
        else:
            print_report(batch)
    finally:  # even if nobody is reading the report
        if csv_file:
            batch_options.keep_rows(csv_file, batch.records(), separator)
