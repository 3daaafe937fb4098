"""Ctrl-C, a closed pipe and a full disk end a command with no traceback and no report."""

import errno
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from game.__main__ import start
from game.cli.main import contrasto


def raising(error):
    def fail(*_arguments):
        raise error

    return fail


def test_ctrl_c_while_starting(monkeypatch):
    monkeypatch.setattr("game.cli.main.main", raising(KeyboardInterrupt()))
    with pytest.raises(SystemExit) as ended:
        start()
    assert ended.value.code == 130


@pytest.mark.parametrize(
    ("error", "status", "expected_text"),
    [
        (KeyboardInterrupt(), 130, ""),
        (OSError(errno.ENOSPC, "full"), 2, "standard output: the file cannot be written (full)\n"),
    ],
)
def test_while_printing(monkeypatch, error, status, expected_text):
    monkeypatch.setattr("game.cli.run.print_json", raising(error))
    result = CliRunner().invoke(contrasto, ["run", "duel", "--json"])
    assert (result.exit_code, result.stderr) == (status, expected_text)


def test_a_closed_pipe_is_no_crash_and_loses_no_rows(home, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "game", "sim", "duel", "-n", "1", "--jobs", "1", "--json"]
    command += ["--csv", tmp_path / "rows.csv"]
    with os.fdopen(writing, "wb") as pipe:
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert result.stderr == b"" and not home.exists()
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 2


def test_with_no_console_an_error_is_shown_in_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr("game.ui.kit.display.show_alert", shown.append)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit):
        contrasto(["play", "lost.toml"])
    assert "lost.toml" in shown[0]
