"""Each scenario under fixtures/cases checks one rule through its `expect` lines."""

from pathlib import Path

import pytest

from game.files.scenario.reader import read_scenario
from game.play.script.runner import run_script

CASES = sorted((Path(__file__).parents[2] / "fixtures" / "cases").rglob("*.toml"))


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_every_step_is_as_expected(case):
    scenario = read_scenario(case)
    assert any(step.expect for step in scenario.steps)
    assert [step.mismatches for step in run_script(scenario).steps] == [()] * len(scenario.steps)
