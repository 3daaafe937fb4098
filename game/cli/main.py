"""The command group, which loads only the command that is asked for."""

import io
import os
import sys
from importlib import import_module

import click

from game.model.message import BadInput
from game.words.catalog import speak, system_language
from game.words.say import explain, say

BAD_INPUT = 2
UNEXPECTED_ERROR = 3

# Each module under game.cli holds one click command, called `command`.
COMMANDS = {"run": "run", "map": "maps"}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"game.cli.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(explain(error), err=True)
            ctx.exit(BAD_INPUT)


@click.group(cls=LazyGroup)
@click.version_option(package_name="contrasto")
def contrasto() -> None:
    """A tactical grid game of Initiative, pools of d10 and maneuvers."""


def main() -> None:
    # pygame's banner would spoil `--json`.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    speak(system_language())
    try:
        contrasto(prog_name="contrasto")
    except Exception as error:
        from game.play.mishap import report_mishap

        click.echo("\n".join(map(say, report_mishap(error))), err=True)
        sys.exit(UNEXPECTED_ERROR)
