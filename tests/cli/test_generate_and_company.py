import json

import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from game.files.scenario.reader import read_scenario
from game.play.generator.skirmish import generate

QUICK = ("company", "sim", "--player", "random", "--difficulty", "Hard", "--seed", "3")


def invoke(*arguments):
    return CliRunner().invoke(contrasto, [str(each) for each in arguments])


def test_generate_writes_the_skirmish_of_that_seed(tmp_path):
    result = invoke("generate", "--seed", 7, path := tmp_path / "new" / "seven.toml")
    assert (result.exit_code, result.stderr) == (0, "")
    assert read_scenario(path).setup == generate(7).scenario().setup
    assert generate(7).scenario().name in result.stdout


@pytest.mark.parametrize("name", ["seven.json", "folder.toml"])
def test_generate_refuses_what_could_not_be_a_scenario(tmp_path, name):
    (tmp_path / "folder.toml").mkdir()
    result = invoke("generate", tmp_path / name)
    assert (result.exit_code, name in result.stderr) == (2, True)


def test_company_sim_gives_the_same_for_any_number_of_jobs():
    one, two = (json.loads(invoke(*QUICK, "-n", 2, "--json", "--jobs", n).stdout) for n in (1, 2))
    assert one == two
    assert (one["runs"], one["won"], one["interrupted"]) == (2, 0, False)
    assert one["battles"]["mean"] == sum(each["fought"] for each in one["stages"]) / 2
    assert [each["runs"] for each in one["companies"].values()] == [1, 1, 0]


def test_company_sim_tells_it_in_words():
    assert "Runs: 0 of 1 won" in invoke(*QUICK, "-n", 1, "--company", "star").stdout
