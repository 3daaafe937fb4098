"""Playing a built download as a user would, with no screen."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

_PROGRAMS = {
    "win32": ("Contrasto.exe", "contrasto-cli.exe"),
    "darwin": ("Contrasto.app/Contents/MacOS/Contrasto",) * 2,
}
"""The one for the window, and the one for a terminal."""
_BATTLE = "play duel --side red=normal --side blue=plain --seed 1"
_PATIENCE_SECONDS = 300


def play_in(folder: Path) -> None:
    """A batch on two workers, an export, and a whole battle in the window."""
    window, terminal = (folder / each for each in _PROGRAMS.get(sys.platform, ("Contrasto",) * 2))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        blind = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        environment = os.environ | blind | {"CONTRASTO_HOME": scratch}
        (home / "settings.json").write_text('{"language": "it", "animation": "off"}')

        def run(line: str) -> bytes:
            return subprocess.check_output([terminal, *line.split()], cwd=home, env=environment)

        batch = json.loads(run("sim duel -n 6 --jobs 2 --seed 1 --saves batch --json"))
        if batch["battles"] != 6:
            raise click.ClickException(f"The batch went wrong: {batch}")
        run("export batch/battle-0001.json round.gif --round 1")
        with subprocess.Popen([window, *_BATTLE.split()], cwd=home, env=environment) as game:
            ended = _ends(game, home)
            game.kill()
        if reports := list(home.glob("reports/*.txt")):
            raise click.ClickException(reports[0].read_text(encoding="utf-8"))
        if not ended:
            raise click.ClickException("The battle in the window did not end.")
    click.echo("It played a batch, exported a round, and finished a battle in its window.")


def _ends(game: subprocess.Popen[bytes], home: Path) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while game.poll() is None and time.monotonic() < deadline:
        if any(home.glob("saves/finished/*.json")):
            return True
        time.sleep(0.2)
    return False
