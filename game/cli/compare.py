"""`contrasto compare`: A against B, on the same seeds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from game.cli import batch_options
from game.cli.help import examples
from game.cli.options import json_option, print_json, scenario_argument, seed_option
from game.cli.progress import run_batch
from game.cli.sim_report import interval, make_table
from game.files.content.rulesets import find_ruleset, ruleset_changes
from game.files.io.error_location import quoted
from game.files.io.toml_reader import parse_toml
from game.files.io.writing import check_writable
from game.files.scenario.reader import find_scenario
from game.files.scenario.scenario import Scenario
from game.model.message import BadInput, message
from game.model.ruleset import Ruleset
from game.play.lab.experiment import LETTERS, Experiment
from game.play.lab.sources import resolve_scene
from game.play.match.scene import scene_of
from game.play.sim.batch import Batch
from game.play.sim.playout import Matchup
from game.text.names import side_name
from game.text.say import _, number, percent, say


@click.command(
    "compare",
    short_help=_("Compare two rulesets, or a side with and without a maneuver."),
    help=_(
        "Have the computer play A and B on the same seeds, and say whether the difference is more"
        " than noise. A is the scenario, from where its steps leave it. B is the same with --set,"
        " --rules or --without. SCENARIO may also be the id of one of the lab's scenes."
    ),
    epilog=examples(
        "compare bridge --set prone.dice=2 -n 500",
        "compare trip --without red=trip --csv trip.csv",
        "compare duel --rules tempered --side red=hard --json",
    ),
)
@scenario_argument
@click.option(
    "--set", "changes", multiple=True, metavar="KEY=VALUE", help=_("B changes this rule.")
)
@click.option("--rules", metavar="FILE|ID", help=_("B has this ruleset."))
@click.option(
    "--without", metavar="SIDE=ACTION", help=_("In B, this side may not use this action.")
)
@batch_options.count_option
@batch_options.side_option
@seed_option
@batch_options.jobs_option
@json_option
@batch_options.csv_option
@batch_options.separator_option
def command(
    reference: str,
    changes: tuple[str, ...],
    rules: str | None,
    without: str | None,
    count: int,
    sides: tuple[str, ...],
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    csv_file: Path | None,
    separator: str | None,
) -> None:
    if bool(changes or rules) == bool(without):
        raise BadInput(message("compare.what"))
    scenario = find_scenario(resolve_scene(reference))
    scene = scene_of(scenario) if scenario.steps else None
    if scene and scene.sides.keys() - scenario.sides.keys():
        scenario = scene  # Its steps bring in a side.
    matchup = batch_options.matchup_from_options(scenario, sides, (), seed)
    if scene:
        matchup = replace(matchup, start=scene.position)
    if without:
        experiment = _without(matchup, scenario, without)
    else:
        a = matchup.start.rules
        b = _apply_changes(find_ruleset(rules) if rules else a, changes)
        experiment = Experiment.of_rules(
            matchup, a, b, next(iter(matchup.teams)), scenario.setup.definitions
        )
    if csv_file:
        check_writable(csv_file)
    batch = run_batch(experiment.matchups, count, jobs, quiet=as_json)
    try:
        if as_json:
            print_json(_report(experiment, batch))
        else:
            _print(experiment, batch)
    finally:  # even if nobody is reading the report
        if csv_file:
            batch_options.keep_rows(csv_file, experiment.records(batch), separator)


def _without(matchup: Matchup, scenario: Scenario, typed: str) -> Experiment:
    # A step may have invented the technique.
    setup = replace(scenario.setup, repertoire=matchup.start.repertoire)
    scenario = replace(scenario, setup=setup)
    ((side, actions),) = batch_options.parse_bans(scenario, [typed], "--without").items()
    if len(actions) > 1 or side not in matchup.teams:
        raise BadInput(message("compare.one_action"), place="--without")
    return Experiment.without(matchup, side, *actions)


def _apply_changes(rules: Ruleset, changes: Sequence[str]) -> Ruleset:
    for change in changes:
        key, sign, value = change.partition("=")
        section, dot, name = key.partition(".")
        try:
            if not (sign and dot):
                raise BadInput(message("option.rule", written=quoted(change)))
            typed = parse_toml(f"v = {value}")["v"] if value.startswith("[") else value
            rules = rules.changed(ruleset_changes({section: {name: typed}}))
        except BadInput as error:
            raise BadInput(error.cause, "--set", error.place) from None
    return rules


def _report(experiment: Experiment, batch: Batch) -> dict[str, Any]:
    first, comparison = experiment.matchups[0], experiment.comparison(batch)
    report: dict[str, Any] = {"battles": batch.played, "side": experiment.side, "seed": first.seed}
    report["players"] = {side: first.player(side) for side in first.teams}
    for letter, tally in zip(LETTERS.lower(), batch.tallies, strict=True):
        report[letter] = {
            "wins": {team: tally.wins(team).count for team in experiment.teams},
            "draws": tally.draws.count,
            "rounds": {"mean": round(tally.mean_rounds, 3), "median": tally.median_rounds},
            "actions": {side: tally.actions(side) for side in first.teams},
        }
    if comparison:
        report["difference"] = round(comparison.difference, 4)
        report["interval"] = [round(end, 4) for end in comparison.interval]
        report["p_value"] = comparison.p_value
        report["beyond_noise"] = comparison.beyond_noise
    return report | {"warnings": list(experiment.warnings(batch))}


def _print(experiment: Experiment, batch: Batch) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for letter, label in zip(LETTERS, experiment.labels, strict=True):
        console.print(f"{letter}: {label}")
    seed = str(experiment.matchups[0].seed)
    console.print(
        _("{battles:battle|battles} of each, seed {seed}", battles=batch.played, seed=seed)
    )
    console.print(experiment.played_by())
    comparison = experiment.comparison(batch)
    if comparison is None:
        return
    tallies = batch.tallies
    table = make_table(
        [_("Winner")], [each for letter in LETTERS for each in (letter, _("95% interval"))]
    )
    rates = {side_name(team): [tally.wins(team) for tally in tallies] for team in experiment.teams}
    for name, pair in (*rates.items(), (_("Draw"), [tally.draws for tally in tallies])):
        cells = (each for rate in pair for each in (percent(rate.share), interval(rate)))
        table.add_row(*map(Text, (name, *cells)))
    rounds = (each for tally in tallies for each in (number(tally.mean_rounds, ".1f"), ""))
    table.add_row(*map(Text, (_("Rounds"), *rounds)))
    verdict = _(
        "Wins of {side}. {verdict}",
        side=side_name(experiment.side),
        verdict=say(comparison.verdict),
    )
    console.print(
        table, Text(verdict, "bold"), *experiment.uses(batch), *experiment.warnings(batch), sep="\n"
    )
