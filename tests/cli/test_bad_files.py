"""What is not a plain file is named for what it is, and is neither waited on nor replaced."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from game.files.io.writing import write_atomically
from game.files.user.settings import open_settings

COMMANDS = [
    *("run {}", "odds {}", "play {}", "lab {}", "replay {}", "sim {}", "sim duel --rules {}"),
    *("sim duel --csv {}", "map check {}", "map render bridge {}"),
]
posix = pytest.mark.skipif(os.name != "posix", reason="needs named pipes and links")


def refusal(command):
    result = CliRunner().invoke(contrasto, command.format("odd.json").split())
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_folder(command):
    Path("odd.json").mkdir()
    assert refusal(command) == "odd.json: this is a folder, not a file\n"


@posix
@pytest.mark.parametrize("command", COMMANDS)
def test_a_pipe(command):
    os.mkfifo("odd.json")
    assert refusal(command) == "odd.json: this is a pipe or a device, not a file\n"
    assert Path("odd.json").is_fifo()


@posix
def test_a_pipe_in_place_of_the_settings_stops_no_launch(home):
    home.mkdir()
    os.mkfifo(home / "settings.json")
    assert open_settings().load_error.cause.code == "file.special"


@posix
def test_a_link_is_written_through():
    Path("link").symlink_to("file")
    write_atomically(Path("link"), b"new")
    assert Path("link").is_symlink() and Path("file").read_bytes() == b"new"


def test_a_file_in_place_of_the_folder_for_saves_is_refused_before_any_battle():
    Path("odd.json").touch()
    assert refusal("sim duel --saves {}") == "odd.json: a file cannot be written there\n"
