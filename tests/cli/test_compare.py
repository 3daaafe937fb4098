import json

import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from game.files.content.search_paths import SCENES
from tests.own_files import written

QUICK = ("--side", "red=plain", "--side", "blue=plain", "--jobs", "1", "--seed", "3")


def compare(*arguments):
    return CliRunner().invoke(contrasto, ["compare", *arguments])


def test_a_rule_that_matters_is_more_than_noise():
    result = compare("trip", "--set", "battle.rounds=1", "-n", "20", "--json", *QUICK)
    report = json.loads(result.stdout)
    assert (report["battles"], report["b"]["draws"], report["beyond_noise"]) == (20, 20, True)
    assert report["difference"] == -report["a"]["wins"]["red"] / 20


def test_a_maneuver_that_is_never_chosen_gets_a_warning():
    result = compare("duel", "--without", "red=trip", "-n", "3", *QUICK)
    assert "B: Red without Trip" in result.stdout
    assert "almost never chose Trip" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Say how B differs"),
        (("--set", "prone.dise=2"), '"dice"'),
        (("--set", "prone.dice=99"), "0 to 30"),
        (("--set", "prone"), "prone.dice=2"),
        (("--without", "red=trip,shove"), "one action"),
    ],
)
def test_bad_options_are_explained(arguments, words):
    result = compare("trip", *arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_technique_that_a_step_invents_can_be_gone_without(tmp_path):
    steps = """
        [[step]]
        do = "invent"
        techniques = [{ id = "smite", name = "Smite", roll = "none", effects = [{ wounds = 30 }] }]
        [[step]]
        do = "teach"
        fighter = "ogre"
        techniques = ["smite"]
    """
    scene = SCENES.find("shove").read_text(encoding="utf-8").split("[[step]]")[0]
    path = written(tmp_path / "smiting.toml", scene + steps)
    result = compare(str(path), "--without", "red=smite", "-n", "2", "--jobs", "1", "--json")
    report = json.loads(result.stdout)
    assert [report[each]["actions"]["red"].get("smite") for each in "ab"] == [2, None]
