"""`contrasto lab`: the maneuver lab."""

import click

from game.cli.help import examples
from game.cli.window import run_window
from game.play.lab.sources import find_source
from game.text.say import _


@click.command(
    "lab",
    short_help=_("Open the maneuver lab."),
    help=_(
        "Open the maneuver lab: edit anything, own the dice, and see exact odds from every square."
        " Give a file, or the id of a ready scene, a scenario or a map."
    ),
    epilog=examples("lab", "lab trip", "lab bridge", "lab cellar.tmx"),
)
@click.argument("reference", metavar="[SCENARIO|MAP|SAVE]", required=False)
def command(reference: str | None) -> None:
    source = None if reference is None else find_source(reference)
    run_window(lambda routes: routes.open_lab(source=source))
