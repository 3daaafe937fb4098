"""The command group, which loads only the command that is asked for."""

import errno
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from game.cli.exit_codes import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, UNEXPECTED_ERROR
from game.cli.help import TranslatedHelp, examples, translate_usage_errors
from game.cli.terminal import discard_output, is_closed_pipe, make_output_safe
from game.cli.warnings import WarningPrinter
from game.cli.window import run_window
from game.files.io.warnings import warnings_to
from game.files.io.writing import write_error
from game.files.user.settings import open_settings
from game.model.message import BadInput
from game.text.catalog import chosen_language, set_language
from game.text.say import _, explain, say

# Each module under game.cli holds one click command, called `command`.
COMMANDS = {
    "play": "play",
    "lab": "lab",
    "list": "listing",
    "run": "run",
    "odds": "odds",
    "sim": "sim",
    "compare": "compare",
    "generate": "generate",
    "company": "company",
    "replay": "replay",
    "review": "review",
    "export": "export",
    "map": "maps",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"game.cli.{COMMANDS[cmd_name]}").command
        return command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.help = _(
            "A tactical grid game of Initiative, pools of d10 and maneuvers. With no command it"
            " opens the main menu. Each command has a --help of its own."
        )
        self.epilog = examples(
            "play bridge --side blue=hard", "lab", "sim duel -n 200", "map template my-maps"
        )
        super().format_help(ctx, formatter)

    def invoke(self, ctx: click.Context) -> object:
        try:
            with warnings_to(ctx.ensure_object(WarningPrinter)):
                return super().invoke(ctx)
        except BadInput as error:
            _exit_with_error(error)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            _exit_with_error(write_error(error, _("standard output")))
        except KeyboardInterrupt:  # click's status for it is that of a failed `expect`
            ctx.exit(INTERRUPTED)


def _exit_with_error(error: BadInput) -> NoReturn:
    _complain(explain(error))
    sys.exit(BAD_INPUT)


def _complain(text: str) -> None:
    if sys.stderr is not None:
        click.echo(text, err=True)
    else:  # started by a double click, with no console
        from game.ui.kit.display import show_alert  # lazy, for start-up

        show_alert(text)


@click.group(cls=LazyGroup, invoke_without_command=True, subcommand_metavar="[COMMAND] [ARGS]...")
@click.version_option(package_name="contrasto")
@click.pass_context
def contrasto(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        run_window()


def main() -> None:
    # pygame's banner would spoil `--json`.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    make_output_safe()
    if sys.platform == "darwin":
        from game.text.region import adopt_mac_region  # lazy, for start-up

        adopt_mac_region()
    set_language(chosen_language(open_settings().value.language))
    click.Context.formatter_class = TranslatedHelp
    translate_usage_errors()
    try:
        contrasto(prog_name="contrasto")
    except Exception as error:
        if is_closed_pipe(error):
            discard_output()
            sys.exit(CLOSED_PIPE)
        from game.play.match.crash_report import report_crash  # lazy, for start-up

        _complain("\n".join(map(say, report_crash(error))))
        sys.exit(UNEXPECTED_ERROR)
