"""How well a model's chances at the start of each turn foretold the results."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.evaluation.chances.model import ChanceModel, Chances, Weights
from game.battle.state.snapshot import BattleState
from tools.chances.reference import BATTLES, ReferenceModel
from tools.chances.samples import Sample, SampledBattle

Predictor = Callable[[Sample], Chances]
Row = Sequence[object]

_BINS = 10
_RESAMPLES = 2000


def _has_goals(start: BattleState) -> bool:
    return any(goal.kind != "prevail" for goal in start.goals.all)


KINDS: dict[str, Callable[[BattleState], bool]] = {
    "all": lambda start: True,
    "no goal but to prevail": lambda start: not _has_goals(start),
    "goals": _has_goals,
    "three sides": lambda start: len(start.sides) > 2,
    "levels": lambda start: bool(start.grid.levels),
    "techniques": lambda start: any(map(start.techniques_of, start.fighters)),
    "duels": lambda start: len(start.fighters) == 2,
    "six fighters or more": lambda start: len(start.fighters) >= 6,
}


class Score(NamedTuple):
    """Of one battle. `claims` pairs each contender's chance at each turn with its result."""

    squared_error: float
    turns: int
    claims: list[tuple[float, float]]


class Comparison(NamedTuple):
    start: BattleState
    ours: Score
    reference: Score


def learnt(weights: Weights) -> Predictor:
    model = ChanceModel(weights)
    return lambda sample: model(sample.features)


def reference(training: Sequence[SampledBattle], battles: int = BATTLES) -> Predictor:
    model = ReferenceModel(
        [
            (s.totals, each.result)
            for each in training[:battles]
            for s in each.samples
            if s.starts_turn
        ]
    )
    return lambda sample: model(sample.totals)


def compared(
    battles: Sequence[SampledBattle], ours: Predictor, theirs: Predictor
) -> list[Comparison]:
    return [Comparison(each.start, score(each, ours), score(each, theirs)) for each in battles]


def score(battle: SampledBattle, predict: Predictor) -> Score:
    """Half the sum over the teams, which for two teams is the usual Brier score."""
    predictions = [predict(each) for each in battle.samples if each.starts_turn]
    claims = [(p, battle.result[team]) for each in predictions for team, p in each.items()]
    return Score(sum((p - won) ** 2 for p, won in claims) / 2, len(predictions), claims)


def brier(scores: Sequence[Score]) -> float:
    return sum(each.squared_error for each in scores) / sum(each.turns for each in scores)


def calibration_error(scores: Sequence[Score]) -> float:
    """The gap between chances and wins in each tenth of the scale, weighted by its claims."""
    claimed, won = np.array([claim for each in scores for claim in each.claims]).T
    bins = np.minimum(claimed * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, claimed - won)).sum() / len(claimed))


def _gain(comparisons: Sequence[Comparison]) -> str:
    """With an interval from resampling whole battles, as a battle's turns share one result."""
    errors = np.array([(c.ours.squared_error, c.reference.squared_error) for c in comparisons])
    draws = np.random.default_rng(0).integers(len(errors), size=(_RESAMPLES, len(errors)))
    ours, theirs = errors[draws].sum(axis=1).T
    low, high = np.quantile(1 - ours / theirs, (0.025, 0.975))
    return f"{1 - errors[:, 0].sum() / errors[:, 1].sum():.1%} ({low:.0%} to {high:.0%})"


def table(comparisons: Sequence[Comparison]) -> Iterator[Row]:
    yield (
        *("kind", "battles", "turns", "Brier score", "the reference's"),
        *("better by (95% interval)", "calibration error", "the reference's"),
    )
    for kind, belongs in KINDS.items():
        if chosen := [each for each in comparisons if belongs(each.start)]:
            both = [each.ours for each in chosen], [each.reference for each in chosen]
            yield (
                *(kind, len(chosen), f"{sum(each.turns for each in both[0]):,}"),
                *(f"{brier(each):.4f}" for each in both),
                _gain(chosen),
                *(f"{100 * calibration_error(each):.1f}" for each in both),
            )
