"""The goal of a custom skirmish."""

import pytest

from game.files.content.reader import all_content
from game.files.content.search_paths import MAPS
from game.files.scenario.goal_warnings import goal_faults
from game.files.scenario.reader import find_scenario, scenario_of_map
from game.files.user.squads import CustomSide
from game.play.skirmish.custom import scenario_of_draft
from game.play.skirmish.draft import Draft
from game.play.skirmish.goals import goal_choices
from game.play.skirmish.ground import read_ground
from tests.own_files import written

SIDES = CustomSide("human", 1, ("mob", "ogre", "envoy")), CustomSide("easy", 2, ("warden", "mage"))


def setup_on(board, goal=None):
    board = scenario_of_map(MAPS.find(board)) if isinstance(board, str) else board
    draft = Draft(board=board, content=all_content(), points=99, custom_sides=SIDES, goal=goal)
    return scenario_of_draft(draft).setup


def test_a_shipped_map_keeps_the_goal_of_its_skirmish_unless_another_is_chosen():
    assert setup_on("ford").goals == find_scenario("ford").setup.goals
    assert [goal.kind for goal in setup_on("ford", "rout").goals.all] == ["prevail"]
    assert "own" not in goal_choices(scenario_of_map(MAPS.find("bridge")))
    assert [goal.kind for goal in setup_on("bridge", "own").goals.all] == ["prevail"]


def test_the_one_whom_a_goal_names_is_played_by_one_of_its_kind():
    assert {goal.fighter for goal in setup_on("ambush").goals.all} == {"envoy", None}


def test_a_scene_keeps_its_goal(tmp_path):
    text = 'sandbox = true\ngrid = ".........."\n[[goal]]\nkind = "hold"\nsquares = [[4, 0]]'
    goals = setup_on(read_ground(written(tmp_path / "yard.toml", text))).goals
    assert (goals.all[0].squares, goals.sandbox) == (((4, 0),), False)


def test_each_team_is_led_by_its_dearest():
    assert [goal.fighter for goal in setup_on("duel", "leaders").goals.all] == [
        "ogre",
        "mage",
        None,
    ]


def test_the_middle_of_the_bridge_is_the_broad_bridge_and_not_the_narrow_one():
    squares = setup_on("bridge", "hold").goals.all[0].squares
    assert all(7 <= x <= 11 and y in (5, 6) for x, y in squares)


@pytest.mark.parametrize("goal", ["hold", "survive", "escape"])
@pytest.mark.parametrize("board", ["bridge", "inn", "rooftops", "tavern"])
def test_every_goal_can_be_met(board, goal):
    state = setup_on(board, goal).initial_state(0)
    assert state.goals.all[0].kind == goal
    assert not any(goal_faults(state))
