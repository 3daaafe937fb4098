import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli import play
from game.cli.main import contrasto
from game.files.user.settings import open_settings
from game.play.launch import BareMap
from game.play.match.saving import save_named
from tests.own_files import SCENARIO, open_field, written

MAPS = Path(__file__).parents[1] / "fixtures" / "maps"


@pytest.fixture
def played(monkeypatch):
    """`played(*arguments)` gives the command's result, and what a window would have launched."""

    class FakeRoutes:
        def launch(self, target):
            self.target = target

    def run(*arguments):
        routes = FakeRoutes()
        monkeypatch.setattr(play, "run_window", lambda route: route(routes))
        result = CliRunner().invoke(contrasto, ["play", *map(str, arguments)])
        return result, vars(routes).get("target")

    return run


def players(match):
    return {side: seat.player for side, seat in match.seats.items()}


def launched(*arguments, **changes):
    env = {key: value for key, value in (os.environ | changes).items() if value is not None}
    command = [sys.executable, "-m", "game", *arguments]
    return subprocess.run(command, env=env, capture_output=True, timeout=60, check=False)


def test_the_first_side_is_human_and_the_others_normal(played):
    assert players(played("tavern")[1]) == {"red": "human", "blue": "normal", "green": "normal"}


def test_sides_and_the_seed_can_be_given(played):
    arguments = "duel", "--side", "RED=Hard", "--side", "blue=human", "--seed", 7
    match = played(*arguments)[1]
    assert players(match) == {"red": "hard", "blue": "human"}
    assert match.state == played(*arguments)[1].state != played("duel")[1].state


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        (["bridge", "--side", "rde=hard"], 'did you mean "red"'),
        (["bridge", "--side", "red=hrad"], 'did you mean "hard"'),
        (["bridge", "--side", "hard"], "blue=hard"),
        (["brigde"], 'did you mean "bridge"'),
        (["nowhere.tmx"], "nowhere.tmx"),
        ([MAPS / "error-truncated.tmx"], "error-truncated.tmx"),
        ([MAPS / "flips.expected.json"], "flips.expected.json"),
    ],
)
def test_bad_input_is_reported_before_any_window_opens(played, arguments, expected_text):
    result, opened = played(*arguments)
    assert (result.exit_code, opened) == (2, None)
    assert expected_text in result.stderr


def test_a_scenario_with_no_enemies_is_no_battle(played, tmp_path):
    result, _ = played(written(tmp_path / "alone.toml", SCENARIO.replace("south", "north")))
    assert result.exit_code == 2
    assert "two opposing sides" in result.stderr


@pytest.mark.parametrize(
    "starts",
    [(), (("red", 1, 1, ""), ("blue", 9, 6, "")), (("red", 1, 1, "ogre"), ("blue", 9, 6, ""))],
)
def test_a_map_that_does_not_name_everyone_asks_for_squads(played, tmp_path, starts):
    path = written(tmp_path / "field.tmx", open_field(*starts))
    opened = played(path, "--side", "blue=hard", "--seed", 3)[1]
    assert opened == BareMap(opened.board, {"blue": "hard"}, 3)


def test_a_map_that_names_its_fighters_is_a_battle(played, tmp_path):
    text = open_field(("red", 1, 1, "ogre"), ("blue", 9, 6, "mage"))
    match = played(written(tmp_path / "field.tmx", text))[1]
    assert [each.id for each in match.state.fighters] == ["ogre", "mage"]


def test_a_file_from_elsewhere_takes_no_shipped_skirmishs_record(played, tmp_path, home):
    assert played("bridge")[1].info.scenario == "bridge"
    assert played(written(tmp_path / "bridge.toml", SCENARIO))[1].info.scenario == "custom"
    own = written(home / "scenarios" / "bridge.toml", SCENARIO)
    assert played(own)[1].info.scenario == "own/bridge.toml"


def test_a_json_file_may_be_a_map_or_a_save(played):
    assert isinstance(played(MAPS / "json-zlib.json")[1], BareMap)
    match = played("duel")[1]
    path = save_named(match, "Dawn")
    resumed = played(path, "--side", "blue=human")[1]
    assert (resumed.state, players(resumed)) == (match.state, {"red": "human", "blue": "human"})
    assert played(path, "--seed", 1)[0].exit_code == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["play", "duel"]])
def test_with_no_display_it_says_so(arguments):
    result = launched(*arguments, SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert result.returncode == 2
    assert b"no display" in result.stderr


def test_the_terminal_follows_the_language_in_the_settings():
    open_settings().change(language="it")
    expected_text = launched("--help").stdout
    assert expected_text.startswith(b"Uso: contrasto")
    assert b"contrasto play bridge" in expected_text
