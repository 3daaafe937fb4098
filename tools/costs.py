"""Checks the roster's costs by simulation: `python -m tools.costs`.

Random squads of roughly equal points fight on the mirror-fair maps. A logistic regression of who
won on who fought then gives each fighter's worth, on the scale of the listed costs.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp
from random import Random
from statistics import stdev

import click
from msgspec import Struct
from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER, PLAYERS
from game.battle.setup import Entrant, Setup
from game.files.content.reader import shipped_content
from game.files.scenario.reader import find_scenario
from game.model.position import Position
from game.play.sim.playout import Matchup, simulate
from tools.manual_tables import DOCS, Row, publish

SEED = 1
ARENAS = ("duel", "bridge")
SIDES = ("red", "blue")
RED = SIDES[0]
SQUAD_SIZES = range(2, 5)
WIDEST_GAP = 16
"""Points. Uneven matches show what a point is worth; hopeless ones show nothing."""

_SWEEPS = 150
_RESAMPLES = 20
_RIDGE = 0.02
"""Keeps the fit finite for a fighter that always won or always lost."""

Squads = tuple[tuple[str, ...], tuple[str, ...]]


class Bout(Struct, frozen=True):
    """`score` is red's: 1 for a win, a half for a draw."""

    squads: Squads
    score: float

    @property
    def edge(self) -> Counter[str]:
        """How many more of each fighter red had than blue."""
        edge = Counter(self.squads[0])
        edge.subtract(self.squads[1])
        return edge


def drafted(costs: Mapping[str, int], dice: Random) -> Squads:
    while True:
        red, blue = (tuple(dice.choices(list(costs), k=dice.choice(SQUAD_SIZES))) for _ in SIDES)
        if abs(sum(costs[key] for key in red) - sum(costs[key] for key in blue)) <= WIDEST_GAP:
            return red, blue


def fielded(arena: Setup, starts: Mapping[str, Sequence[Position]], squads: Squads) -> Setup:
    roster = shipped_content().roster
    entrants = (
        Entrant(
            id=f"{side}{n}", name=key, side=side, team=side, profile=roster[key], position=position
        )
        for side, squad in zip(SIDES, squads, strict=True)
        for n, (key, position) in enumerate(zip(squad, starts[side], strict=False))
    )
    return replace(arena, entrants=tuple(entrants))


def bout(arena_id: str, squads: Squads, player: str, seed: int) -> Bout:
    arena = find_scenario(arena_id)
    assert arena.map
    starts = {
        side: sorted(
            (Position(start.at) for start in arena.map.starts if start.side == side),
            # The same order on both sides of the mirror.
            key=lambda at: (at.square[1], at.square[0] * (1 if side == RED else -1)),
        )
        for side in SIDES
    }
    setup = fielded(arena.setup, starts, squads)
    winner = simulate(
        Matchup(start=setup, players=dict.fromkeys(SIDES, player), seed=seed), 1
    ).winner
    return Bout(squads, 0.5 if winner is None else float(winner == RED))


def worths(bouts: Sequence[Bout], costs: Mapping[str, int]) -> dict[str, float]:
    """What each adds to its side's log odds of winning, scaled to add up to the same as `costs`."""
    edges = [each.edge for each in bouts]
    columns = {key: [(n, edge[key]) for n, edge in enumerate(edges) if edge[key]] for key in costs}
    weights, log_odds = dict.fromkeys(costs, 0.0), [0.0] * len(bouts)
    for _ in range(_SWEEPS):
        for key, column in columns.items():
            # A quarter is the most that the logistic curve bends, so no step overshoots.
            slope, bend = -_RIDGE * weights[key], _RIDGE
            for n, edge in column:
                slope += edge * (bouts[n].score - 1 / (1 + exp(-log_odds[n])))
                bend += edge * edge / 4
            weights[key] += slope / bend
            for n, edge in column:
                log_odds[n] += edge * slope / bend
    scale = sum(costs.values()) / (sum(weights.values()) or 1)
    return {key: weight * scale for key, weight in weights.items()}


def table(bouts: Sequence[Bout], costs: Mapping[str, int], dice: Random) -> Iterator[Row]:
    """The margin is two standard errors, by resampling the battles."""
    resampled = [worths(dice.choices(bouts, k=len(bouts)), costs) for _ in range(_RESAMPLES)]
    yield "fighter", "cost", f"worth, from {len(bouts):,} battles"
    for key, worth in worths(bouts, costs).items():
        margin = 2 * stdev(each[key] for each in resampled)
        yield f"`{key}`", costs[key], f"{worth:.1f} ± {margin:.1f}"


@click.command(help="Estimate what each shipped fighter is worth, and print it beside its cost.")
@click.option("-n", "battles", type=click.IntRange(min=1), default=1000, show_default=True)
@click.option("--player", type=click.Choice(PLAYERS), default=DEFAULT_PLAYER, show_default=True)
@click.option("--seed", type=int, default=SEED, show_default=True)
@click.option("--write", is_flag=True, help="Put the table in docs/battles.md.")
def main(battles: int, player: str, seed: int, write: bool) -> None:
    if write and (player, seed) != (DEFAULT_PLAYER, SEED):
        raise click.UsageError("The manual's table is for the default player and seed.")
    costs = {key: profile.cost for key, profile in shipped_content().roster.items()}
    dice = Random(seed)
    with click.progressbar(range(battles), file=sys.stderr) as numbers:
        bouts = [
            bout(ARENAS[n % len(ARENAS)], drafted(costs, dice), player, dice.getrandbits(32))
            for n in numbers
        ]
    publish(table(bouts, costs, dice), "worth", DOCS / "battles.md" if write else None)


if __name__ == "__main__":
    main()
