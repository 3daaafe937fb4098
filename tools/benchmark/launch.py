"""Whole processes, from their start."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmark.timing import Row, typical

_CASE = Path(__file__).parents[2] / "tests" / "fixtures" / "cases" / "maneuvers" / "shove.toml"

# The real command, which leaves as soon as its first frame is on the screen.
_TO_THE_MENU = """
import os
from game.cli.main import main
from game.ui.kit.window import Window
Window.run = lambda window: (window.step([]), os._exit(0))
main()
"""


def launches() -> Iterator[Row]:
    with TemporaryDirectory() as cache:
        # An installed game has its bytecode; the median passes over the run that writes it.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}

        def seconds(*arguments: str) -> str:
            line = [sys.executable, *arguments]
            took = typical(
                lambda: subprocess.run(line, env=environment, capture_output=True, check=True), 7
            )
            return f"{took / 1000:.2f} s"

        yield "launch to the menu", seconds("-c", _TO_THE_MENU), "1 s"
        yield (
            "`contrasto run` of a small scenario",
            seconds("-m", "game", "run", str(_CASE)),
            "0.4 s",
        )
