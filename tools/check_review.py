"""Checks the review by something other than its own evaluator: `python -m tools.check_review`.

Turns that it calls mistakes are played out both ways on the same seeds, and the costs that it
gives to `hard`'s turns are set against those of the baselines that `hard` was fighting.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from hashlib import blake2b
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any, TypeVar

import click
import msgspec
from msgspec import Struct
from msgspec.structs import replace
from platformdirs import user_cache_path

from game.ai.evaluation.chances.win_chance import settled_chances
from game.ai.players import DEFAULT_PLAYER, choose, rng_seed_for
from game.battle.battle import Battle
from game.battle.commands.command import Command, command_from
from game.battle.state.components import Seed
from game.battle.state.snapshot import BattleState
from game.files.io.writing import write_atomically
from game.files.scenario.reader import find_scenario
from game.play.analysis import review as review_package
from game.play.analysis.review.dice_luck import luck_of
from game.play.analysis.review.review import Review
from game.play.jobs.pool import WorkerPool
from game.play.match.match import Match, MatchInfo
from game.play.sim.batch import cores
from game.play.sim.playout import Matchup, play_battle
from tools.tournament.head_to_head import code_digest

T = TypeVar("T")
Steps = list[dict[str, Any]]

SKIRMISHES = ("bridge", "duel", "pit", "ambush")
"""Short ones of two sides, since the playouts take most of the time."""
PAIRS = (("hard", "plain"), ("hard", "random"), ("easy", "normal"))


class Mistake(Struct, frozen=True):
    """`played` and `better` both go from `state` to the end of the turn."""

    label: str
    state: BattleState
    cost: float
    played: Steps
    better: Steps


class ReviewedBattle(Struct, frozen=True):
    costs: dict[str, list[float]]
    """Of each turn, by player."""
    mistakes: list[Mistake]


class Gain(Struct, frozen=True):
    """In a pair of playouts: what the better turn won more, and how much of that was luck."""

    wins: float
    luck: float


def review_battle(seed: int, number: int) -> ReviewedBattle:
    skirmish, pair = SKIRMISHES[number % len(SKIRMISHES)], PAIRS[number % len(PAIRS)]
    scenario = find_scenario(skirmish)
    swapped = number // len(SKIRMISHES) % 2
    players = dict(zip(scenario.sides, pair[::-1] if swapped else pair, strict=True))
    matchup = Matchup(start=scenario.setup, players=players, seed=seed)
    start, commands, _record = play_battle(matchup, number)
    match = Match(start, matchup.seats, MatchInfo(skirmish))
    for command in commands:
        match.play(command)
    costs, mistakes = defaultdict[str, list[float]](list), []
    for _step, judged in sorted(Review(match).finish().judged.items()):
        player, step = players[judged.turn.side], judged.worst_step
        costs[player].append(judged.cost)
        if judged.worst.is_mistake:
            both = judged.turn.commands_from(step), judged.worst.better
            played, better = ([each.step() for each in commands] for commands in both)
            label = f"{skirmish}-{number}-{step}-{player}"
            mistakes.append(Mistake(label, match.state_at(step), judged.cost, played, better))
    return ReviewedBattle(dict(costs), mistakes)


def play_pair(mistake: Mistake, seed: int, number: int) -> Gain:
    dice = Random(f"{seed}/{mistake.label}/{number}").randrange(10**9)
    start = replace(mistake.state, seed=Seed(dice))
    played, better = (
        _play_out(start, [command_from(step) for step in steps])
        for steps in (mistake.played, mistake.better)
    )
    return Gain(better.wins - played.wins, better.luck - played.luck)


def _play_out(start: BattleState, turn: list[Command]) -> Gain:
    """The turn for as long as these dice leave it legal, and then `normal` for everybody."""
    assert start.decider
    battle, state, commands = Battle(start), start, list[Command]()
    while turn and state.order.active == start.order.active and not state.result:
        if state.pending and commands:
            commands.append(choose(DEFAULT_PLAYER, state, rng_seed_for(state)))
        elif battle.check(turn[0]):
            break
        else:
            commands.append(turn.pop(0))
        battle.play(commands[-1])
        state = battle.state()
    middle, rest, _record = play_battle(Matchup(start=state, seed=start.seed.value), 1)
    battle, team = Battle(middle), start.decider.identity.team
    for command in rest:
        battle.play(command)
    with battle.opened() as world:
        result = settled_chances(world)
    assert result
    luck = luck_of(start, commands).get(team, 0) + luck_of(middle, rest).get(team, 0)
    return Gain(result[team], luck)


def _kept(file: Path, kind: type[T], work: Callable[[], T]) -> T:
    if not file.exists():
        write_atomically(file, msgspec.json.encode(work()))
    return msgspec.json.decode(file.read_bytes(), type=kind)


def _all_kept(pool: Executor, kind: type[T], jobs: dict[Path, Callable[[], T]]) -> list[T]:
    futures = [pool.submit(_kept, file, kind, work) for file, work in jobs.items()]
    return [each.result() for each in futures]


def _mean(values: Sequence[float]) -> str:
    """In points, with its 95% interval."""
    spread = 196 * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("nan")
    return f"{100 * fmean(values):.1f} ± {spread:.1f}"


def costs_report(battles: Sequence[ReviewedBattle]) -> Iterator[str]:
    for pair in PAIRS:
        met = [each.costs for each in battles if set(each.costs) == set(pair)]
        if met:
            first, second = ([cost for each in met for cost in each[name]] for name in pair)
            verdict = "less" if fmean(first) < fmean(second) else "NOT less"
            told = f"a turn of {pair[0]} costs {_mean(first)}, and of {pair[1]} {_mean(second)}"
            yield f"{told} ({len(met)} battles)" + (f": {verdict}" if pair[0] == "hard" else "")


def mistakes_report(mistakes: Sequence[Mistake], gains: Sequence[Sequence[Gain]]) -> Iterator[str]:
    claimed = fmean(each.cost for each in mistakes)
    wins = [fmean(each.wins for each in pairs) for pairs in gains]
    skill = [fmean(each.wins - each.luck for each in pairs) for pairs in gains]
    share = fmean(wins) / claimed
    yield f"{len(mistakes)} mistakes, claimed to cost {100 * claimed:.1f} on average"
    yield f"the suggestion wins more by {_mean(wins)}, in {len(gains[0])} paired playouts of each"
    yield f"that is {share:.0%} of the claim: {'at least' if share >= 0.5 else 'LESS than'} half"
    yield f"less the luck of the playouts, which the evaluator measures: {_mean(skill)}"


@click.command(help=__doc__)
@click.option("--seed", default=0, show_default=True)
@click.option("--battles", default=48, show_default=True, type=click.IntRange(1))
@click.option("--mistakes", default=30, show_default=True, type=click.IntRange(0))
@click.option("--playouts", default=40, show_default=True, type=click.IntRange(1))
@click.option("--jobs", default=cores(), type=click.IntRange(1))
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_cache_path("contrasto") / "review",
    help="Where results are kept, so that a run that is stopped goes on where it was.",
)
def main(seed: int, battles: int, mistakes: int, playouts: int, jobs: int, cache: Path) -> None:
    sources = [Path(__file__), *sorted(Path(review_package.__file__).parent.glob("*.py"))]
    digest = blake2b(b"".join(map(Path.read_bytes, sources)), digest_size=4).hexdigest()
    folder, pool = cache / f"{code_digest()}-{digest}-{seed}", WorkerPool(jobs)
    try:
        reviews = _all_kept(
            pool,
            ReviewedBattle,
            {folder / f"{n}.json": partial(review_battle, seed, n) for n in range(battles)},
        )
        click.echo("\n".join(costs_report(reviews)))
        found = [mistake for each in reviews for mistake in each.mistakes]
        drawn = Random(seed).sample(found, min(mistakes, len(found)))
        click.echo(f"{len(found)} mistakes were found, and {len(drawn)} drawn from them")
        gains = [
            _all_kept(
                pool,
                Gain,
                {
                    folder / each.label / f"{n}.json": partial(play_pair, each, seed, n)
                    for n in range(playouts)
                },
            )
            for each in drawn
        ]
        if drawn:
            click.echo("\n".join(mistakes_report(drawn, gains)))
    finally:
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
