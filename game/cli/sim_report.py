"""A batch's results, for a script and for a person."""

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from game.battle.state.snapshot import BattleState
from game.play.sim.batch import Batch
from game.play.sim.findings import (
    causes_phrase,
    endings,
    starters,
    surprises,
    verdict,
)
from game.play.sim.notable_battles import typical_battle, worst_battle
from game.play.sim.playout import BattleRecord, Matchup
from game.play.sim.tally import Rate, Tally, counted_action_name
from game.text.names import fighter_name, side_name, team_name
from game.text.say import _, number, percent, translate_name


def report(batch: Batch) -> dict[str, Any]:
    matchup, tally = batch.matchups[0], batch.tallies[0]
    teams = dict.fromkeys(matchup.teams.values())
    return {
        "battles": tally.battles,
        "wins": {team: tally.wins(team).count for team in teams},
        "draws": tally.draws.count,
        "timeouts": tally.timeouts.count,
        "rounds": {"mean": round(tally.mean_rounds, 3), "median": tally.median_rounds},
        "actions": {side: tally.actions(side) for side in matchup.teams},
        "fighters": {
            fighter: {
                "out": tally.out(fighter).count,
                "wounds": round(tally.fates[fighter].mean_wounds, 3),
                "causes": tally.fates[fighter].causes,
            }
            for fighter in starters(matchup.position())
        },
        "hit_rate": round(tally.hits.share, 4),
        "seconds": round(batch.seconds, 2),
        "intervals": {team: [round(end, 4) for end in tally.wins(team).interval] for team in teams},
        "players": {side: matchup.player(side) for side in matchup.teams},
        "seed": matchup.seed,
        "interrupted": tally.battles < batch.count,
        "lost": [matchup.seed_of(number) for number in batch.lost],
    }


def print_report(batch: Batch) -> None:
    matchup, tally = batch.matchups[0], batch.tallies[0]
    console = Console(markup=False, emoji=False, highlight=False)
    heading = _(
        "{title}: {battles:battle|battles} in {seconds:.1f} s, seed {seed}",
        title=translate_name(matchup.info.title),
        battles=tally.battles,
        seconds=batch.seconds,
        seed=str(matchup.seed),
    )
    console.print(Text(heading, "bold"))
    if tally.battles + len(batch.lost) < batch.count:
        console.print(_("Stopped before all {count} were played.", count=batch.count))
    for side, banned in matchup.bans.items():
        actions = [counted_action_name(each, matchup.start.repertoire) for each in sorted(banned)]
        console.print(_("{side} may not use: {actions}", side=side_name(side), actions=actions))
    if tally.battles:
        start, records = matchup.position(), batch.records()
        console.print(
            _wins(matchup, tally),
            Text(verdict(start, tally), "bold"),
            *surprises(start, tally),
            *endings(start, tally),
            *_rounds_and_hits(tally),
            _fighters(start, tally),
            *_to_watch(start, records),
            _uses(matchup, tally),
            sep="\n",
        )


def interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{percent(low)} – {percent(high)}"


def make_table(text_columns: list[str], number_columns: list[str]) -> Table:
    """Text is aligned left, and numbers right."""
    table = Table(box=box.SIMPLE_HEAD)
    for heading in text_columns:
        table.add_column(Text(heading), overflow="fold")
    for heading in number_columns:
        table.add_column(Text(heading), justify="right", overflow="fold")
    return table


def _wins(matchup: Matchup, tally: Tally) -> Table:
    table = make_table([_("Winner"), _("Played by")], [_("Battles"), _("Share"), _("95% interval")])
    rows = []
    for team in dict.fromkeys(matchup.teams.values()):
        players = (str(matchup.player(side)) for side, its in matchup.teams.items() if its == team)
        rows.append((side_name(team), ", ".join(players), tally.wins(team)))
    for name, played_by, rate in (*rows, (_("Draw"), "", tally.draws)):
        cells = name, played_by, str(rate.count), percent(rate.share), interval(rate)
        table.add_row(*map(Text, cells))
    return table


def _fighters(start: BattleState, tally: Tally) -> Table:
    table = make_table([_("Fighter"), _("Side")], [_("Wounds taken"), _("Goes out")])
    table.add_column(Text(_("How")), overflow="fold")
    for fighter in starters(start):
        fate = tally.fates[fighter]
        who = fighter_name(start, fighter), side_name(start[fighter].identity.side)
        cells = number(fate.mean_wounds, ".1f"), percent(tally.out(fighter).share)
        table.add_row(*map(Text, (*who, *cells, causes_phrase(fate, tally.battles))))
    return table


def _to_watch(start: BattleState, records: list[BattleRecord]) -> Iterator[str]:
    typical = typical_battle(records)
    yield _("A typical battle: number {n}, seed {seed}.", n=typical.number, seed=str(typical.seed))
    for team in start.standing_teams:
        worst, name = worst_battle(start, records, team), team_name(team, start)
        yield _(
            "The worst for {team}: number {n}, seed {seed}.",
            team=name,
            n=worst.number,
            seed=str(worst.seed),
        )


def _rounds_and_hits(tally: Tally) -> list[str]:
    rounds = _(
        "Rounds: mean {mean:.1f}, median {median:g}; {timeouts} reached the last one.",
        mean=tally.mean_rounds,
        median=tally.median_rounds,
        timeouts=tally.timeouts.count,
    )
    hits = _("Withering attacks that hit: {share:%}.", share=tally.hits.share)
    return [rounds, hits] if tally.hits.of else [rounds]


def _uses(matchup: Matchup, tally: Tally) -> Table:
    table = make_table([_("Uses in a battle")], [side_name(side) for side in matchup.teams])
    used = [tally.actions(side) for side in matchup.teams]
    actions = sorted({action for each in used for action in each} - {"end"})
    for action in sorted(actions, key=lambda action: -sum(each.get(action, 0) for each in used)):
        means = [number(each.get(action, 0) / tally.battles, ".2f") for each in used]
        table.add_row(*map(Text, (counted_action_name(action, matchup.start.repertoire), *means)))
    return table
