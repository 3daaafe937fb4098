"""Learns what tips a generated skirmish, and measures how fair the skirmishes then are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from statistics import median
from time import process_time

import click
import msgspec
import numpy as np
from msgspec import Struct
from platformdirs import user_cache_path
from scipy.optimize import minimize
from scipy.special import expit

from game.battle.battle import Battle
from game.files.content.reader import shipped_content
from game.play.analysis.review.dice_luck import luck_of
from game.play.generator.battlefield import BLUE, RED
from game.play.generator.skirmish import generate
from game.play.generator.squads import balance_terms
from game.play.generator.tables import BALANCE_FILE, Balance
from game.play.jobs.pool import WorkerPool
from game.play.sim.batch import cores
from game.play.sim.playout import BattleRecord, Matchup, play_battle, simulate
from tools.manual_tables import DOCS, Row, publish

_FIRST_TRAINING_SEED = 1_000_000
_SLOPE = 0.12
_PRIOR = {"late": -9.0, "mission.survive": 8.0}
"""With the roster's costs: the points that the fit starts from."""
_DOUBT = {"role": 3.0, "late": 6.0, "mission.survive": 8.0, "ground": 0.8}
_USUAL_DOUBT = 1.5
"""How many points each term may well be from its prior."""
_LEFT_OF_THE_NOISE = 0.5
"""About how much of a result's variance is left once the luck of the dice is taken out."""
_GROUND = ("fire", "fall", "chasm")


class Trial(Struct, frozen=True):
    """`score` is red's result less its luck, which has the same mean and less noise."""

    seed: int
    terms: dict[str, int]
    score: float
    rounds: int


def trial(seed: int) -> Trial:
    made = generate(seed)
    start, commands, record = play_battle(Matchup(start=made.scenario().setup, seed=seed), 1)
    battle = Battle(start)
    battle.play(commands[0])
    won = 0.5 if record.winner is None else record.winner == RED
    terms = balance_terms(made.field.idea, made.twists, made.squads)
    score = won - luck_of(battle.state(), commands[1:]).get(RED, 0)
    return Trial(seed, {term: n for term, n in terms.items() if n}, score, record.rounds)


def fitted(trials: Sequence[Trial]) -> Balance:
    """A logistic regression, with each term held to its prior as firmly as that is believed."""
    costs = {key: float(each.cost) for key, each in shipped_content().roster.items()}
    names = sorted({*costs, *(term for each in trials for term in each.terms)})
    terms = np.array([[each.terms.get(name, 0) for name in names] for each in trials])
    scores = np.array([each.score for each in trials])
    prior = np.array([(costs | _PRIOR).get(name, 0.0) for name in names])
    kinds = ("role" if n in costs else n if n in _DOUBT else n.partition(".")[0] for n in names)
    doubt = np.array([_DOUBT.get(kind, _USUAL_DOUBT) for kind in kinds])

    def loss(points: np.ndarray) -> tuple[float, np.ndarray]:
        odds, off = _SLOPE * terms @ points, (points - prior) / doubt
        surprise = np.sum(np.logaddexp(0, odds) - scores * odds) / _LEFT_OF_THE_NOISE
        slope = _SLOPE * terms.T @ (expit(odds) - scores) / _LEFT_OF_THE_NOISE
        return surprise + off @ off / 2, slope + off / doubt

    points = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return Balance(dict(zip(names, points.round(1).tolist(), strict=True)))


@click.group(help=__doc__)
def main() -> None:
    pass


jobs_option = click.option("--jobs", type=click.IntRange(1), default=cores(), help="Processes.")


@main.command(help="Play new seeds once each, refitting after every batch, and write the points.")
@click.option("-n", "battles", type=click.IntRange(1), default=800)
@click.option("--batch", type=click.IntRange(1), default=200)
@click.option(
    "--trials",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    default=user_cache_path("contrasto") / "generated.jsonl",
    help="Where the results are kept, so that a run that is stopped goes on where it was.",
)
@jobs_option
def fit(battles: int, batch: int, file: Path, jobs: int) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()
    trials = msgspec.json.Decoder(Trial).decode_lines(file.read_bytes())
    while True:
        points = fitted(trials) if trials else fitted([Trial(0, {}, 0.5, 0)])
        BALANCE_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(points)) + b"\n")
        if len(trials) >= battles:
            break
        seeds = range(len(trials), min(battles, (len(trials) // batch + 1) * batch))
        # New workers read the new points, and so try the squads that now look even.
        with WorkerPool(jobs) as pool, file.open("ab", buffering=0) as kept:
            for each in pool.map(trial, (_FIRST_TRAINING_SEED + seed for seed in seeds)):
                trials.append(each)
                kept.write(msgspec.json.encode(each) + b"\n")


def battles_of(seed: int, count: int) -> list[BattleRecord]:
    matchup = Matchup(start=generate(seed).scenario().setup, seed=seed)
    return [simulate(matchup, number) for number in range(1, count + 1)]


def _rows(seeds: range, count: int, pool: Executor) -> Iterator[Row]:
    began = process_time()
    made = [generate(seed) for seed in seeds]
    scenarios = [each.scenario() for each in made]
    each_took = (process_time() - began) / len(scenarios)
    played = list(pool.map(battles_of, seeds, [count] * len(seeds)))
    every = [record for records in played for record in records]
    shares = [sum(each.winner == RED for each in records) / count for records in played]
    for each, share in zip(made, shares, strict=True):
        click.echo(
            f"{each.seed} {share:.0%} {each.field.idea} {each.twists} {each.squads}", err=True
        )
    fair = sum(0.25 <= share <= 0.75 for share in shares)
    mirrors = sum(Counter(each.squads[RED]) == Counter(each.squads[BLUE]) for each in made)
    hurt = sum(not set(_GROUND).isdisjoint(each.harms) for each in every) / len(every)
    yield "what", "measured", "target"
    yield "seeds won 25 to 75% by red", f"{fair} of {len(made)}", "four in five"
    yield "mirrors", f"{mirrors} of {len(made)}", "at most a quarter"
    yield "last round", f"{np.mean([each.timed_out for each in every]):.1%}", "under 2%"
    yield "median rounds", f"{median(each.rounds for each in every):g}", "8 or fewer"
    yield "the ground wounds somebody, or takes them", f"{hurt:.0%}", "at least a third"
    yield "making one", f"{1000 * each_took:.0f} ms", "500 ms"


@main.command(
    help="Play seeds that the fit never saw, many times each, with `normal` on all sides."
)
@click.option("--first", default=1, help="The first seed.")
@click.option("--seeds", type=click.IntRange(1), default=40)
@click.option("-n", "battles", type=click.IntRange(1), default=30, help="For each seed.")
@jobs_option
@click.option("--write", is_flag=True, help="Put the table in docs/random.md.")
def check(first: int, seeds: int, battles: int, jobs: int, write: bool) -> None:
    if write and first != 1:
        raise click.UsageError("The manual's table is for the seeds from 1.")
    with WorkerPool(jobs) as pool:
        rows = _rows(range(first, first + seeds), battles, pool)
        publish(rows, "fairness", DOCS / "random.md" if write else None)


if __name__ == "__main__":
    main()
