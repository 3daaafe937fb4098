"""`contrasto lab`: the maneuver lab."""

from typing import TYPE_CHECKING

import click

from game.cli.help import examples
from game.cli.map_options import alignment_of, offset_option, square_option
from game.cli.window import run_window
from game.files.maps.battlemaps.bare_picture import needs_alignment
from game.play.lab.sources import read_source, resolve_scene
from game.play.launch import find_file
from game.text.say import _

if TYPE_CHECKING:
    from game.ui.routes import Routes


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
@square_option
@offset_option
def command(reference: str | None, square: float | None, offset: str | None) -> None:
    if reference is None:
        run_window(lambda routes: routes.open_lab())
        return
    path = find_file(resolve_scene(reference))
    alignment = alignment_of(path, square, offset)
    if alignment or not needs_alignment(path):
        source = read_source(path, alignment)
        run_window(lambda routes: routes.open_lab(source=source))
        return

    def align_first(routes: "Routes") -> None:
        routes.align_grid(path, lambda aligned: routes.open_lab(source=read_source(path, aligned)))

    run_window(align_first)
