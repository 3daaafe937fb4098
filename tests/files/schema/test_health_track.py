"""A health track as a character sheet writes it, wherever one can stand."""

import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from game.files.content.rulesets import read_ruleset, ruleset_changes
from game.files.scenario.reader import read_scenario
from game.files.schema.health_track import health_track_from
from game.model.message import BadInput
from game.model.sections import FighterRules
from game.text.say import explain
from tests.own_files import SCENARIO, written


@pytest.mark.parametrize(
    "text",
    [
        "0 1 1 2 2 4",
        "-0 -1 -1 -2 -2 -4",
        "-0 -1 -1 -2 -2 -4 Inc",
        "-0, -1, -1, -2, -2, -4, inc.",
        "-0/-1/-1/-2/-2/-4/Incap",
        "−0 −1 −1 –2 –2\u00a0−4 Incapacitato",
        "[0, -1, -1, -2, -2, -4]",
        "-0-1-1-2-2-4",
        "-0x1/-1x2/-2 × 2/-4/Incapacitated",
    ],
)
def test_a_track_is_read_as_a_sheet_writes_it(text):
    assert health_track_from(text) == (0, 1, 1, 2, 2, 4)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("-0 -1 two", '"two" is not a health box'),
        ("-0 -1.5", '"-1.5" is not a health box'),
        ("-0 -31", '"-31" is not a health box'),
        ("-0 Inc -1", '"Inc" can only come once'),
        ("-1x61", "at most 60 boxes"),
    ],
)
def test_what_is_no_track_is_refused_by_its_word(text, told):
    with pytest.raises(BadInput) as refusal:
        health_track_from(text)
    assert told in explain(refusal.value)


@pytest.mark.parametrize(
    "value", ['"-0 -1 -4 Inc"', "[-0, -1, -4]", '["-0", "−1", "-4", "Inc"]', "[0, 1.0, 4]"]
)
def test_a_track_can_stand_in_every_file(tmp_path, value):
    text = f"""{SCENARIO}health = {value}
[roster.brute]
health = {value}
[rules]
fighter.health = {value}
[[step]]
do = "set"
fighter = "ada"
health = {value}
"""
    scenario = read_scenario(written(tmp_path / "a.toml", text))
    ruleset = read_ruleset(written(tmp_path / "b.toml", f"fighter.health = {value}"))
    assert {
        scenario.setup.entrants[1].profile.traits.health,
        scenario.roster["brute"].traits.health,
        scenario.setup.rules[FighterRules].health,
        scenario.steps[0].command.health,
        ruleset[FighterRules].health,
    } == {(0, 1, 4)}


def test_a_track_can_be_set_on_the_command_line():
    options = ["-n", "1", "--jobs", "1", "--side", "red=plain", "--side", "blue=plain"]
    change = ["--set", "fighter.health=-0/-1/Inc"]
    result = CliRunner().invoke(contrasto, ["compare", "duel", *options, *change])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("value", [7, "7", ""])
def test_a_lone_number_could_be_a_penalty_or_a_count_and_is_refused(value):
    with pytest.raises(BadInput) as refusal:
        ruleset_changes({"fighter": {"health": value}})
    assert "expected a health track" in explain(refusal.value)
