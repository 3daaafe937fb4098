"""`contrasto company`: the Company in the window, and whole runs played by the computer."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean, median
from typing import Any

import click

from game.ai.players import DEFAULT_PLAYER, PLAYERS
from game.cli import batch_options
from game.cli.help import examples
from game.cli.options import json_option, print_json, seed_option
from game.cli.progress import progress_bar
from game.cli.window import run_window
from game.play.company.manager import MANAGERS
from game.play.company.simulation import RunPlan, RunRecord, simulate_run
from game.play.company.tables import tables
from game.play.jobs.pool import WorkerPool
from game.play.match.match import new_seed
from game.play.sim.batch import cores
from game.play.sim.tally import Rate
from game.text.say import _, translate_name

_MOST_RUNS = 100_000


@click.group(
    "company",
    invoke_without_command=True,
    subcommand_metavar="[sim]",
    short_help=_("Lead a company through seven battles."),
    help=_("Lead a company through seven battles. With no command it opens the window."),
)
@click.pass_context
def command(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        run_window(lambda routes: routes.show_companies())


@command.command(
    "sim",
    short_help=_("Have the computer play whole runs."),
    help=_(
        "Have the computer play whole runs, with a simple manager between the battles. The same"
        " seed gives the same results for any number of jobs. Ctrl-C stops it and shows what it"
        " has."
    ),
    epilog=examples("company sim -n 200 --difficulty hard --seed 1 --json"),
)
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, _MOST_RUNS),
    default=20,
    metavar="N",
    help=_("How many runs; 20 unless given."),
)
@click.option(
    "--player",
    type=click.Choice(PLAYERS, case_sensitive=False),
    default=DEFAULT_PLAYER,
    help=_("Who fights the company's battles; normal unless given."),
)
@click.option(
    "--difficulty",
    type=click.Choice(list(tables().difficulties), case_sensitive=False),
    default="normal",
    help=_("How hard the run is; normal unless given."),
)
@click.option(
    "--company",
    type=click.Choice(list(tables().companies), case_sensitive=False),
    help=_("Who begins; unless given, each of those that are open from the start, in turn."),
)
@click.option(
    "--manager",
    type=click.Choice(list(MANAGERS), case_sensitive=False),
    default="simple",
    help=_("A miser never spends, and a cautious one always takes the safest contract."),
)
@seed_option
@batch_options.jobs_option
@json_option
def sim(
    count: int, company: str | None, seed: int | None, jobs: int | None, as_json: bool, **asked: str
) -> None:
    starting = tuple(key for key, each in tables().companies.items() if not each.wins)
    plan = RunPlan(
        companies=(company,) if company else starting,
        seed=new_seed() if seed is None else seed,
        **asked,
    )
    records = _played(plan, count, jobs, quiet=as_json)
    report = _report(plan, records) | {"interrupted": len(records) < count}
    if as_json:
        print_json(report)
    elif records:
        _print(report)


def _played(plan: RunPlan, count: int, jobs: int | None, quiet: bool) -> list[RunRecord]:
    processes = min(jobs or cores(), count, batch_options.MAX_JOBS)
    pool, records = WorkerPool(processes), []
    each_run = pool.map if processes > 1 else map
    try:
        with suppress(KeyboardInterrupt), progress_bar(_("Runs"), quiet) as progress:
            bar = progress.add_task("", total=count)
            for record in each_run(partial(simulate_run, plan), range(1, count + 1)):
                records.append(record)
                progress.advance(bar)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return records


def _report(plan: RunPlan, records: Sequence[RunRecord]) -> dict[str, Any]:
    lengths = [len(each.battles) for each in records] or [0]
    by_company = {key: [each for each in records if each.company == key] for key in plan.companies}
    stages = [
        [each.battles[stage] for each in records if stage < len(each.battles)]
        for stage in range(len(tables().stages))
    ]
    return {
        "runs": len(records),
        "won": sum(each.won for each in records),
        "battles": {"mean": round(fmean(lengths), 2), "median": median(lengths)},
        "stages": [
            {"fought": len(fought), "won": sum(each.outcome == "won" for each in fought)}
            for fought in stages
        ],
        "companies": {
            key: {"runs": len(own), "won": sum(each.won for each in own)}
            for key, own in by_company.items()
        },
        "dead": round(fmean([each.dead for each in records] or [0]), 2),
        "player": plan.player,
        "difficulty": plan.difficulty,
        "manager": plan.manager,
        "seed": plan.seed,
    }


def _print(report: dict[str, Any]) -> None:
    def share(won: int, of: int) -> str:
        low, high = Rate(won, of).interval
        facts = {"won": won, "of": of, "share": won / of, "low": low, "high": high}
        return _("{won} of {of} won: {share:%} ({low:%} to {high:%})", **facts)

    click.echo(f"{_('Runs')}: {share(report['won'], report['runs'])}")
    for key, own in report["companies"].items():
        if own["runs"]:
            name = translate_name(tables().companies[key].name)
            click.echo(f"  {name}: {share(own['won'], own['runs'])}")
    for number, stage in enumerate(report["stages"], 1):
        if stage["fought"]:
            click.echo(f"{_('Battle {n}', n=number)}: {share(stage['won'], stage['fought'])}")
    facts = report["battles"] | {"dead": report["dead"], "seed": str(report["seed"])}
    click.echo(
        _("A run has {mean:.1f} battles and {dead:.1f} dead on average. Seed: {seed}.", **facts)
    )
