"""Record what a release gives for the commands in a folder of tests/fixtures/releases/.

    python -m tools.record_release tests/fixtures/releases/1.0

It is run once, on the release itself. `tests/test_promises.py` then holds later ones to it.
"""

import csv
import json
import shlex
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from click.testing import CliRunner

from game.cli.main import contrasto

_NOT_PROMISED = ("seconds", "reason", "warnings")
"""Timings, and sentences for people."""


def result_of(command: str, folder: Path) -> dict[str, Any]:
    """The exit status and JSON of a command line. A batch also gives its CSV."""
    with TemporaryDirectory() as scratch, chdir(folder):
        words, table = shlex.split(command), Path(scratch, "battles.csv")
        if words[0] in ("sim", "compare"):
            words += "--jobs", "1", "--csv", str(table), "--separator", "comma"
        run = CliRunner().invoke(contrasto, [*words, "--json"], env={"CONTRASTO_HOME": "home"})
        result = {"status": run.exit_code, "json": json.loads(run.stdout, object_hook=_promised)}
        if table.exists():
            result["csv"] = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
        return result


def _promised(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in _NOT_PROMISED}


def options_of(command: click.Command, name: str = "contrasto") -> dict[str, list[str]]:
    """The flags of a command, and of every command under it."""
    found = {name: [flag for each in command.params for flag in each.opts if flag[0] == "-"]}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            inner = command.get_command(context, word)
            assert inner
            found |= options_of(inner, f"{name} {word}")
    return found


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, resolve_path=True, path_type=Path))
def main(folder: Path) -> None:
    commands = (folder / "commands.txt").read_text("utf-8").splitlines()
    results = ({"command": each, **result_of(each, folder)} for each in commands)
    lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in results)
    (folder / "results.jsonl").write_text("".join(lines), "utf-8")
    (folder / "options.json").write_text(json.dumps(options_of(contrasto)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
