"""Fits the weights: the game's `ChanceModel` over whole arrays, so that it has a gradient."""

from collections.abc import Iterable, Sequence
from typing import Any

import autograd.numpy as anp
import msgspec
import numpy as np
from autograd import value_and_grad
from autograd.extend import defvjp, primitive
from autograd.misc import flatten
from autograd.tracer import getval
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from game.ai.evaluation.chances.features import Features
from game.ai.evaluation.chances.fighter_features import FIGHTER_FEATURES
from game.ai.evaluation.chances.goal_features import GOAL_FEATURES
from game.ai.evaluation.chances.model import Weights
from tools.chances.samples import SampledBattle

Array = NDArray[np.float64]
Parameters = dict[str, Any]
"""Shaped like `Weights`, with an array for each table of features."""

_MOST_TEAMS = 3
_TINY = 1e-30
_DECIDING = {
    *(("hold", "secure_win"), ("escape", "arrives_soon"), ("survive", "last_rounds")),
    *(("time", "last_rounds"), ("time", "lead")),
}
"""By the rules these all but settle a battle, but they are too rare to be learnt from nothing."""


class Recipe(Struct, frozen=True):
    """Chosen by `validate`, which leaves each training place out in turn."""

    ridge: float = 0.5
    goal_ridge: float = 0.15
    """How firmly the fighters' weights, and the goals', are held to their prior."""
    trace: float = 0.3
    """TD(λ): a position's target is the next one's, with this share, and else its estimate."""
    sweeps: int = 8
    steps: int = 30
    confidence: float = 0.85
    longest: int = 40
    """A battle with more positions counts for no more than so many."""


class Positions:
    """A slot is one team's place in one position."""

    def __init__(self, positions: Sequence[tuple[Sequence[str], Features]]) -> None:
        fighters: list[tuple[float, ...]] = []
        slots: list[int] = []
        pursuits: dict[str, list[tuple[float, ...]]] = {kind: [] for kind in GOAL_FEATURES}
        for position, (teams, features) in enumerate(positions):
            slot = {team: position * _MOST_TEAMS + n for n, team in enumerate(teams)}
            for team, members in features.fighters.items():
                fighters += members
                slots += [slot[team]] * len(members)
            for team, kind, values in features.pursuits:
                pursuits[kind].append((slot[team], *values))
        self._size, self._slots = len(positions) * _MOST_TEAMS, np.array(slots)
        self._fighters = np.array(fighters, dtype=float)
        self._present = np.bincount(self._slots, minlength=self._size) > 0
        rows = {kind: np.array(each, dtype=float) for kind, each in pursuits.items() if each}
        self._pursuits = {kind: (r[:, 0].astype(int), r[:, 1:]) for kind, r in rows.items()}

    def chances(self, p: Parameters) -> Any:
        """A row for each position, and a column for each team."""
        each = anp.exp(p["bias"] + anp.dot(self._fighters, p["fighter"]))
        strengths = anp.log(_summed(each, self._slots, self._size) + ~self._present)
        scores = p["ratio"] * strengths + p["mass"] * anp.exp(strengths / 2)
        scores = anp.reshape(scores - 1e3 * ~self._present, (-1, _MOST_TEAMS))
        fight = anp.ravel(scores - _log_sum(scores))
        odds = anp.exp(fight)
        for kind, (slots, values) in self._pursuits.items():
            own = p["pursuits"][kind]
            standing = own["fight"] * fight[slots] + own["strength"] * strengths[slots]
            pursuit = anp.exp(own["bias"] + standing + anp.dot(values, own["features"]))
            odds = odds + _summed(pursuit, slots, self._size)
        odds = anp.reshape(odds, (-1, _MOST_TEAMS))
        return odds / anp.sum(odds, axis=1, keepdims=True)


class Table:
    """Some battles: the positions that were `played`, and those that the dice might have led to."""

    def __init__(self, battles: Sequence[SampledBattle]) -> None:
        self.lengths = [len(battle.samples) for battle in battles]
        self._results = np.array([_padded(battle.result.values()) for battle in battles])
        samples = [(list(b.result), sample) for b in battles for sample in b.samples]
        self.played = Positions([(teams, sample.features) for teams, sample in samples])
        self._settled_luck = np.zeros((len(samples), _MOST_TEAMS))
        rolled, rows, shares = [], [], []
        for row, (teams, sample) in enumerate(samples):
            for share, outcome in sample.luck:
                if isinstance(outcome, Features):
                    rolled.append((teams, outcome))
                    rows.append(row)
                    shares.append(share)
                else:
                    self._settled_luck[row] += share * _padded(map(outcome.__getitem__, teams))
        self._rolled = Positions(rolled)
        self._to_luck = csr_array((shares, (rows, range(len(rows)))), (len(samples), len(rows)))

    def targets(self, p: Parameters, trace: float) -> Array:
        """What became of each position, less the luck on the way, which is noise of mean zero.

        Later estimates have seen fewer choices than the result has, and so teach more quickly.
        """
        estimates = self.played.chances(p)
        luck = self._settled_luck + self._to_luck @ self._rolled.chances(p)
        targets, row = np.zeros(estimates.shape), len(estimates)
        for length, result in zip(self.lengths[::-1], self._results[::-1], strict=True):
            later = result
            for _ in range(length):
                row -= 1
                targets[row] = later - luck[row]
                later = trace * targets[row] + (1 - trace) * estimates[row]
        return targets


