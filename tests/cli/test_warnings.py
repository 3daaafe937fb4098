"""Warnings go to standard error, and change nothing else."""

import json

import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from game.ui.kit.window import Window
from tests.own_files import SCENARIO, written

EXIT_IN_A_WALL = """
[[goal]]
kind = "escape"
side = "north"
squares = [[2, 0]]
[[step]]
do = "guard"
"""
BATCH = ["-n", "1", "--jobs", "1", "--side", "north=plain", "--side", "south=plain"]


@pytest.fixture
def cellar(home):
    text = SCENARIO.replace("......", "..#...") + EXIT_IN_A_WALL
    return written(home / "scenarios" / "cellar.toml", text)


@pytest.mark.parametrize(
    "command",
    [
        ["list"],
        ["run", "cellar"],
        ["odds", "cellar"],
        ["sim", "cellar", *BATCH],
        ["compare", "cellar", "--set", "charge.damage=1", *BATCH],
    ],
)
def test_every_command_warns_once_and_keeps_its_json_and_status(cellar, home, command):
    stray = written(home / "fighters" / "ada.json", "{}")
    result = CliRunner().invoke(contrasto, [*command, "--json"])
    assert (result.exit_code, bool(json.loads(result.stdout))) == (0, True)
    assert result.stderr.count(f"Warning: {cellar}: goal 1 (escape): ") == 1
    assert result.stderr.count(f"Warning: {stray}: the file is not read") == 1


@pytest.mark.parametrize("command", ["play", "lab"])
def test_a_command_that_opens_the_window_warns_in_both(cellar, monkeypatch, command):
    toasts = []
    monkeypatch.setattr(Window, "run", Window.close)
    monkeypatch.setattr(Window, "toast", lambda _window, text, *_kind: toasts.append(text))
    result = CliRunner().invoke(contrasto, [command, "cellar"])
    assert (result.exit_code, result.stderr.count("its only square")) == (0, 1)
    assert sum("its only square" in text for text in toasts) == 1
