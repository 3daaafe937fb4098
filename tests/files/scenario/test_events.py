"""Leaders, reinforcements, events and bonus objectives, as a scenario's keys."""

import pytest

from game.battle.actions.end import End
from game.battle.battle import Battle
from game.files.io.warnings import collected_warnings
from game.files.scenario.reader import read_scenario
from game.files.scenario.writer import ScenarioExport, scenario_toml
from game.model.message import BadInput
from game.play.match.match import Match, Seat
from game.play.match.saving import load_match, save_named
from game.play.match.scene import scene_of
from game.text.goals import goal_sentences, schedule_sentences
from game.text.names import fighter_name
from game.text.say import explain
from tests.own_files import written

FILE = """
grid = ["........", "........"]
fighter = [
    { id = "ada", side = "red", like = "knight", at = [0, 0] },
    { id = "bo", side = "blue", like = "rogue", at = [7, 0] },
    { id = "cy", side = "blue", like = "mage", at = [7, 0], arrives = 3 },
]
goal = [{ kind = "leader", fighter = "bo" }]
bonus = [
    { kind = "seize", side = "red", squares = [[3, 1]] },
    { kind = "swift", side = "red", rounds = 4 },
]
event = [{ round = 2, terrain = "Fire", area = [[4, 0], [4, 1]], spreads = 2 }]
"""


def read(tmp_path, old="", new=""):
    return read_scenario(written(tmp_path / "siege.toml", FILE.replace(old, new)))


def test_they_are_read_and_told(tmp_path):
    state = read(tmp_path).setup.initial_state(0)
    assert [each.id for each in state.fighters] == ["ada", "bo"]
    assert "cinderfall" in state.repertoire.techniques
    assert goal_sentences(state)[1] == "Bring down Bo, the leader of Blue"
    assert schedule_sentences(state) == [
        "Round 2. Fire on the marked squares, and it spreads",
        "Round 3. Blue is joined by: Mage",
    ]


@pytest.mark.parametrize("turns", [0, 2, 4])
def test_a_scene_and_a_save_keep_what_is_still_to_come(tmp_path, turns):
    match = Match.of(read(tmp_path), {"red": Seat(), "blue": Seat()}, 1)
    for _ in range(turns):
        match.play(End())
    path = tmp_path / "scene.toml"
    written(path, scenario_toml(ScenarioExport(name="Scene", start=match.state), path))
    scene = scene_of(read_scenario(path)).position
    assert (scene.schedule, scene.goals) == (match.state.schedule, match.state.goals)
    loaded = load_match(save_named(match, "kept"))
    assert (loaded.state, loaded.has_gaps) == (match.state, False)
    assert Battle(scene).state().grid == match.state.grid


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("round = 2", "round = 1", 'event 1, key "round"'),
        ('"Fire"', '"wall"', 'event 1, key "terrain"'),
        ("[4, 1]]", "[4, 9]]", "event 1"),
        ("area = [[4, 0], [4, 1]], ", "", '"squares"'),
        ("spreads", "spread", 'did you mean "spreads"'),
        (", rounds = 4", "", "bonus 2"),
        ('"seize", side = "red"', '"seize", side = "rde"', 'did you mean "red"'),
        ('"cy", side = "blue"', '"cy", side = "green"', "needs a fighter on the board"),
        ('fighter = "bo"', 'fighter = "cy"', "goal 1"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, words):
    with pytest.raises(BadInput) as raised:
        read(tmp_path, old, new)
    assert words in explain(raised.value)


@pytest.mark.parametrize(
    ("old", "new"),
    [("arrives = 3", "arrives = 3, join = 2"), ("[[3, 1]] }", "[[3, 1]], rounds = 2 }")],
)
def test_a_key_that_does_nothing_gets_a_warning(tmp_path, old, new):
    with collected_warnings() as found:
        read(tmp_path, old, new)
    assert len(found) == 1


def test_a_reinforcement_has_its_name_before_it_arrives(tmp_path):
    assert fighter_name(read(tmp_path).setup.initial_state(0), "cy") == "Cy"
