"""The tool that learns the win chance."""

import pytest

from game.ai.evaluation.chances.features import Features
from game.ai.evaluation.chances.model import ChanceModel, shipped_weights
from game.battle.state.goals import Goal
from game.files.scenario.reader import find_scenario
from game.play.analysis.review.dice_luck import luck_of
from game.play.sim.playout import Matchup, simulate
from tests.staging import setup_of

for library in ("numpy", "scipy", "autograd"):
    pytest.importorskip(library, reason="it is in the `training` group, not the `test` extra")

from tools.chances import scoring
from tools.chances.battles import PLACES, SCATTERED, matchup
from tools.chances.fitting import Recipe, Table, as_weights, fitted
from tools.chances.samples import replayed, sampled

GOALS = (
    Goal("hold", None, ((3, 0),), 3),
    Goal("escape", "red", ((6, 1),)),
    Goal("protect", "blue", fighter="B"),
    Goal("prevail"),
)


def test_the_model_that_is_fitted_is_the_one_that_the_game_runs(tmp_path):
    players = dict.fromkeys(("red", "blue", "green"), "plain")
    battles = []
    for number, goals in enumerate((GOALS, (Goal("survive", "red", rounds=3),)), 1):
        short = {"battle": {"rounds": 5}}
        setup = setup_of("A.....B C..D...", D={"side": "green"}, goals=goals, rules=short)
        simulate(Matchup(start=setup, players=players, saves=tmp_path), number)
        battles.append(sampled(tmp_path / f"battle-{number:04}.json", 0.2))
    table = Table(battles)
    parameters = fitted(table, Recipe(sweeps=2, steps=5))
    model = ChanceModel(weights := as_weights(parameters))
    samples = [(battle, each.features) for battle in battles for each in battle.samples]
    assert {p.kind for _, features in samples for p in features.pursuits} == set(weights.pursuits)
    for (battle, features), row in zip(samples, table.played.chances(parameters), strict=True):
        chances = model(features)
        assert [chances.get(team, 0) for team in battle.result] == pytest.approx(row, abs=2e-3)


def test_no_held_out_map_is_trained_on():
    grids = {
        split: {find_scenario(place).setup.grid for place in places if place != SCATTERED}
        for split, places in PLACES.items()
    }
    assert matchup("held-out", 1).start.grid in grids["held-out"]
    assert matchup("training", 1).start.grid in grids["training"]
    assert len(grids["held-out"]) == len(PLACES["held-out"])
    assert grids["held-out"].isdisjoint(grids["training"])


def test_the_scores_of_a_model_that_says_80_and_is_right_half_the_time():
    scores = [scoring.Score(0.04 + 0.64, 2, [(0.8, 1), (0.2, 0), (0.8, 0), (0.2, 1)])]
    assert scoring.brier(scores) == pytest.approx(0.34)
    assert scoring.calibration_error(scores) == pytest.approx(0.3)


def test_the_luck_that_training_takes_out_is_the_luck_that_the_review_counts(tmp_path):
    setup = setup_of("AB", rules={"battle": {"rounds": 3}})
    simulate(Matchup(start=setup, players={"red": "plain", "blue": "plain"}, saves=tmp_path), 1)
    battle, match = sampled(path := tmp_path / "battle-0001.json", 0.2), replayed(path)
    model = ChanceModel(shipped_weights())
    taken_out = sum(
        share * (model(outcome) if isinstance(outcome, Features) else outcome)["red"]
        for each in battle.samples
        for share, outcome in each.luck
    )
    counted = luck_of(match.state_at(1), [ply.command for ply in match.history[1:]])["red"]
    assert counted != 0
    assert taken_out == pytest.approx(counted)