def _padded(chances: Iterable[float]) -> Array:
    return np.array([*chances, *[0.0] * _MOST_TEAMS][:_MOST_TEAMS])


def _log_sum(rows: Any) -> Any:
    greatest = np.max(getval(rows), axis=1, keepdims=True)
    return greatest + anp.log(anp.sum(anp.exp(rows - greatest), axis=1, keepdims=True))


def _sum_by_slot(values: Array, slots: NDArray[np.int64], size: int) -> Any:
    return np.bincount(slots, values, size)


_summed = primitive(_sum_by_slot)
defvjp(_summed, lambda _, values, slots, size: lambda slope: slope[slots])


def _shaped(bias: float, weight: float, scale: float, goal: float) -> Parameters:
    pursuits = {
        kind: {
            "bias": bias,
            "fight": goal,
            "strength": goal,
            "features": np.full(len(features._fields), goal),
        }
        for kind, features in GOAL_FEATURES.items()
    }
    fighter = np.full(len(FIGHTER_FEATURES), weight)
    return {"bias": bias, "fighter": fighter, "ratio": scale, "mass": scale, "pursuits": pursuits}


def _prior() -> Parameters:
    prior = _shaped(-2.0, 0.08, 1.0, 0.4)
    for kind, features in GOAL_FEATURES.items():
        for index, name in enumerate(features._fields):
            if (kind, name) in _DECIDING:
                prior["pursuits"][kind]["features"][index] = 1.3
    return prior


def _bounds() -> tuple[Array, Array]:
    least, most = _shaped(-np.inf, 0.0, 0.0, 0.0), _shaped(np.inf, np.inf, np.inf, np.inf)
    # When the rounds run out, strength counts for nothing. And one round seldom ends a battle,
    # which the few that are played to their last cannot teach.
    most["pursuits"]["time"] |= {"fight": 0.0, "strength": 0.0}
    least["pursuits"]["time"]["bias"] = 1.5
    return flatten(least)[0], flatten(most)[0]


def fit(battles: Sequence[SampledBattle], recipe: Recipe) -> Weights:
    return replace(as_weights(fitted(Table(battles), recipe)), confidence=recipe.confidence)


def fitted(table: Table, recipe: Recipe) -> Parameters:
    prior, unflatten = flatten(_prior())
    least, most = _bounds()
    ridge, _ = flatten(_shaped(0.001, recipe.ridge, 0.01, recipe.goal_ridge))
    shares = [1 / max(length, recipe.longest) for length in table.lengths]
    counts = np.repeat(shares, table.lengths)[:, None]

    def loss(flat: Array, targets: Array) -> Any:
        surprise = -anp.sum(
            counts * targets * anp.log(table.played.chances(unflatten(flat)) + _TINY)
        )
        return surprise + anp.sum(ridge * (flat - prior) ** 2)

    flat = np.clip(prior, least, most)
    for sweep in range(recipe.sweeps):
        targets = table.targets(unflatten(flat), recipe.trace if sweep else 1.0)
        flat = minimize(
            value_and_grad(loss),
            flat,
            args=(targets,),
            jac=True,
            method="L-BFGS-B",
            bounds=list(zip(least, most, strict=True)),
            options={"maxiter": recipe.steps},
        ).x
    return dict(unflatten(flat))


def as_weights(p: Parameters) -> Weights:
    def named(names: Sequence[str], values: Array) -> dict[str, float]:
        return dict(zip(names, values.round(4).tolist(), strict=True))

    def numbers(table: Parameters, *names: str) -> dict[str, Any]:
        return {name: round(float(table[name]), 4) for name in names}

    pursuits = {
        kind: numbers(own, "bias", "fight", "strength")
        | {"features": named(GOAL_FEATURES[kind]._fields, own["features"])}
        for kind, own in p["pursuits"].items()
    }
    tables = {"fighter": named(FIGHTER_FEATURES, p["fighter"]), "pursuits": pursuits}
    return msgspec.convert(numbers(p, "bias", "ratio", "mass") | tables, Weights)
