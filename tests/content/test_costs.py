"""The tool that checks costs finds values that are known beforehand."""

from math import exp
from random import Random

import pytest
from click.testing import CliRunner

from game.files.content.reader import shipped_content
from tools import costs
from tools.costs import Bout, bout, drafted, worths


def test_the_fit_finds_true_worths_behind_wrong_costs():
    true, listed = {"a": 6, "b": 12, "c": 18}, {"a": 12, "b": 12, "c": 12}
    dice, bouts = Random(1), []
    for _ in range(300):
        red, blue = drafted(listed, dice)
        lead = sum(true[key] for key in red) - sum(true[key] for key in blue)
        bouts.append(Bout((red, blue), 1 / (1 + exp(-lead / 8))))
    assert worths(bouts, listed) == pytest.approx(true, abs=0.1)


def test_a_bout_is_scored_for_red():
    strong, weak = ("knight", "axeman", "duellist", "archer"), ("envoy", "envoy")
    assert bout("duel", (strong, weak), "plain", 1).score == 1
    assert bout("bridge", (weak, strong), "plain", 1).score == 0


def test_the_command_lists_every_fighter_with_its_cost():
    result = CliRunner().invoke(costs.main, ["-n", "2", "--player", "plain"])
    for key, profile in shipped_content().roster.items():
        assert f"| `{key}` | {profile.cost} |" in result.output
