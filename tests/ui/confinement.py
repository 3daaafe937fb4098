"""Keeping a game that is driven at random inside one folder."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_PATHS_CHANGED = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.rename": 2}
"""Audit events, and how many of their first arguments are paths."""
_LAUNCHING = {"subprocess.Popen", "os.system", "os.startfile", "webbrowser.open"}
_FONT_LISTER = "fc-list"

_active = []


class Escaped(Exception):
    """Something tried to start a program, or to write outside the folder, and was stopped."""


def _is_no_file(target):
    return isinstance(target, int) or os.fsdecode(target) == os.devnull


def _audit(event, arguments):
    if not _active:
        return
    folder, attempts = _active[-1]
    paths = arguments[: _PATHS_CHANGED.get(event, 0)]
    if event == "open" and arguments[2] & _WRITING and not _is_no_file(arguments[0]):
        paths = arguments[:1]
    outside = any(not Path(os.fsdecode(each)).resolve().is_relative_to(folder) for each in paths)
    if outside or (event in _LAUNCHING and arguments[0] != _FONT_LISTER):
        attempts.append(Escaped(event, arguments[:2]))
        raise attempts[-1]


sys.addaudithook(_audit)


@contextmanager
def confined_to(folder):
    """The data folder is inside it, and "Open the folder" opens nothing."""
    attempts = []
    with (
        patch.dict(os.environ, CONTRASTO_HOME=str(folder / "home"), HOME=str(folder)),
        patch("click.launch", return_value=0),
        patch("sys.dont_write_bytecode", True),
    ):
        _active.append((folder.resolve(), attempts))
        try:
            yield
        finally:
            _active.pop()
    if attempts:  # even if the game caught it
        raise attempts[0]
