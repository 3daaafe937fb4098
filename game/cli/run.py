"""`contrasto run`: play a scenario's steps."""

import click

from game.cli.exit_codes import FAILED_EXPECTATION
from game.cli.help import examples
from game.cli.options import json_option, print_json, scenario_argument, seed_option
from game.files.scenario.reader import find_scenario
from game.play.script.runner import run_script
from game.text.say import _


@click.command(
    "run",
    short_help=_("Play a scenario's steps and explain each roll."),
    help=_(
        "Play a scenario's steps and explain each roll. SCENARIO is a file or a shipped id."
        " The exit status is 1 if a step is not as its expect says."
    ),
    epilog=examples("run edge.toml", "run edge.toml --seed 7 --json"),
)
@scenario_argument
@json_option
@seed_option
def command(reference: str, as_json: bool, seed: int | None) -> None:
    run = run_script(find_scenario(reference), seed)
    if as_json:
        print_json({"start": run.start, "steps": [step.report for step in run.steps]})
    else:
        from game.cli.transcript import transcript, verdict  # lazy, for start-up

        click.echo("\n".join([*transcript(run), "", verdict(run)]))
    if run.failed:
        raise click.exceptions.Exit(FAILED_EXPECTATION)
