"""`contrasto play`: straight into a battle."""

import click

from game.cli.help import examples
from game.cli.map_options import alignment_of, offset_option, square_option
from game.cli.options import seed_option, side_and_value
from game.cli.window import run_window
from game.files.user.settings import open_settings
from game.play.launch import bring_in_game_master, find_file, open_target
from game.text.say import _


@click.command(
    "play",
    short_help=_("Open a scenario, a map or a save in the window."),
    help=_(
        "Go straight into a battle. Give a file, or the id of a scenario or a map. You play the"
        " first side and the computer plays the others. A map that names no fighters leads to"
        " the choice of squads."
    ),
    epilog=examples(
        "play bridge",
        "play duel --side blue=human",
        "play bridge --side red=hard --side blue=human --seed 7",
        "play cellar.tmx",
        "play inn.jpg --square 70",
    ),
)
@click.argument("reference", metavar="SCENARIO|MAP|SAVE")
@click.option(
    "--side",
    "sides",
    multiple=True,
    metavar="SIDE=PLAYER",
    help=_("Who plays a side: human, easy, normal, hard, master, plain or random."),
)
@click.option(
    "--game-master",
    is_flag=True,
    help=_("Have typed dice, bonus dice, any edit and undo at hand during the battle."),
)
@seed_option
@square_option
@offset_option
def command(
    reference: str,
    sides: tuple[str, ...],
    game_master: bool,
    seed: int | None,
    square: float | None,
    offset: str | None,
) -> None:
    players = dict(side_and_value(each, "--side") for each in sides)
    path = find_file(reference)
    alignment = alignment_of(path, square, offset)
    target = open_target(path, players, seed, open_settings().value.names, alignment)
    if game_master:
        bring_in_game_master(target)
    run_window(lambda routes: routes.launch(target))
