"""`contrasto odds`: forecast a scenario's last step."""

from collections.abc import Iterator

import click
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.commands.command import Command, Refused
from game.battle.lookahead.forecast import Forecast
from game.cli.exit_codes import FAILED_EXPECTATION
from game.cli.help import examples
from game.cli.options import json_option, print_json, scenario_argument, seed_option
from game.cli.transcript import failures, transcript
from game.files.scenario.reader import find_scenario
from game.files.scenario.scenario import Scenario
from game.model.message import BadInput, message
from game.play.lab.options_table import headings, option_rows, swing_meaning
from game.play.match.scene import scripted
from game.play.script.json_report import odds_report
from game.play.script.runner import ScriptRun, run_script
from game.text.names import command_name, fighter_name, roll_name
from game.text.outcomes import possibilities
from game.text.say import _, number, percent
from game.text.terms import equation

_BAR_WIDTH = 40
_MIN_CHANCE_SHOWN = 0.0005


@click.command(
    "odds",
    short_help=_("Forecast a scenario's last step exactly."),
    help=_(
        "Play all of a scenario's steps but the last, and give the exact odds of that one."
        " Without --json, every other action against the same target is set beside it."
    ),
    epilog=examples("odds edge.toml", "odds edge.toml --json"),
)
@scenario_argument
@json_option
@seed_option
def command(reference: str, as_json: bool, seed: int | None) -> None:
    scenario = find_scenario(reference)
    run, last, forecast = _forecast_last(scenario, seed)
    if as_json:
        print_json(odds_report(forecast))
        for index, played in enumerate(run.steps, 1):
            for line in failures(index, played):
                click.echo(line, err=True)
    else:
        click.echo("\n".join([*transcript(run), "", *_describe(last, forecast)]))
        if forecast.target and not forecast.before.pending:
            click.echo("\n".join(["", *_comparison_table(run.battle, forecast.target)]))
    if run.failed:
        raise click.exceptions.Exit(FAILED_EXPECTATION)


def _forecast_last(scenario: Scenario, seed: int | None) -> tuple[ScriptRun, Command, Forecast]:
    if not scenario.steps:
        raise BadInput(message("scenario.no_steps"), scenario.path)
    run = run_script(replace(scenario, steps=scenario.steps[:-1]), seed)
    last = scripted(scenario.steps[-1].command)
    try:
        return run, last, run.battle.forecast(last)
    except Refused as refused:
        cause = message("scenario.refused", code=refused.reason.family, reason=refused.reason)
        place = message("place.entry", table="step", number=len(scenario.steps))
        raise BadInput(cause, scenario.path, place) from None


def _describe(last: Command, forecast: Forecast) -> Iterator[str]:
    state = forecast.before
    parties = (fighter_name(state, each) for each in (forecast.by, forecast.target) if each)
    yield _("Forecast: {action}", action=", ".join([command_name(last, state), *parties]))
    if exchange := forecast.exchange:
        for name, blow in zip(("attack", "clash"), exchange.blows, strict=False):
            if blow.attack is not None:
                yield f"  {roll_name(name)}: {equation(blow.attack)}"
        if exchange.counter is None:
            yield "  " + _("Defence: {sum}", sum=equation(exchange.blow.bar.against))
    yield "  " + _(
        "hit {hit:%}, effect {effect:%}, crash {crash:%}, out {out:%}",
        hit=forecast.hit,
        effect=forecast.effect,
        crash=forecast.crash,
        out=forecast.out,
    )
    yield ""
    yield from (f"  {percent(each.chance):>4}  {each.phrase}" for each in possibilities(forecast))
    spread = sorted(pair for pair in forecast.damage.items() if pair[1] >= _MIN_CHANCE_SHOWN)
    if len(spread) > 1:
        yield ""
        yield "  " + _("Damage, {mean:.2f} on average:", mean=forecast.damage.mean(float))
        for amount, chance in spread:
            yield f"  {amount:>4} {number(chance, '6.1%')} {'#' * round(chance * _BAR_WIDTH)}"


def _comparison_table(battle: Battle, target: str) -> Iterator[str]:
    rows = option_rows(battle, target)
    table = [headings(), *((row.name, *row.cells) for row in rows if not row.refused)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for name, *numbers, position in table:
        aligned = (cell.rjust(width) for cell, width in zip(numbers, widths[1:], strict=False))
        yield "  ".join([name.ljust(widths[0]), *aligned, position])
    yield from (f"{row.name.ljust(widths[0])}  {row.refused}" for row in rows if row.refused)
    yield swing_meaning()
