"""`contrasto sim`: computer against computer, many times."""

from pathlib import Path

import click

from game.cli import batches
from game.cli.options import examples, json_option, print_json, scenario_argument, seed_option
from game.cli.sim_report import print_report, report
from game.files.content.rulesets import find_ruleset
from game.files.io.writing import check_writable, check_writable_folder
from game.files.scenario.reader import find_scenario
from game.play.match.seating import under
from game.play.sim.csv_export import write_csv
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
@batches.count_option
@batches.side_option
@seed_option
@batches.jobs_option
@click.option("--rules", metavar="FILE|ID", help=_("Play under another ruleset."))
@batches.ban_option
@json_option
@batches.csv_option
@batches.separator_option
@click.option(
    "--saves",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help=_("Save each battle in this folder, to replay."),
)
def command(
    scenario: str,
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
    found = find_scenario(scenario)
    if rules is not None:
        found = under(find_ruleset(rules), found)
    trial = batches.trial_of(found, sides, bans, seed, saves)
    marks = batches.separator_of(separator)
    if csv_file:
        check_writable(csv_file)
    if saves:
        check_writable_folder(saves)
    batch = batches.play_out([trial], count, jobs, quietly=as_json)
    if as_json:
        print_json(report(batch))
    else:
        print_report(batch)
    if csv_file:
        write_csv(csv_file, batch.records(), marks)
