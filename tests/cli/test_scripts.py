"""`run`, `odds` and `list`, as a script would call them."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from tests.own_files import SCENE, written

SCENARIO = """grid = "...._"
[[fighter]]
id = "ada"
name = "[red]{0}%s \\u001b[31m Ада"
side = "red"
like = "sparring"
at = [0, 0]
initiative = 10
[[fighter]]
id = "bo"
side = "blue"
like = "sparring"
at = [1, 0]
initiative = 2
[[step]]
do = "shove"
target = "bo"
"""


@pytest.fixture
def call(tmp_path):
    def called(command, more="", *options):
        path = tmp_path / "edge.toml"
        path.write_text(SCENARIO + more, encoding="utf-8")
        return CliRunner().invoke(contrasto, [command, str(path), *options])

    return called


def test_run_explains_each_roll_and_keeps_names_as_text(call):
    result = call("run", "rolls = { attack = 7, damage = 2 }")
    assert result.exit_code == 0
    assert "10 dice = Dexterity 4 + Melee 4 + sword 2" in result.stdout
    assert "[red]{0}%s \ufffd[31m Ада" in result.stdout


@pytest.mark.parametrize(
    ("expect", "expected_text"),
    [
        ("bo.at = [2, 0]", "bo.at is [3, 0], but [2, 0] was expected"),
        ("bo.staggered = false", "bo.staggered is true, but false was expected"),
        ("damage = false", "damage is true, but false was expected"),
        ("clash.dice = 3", 'clash.dice is "none", but 3 was expected'),
        ('refused = "held"', 'refused is "none", but "held" was expected'),
    ],
)
def test_a_failed_expectation_is_named_and_gives_status_1(call, expect, expected_text):
    result = call("run", f"rolls = {{ attack = 7, damage = 2 }}\nexpect = {{ {expect} }}")
    assert (result.exit_code, expected_text in result.stdout) == (1, True)


def test_a_refusal_that_was_not_expected_fails_and_the_run_goes_on(call):
    more = 'rolls.attack = 0\n[[step]]\ndo = "guard"\n[[step]]\ndo = "end"'
    result = call("run", more, "--json")
    steps = json.loads(result.stdout)["steps"]
    assert result.exit_code == 1
    assert [(step["refused"], step["turn"]) for step in steps[1:]] == [
        ("no_action", "ada"),
        (None, "bo"),
    ]
    assert "Main" in steps[1]["reason"]


def test_a_seed_decides_the_dice(call):
    runs = [call("run", "", "--json", "--seed", seed).stdout for seed in "11234"]
    assert runs[0] == runs[1]
    assert len(set(runs)) > 1


def test_odds_ignore_the_last_steps_rolls(call):
    odds = json.loads(call("odds", "rolls = { attack = 0 }", "--json").stdout)
    assert odds["hit"] == odds["effect"] == pytest.approx(0.3882838528)
    assert (
        odds["out"] == odds["crash"] == pytest.approx(1 - odds["damage"]["0"] - odds["damage"]["1"])
    )


def test_odds_for_a_person_set_every_action_side_by_side(call):
    lines = call("odds").stdout.splitlines()
    (shove,) = (line for line in lines if line.startswith("Shove (withering)"))
    assert shove.split()[2:4] == ["39%", "39%"]
    assert any(line.startswith("Charge") and "10 m" in line for line in lines)


def test_odds_from_a_position_that_went_wrong_give_status_1(call):
    result = call("odds", 'with = "bow"\n[[step]]\ndo = "guard"', "--json")
    assert (result.exit_code, json.loads(result.stdout)["effect"]) == (1, 1)
    assert "FAILED at step 1" in result.stderr


def test_odds_of_a_refused_step_are_bad_input(call):
    result = call("odds", 'react = "clash"', "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "edge.toml: step 1: the step is refused (no_reaction)" in result.stderr


def test_an_unknown_scenario_suggests_the_nearest():
    result = CliRunner().invoke(contrasto, ["run", "brige"])
    assert (result.exit_code, 'did you mean "bridge"?' in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["run", "play", "lab", "sim"])
def test_scenes_are_among_the_hints_and_no_far_word_is_suggested(home, command):
    written(home / "scenes" / "cellar.toml", SCENE)
    near, far = (CliRunner().invoke(contrasto, [command, id]).stderr for id in ("celar", "xyzzy"))
    assert 'did you mean "cellar"?' in near
    assert "did you mean" not in far and "cellar" in far


def test_list_has_the_scenes_by_id(home):
    written(home / "scenes" / "cellar.toml", SCENE)
    lines = CliRunner().invoke(contrasto, ["list"]).stdout.splitlines()
    assert lines[-1].split() == ["cellar", "Cellar", "(scene)"]


def test_list_names_the_two_fair_skirmishes():
    listed = json.loads(CliRunner().invoke(contrasto, ["list", "--json"]).stdout)
    sides = {each["id"]: each["sides"] for each in listed if each["kind"] == "skirmish"}
    assert (sides["duel"], sides["bridge"]) == ({"red": 1, "blue": 1}, {"red": 3, "blue": 3})


def test_output_survives_a_windows_code_page(tmp_path):
    path = tmp_path / "edge.toml"
    path.write_text(SCENARIO + "rolls = { attack = 7, damage = 2 }", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp850"}
    line = [sys.executable, "-m", "game", "run", str(path)]
    done = subprocess.run(line, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Initiative 2 -> 1" in done.stdout.decode("cp850")


def test_goals_cannot_cover_more_than_the_largest_map(tmp_path):
    grid = "\n".join(["." * 512] * 512)
    goal = '[[goal]]\nkind = "hold"\narea = [[0, 0], [511, 256]]\n'
    path = tmp_path / "wide.toml"
    path.write_text(SCENARIO.replace('"...._"', f'"""{grid}"""') + goal * 100, encoding="utf-8")
    result = CliRunner().invoke(contrasto, ["run", str(path)])
    assert result.exit_code == 2
    assert "goal 2: together the goals cover more than the limit of 262144" in result.stderr


@pytest.mark.parametrize("command", ["run", "odds"])
def test_an_edit_is_named_in_words(call, command):
    result = call(command, '[[step]]\ndo = "drop"\nitem = "barrel"\nat = [0, 0]')
    assert (result.exit_code, ": Edit (drop)" in result.stdout) == (0, True)
