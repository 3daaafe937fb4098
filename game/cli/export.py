"""`contrasto export`: a round or a turn of a saved battle, to post in a chat."""

import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import click

from game.cli.help import examples
from game.files.io.writing import check_writable, write_atomically
from game.files.user.saves.folder import find_battle
from game.model.message import BadInput, message
from game.play.match.saving import load_match
from game.play.post.excerpts import Excerpt, position_of, rounds_of
from game.play.post.text import heading, write_text
from game.text.say import _, translate_name

_SUFFIXES = (".txt", ".png", ".gif", ".webp")


@click.command(
    "export",
    short_help=_("Write a round as text, a picture or an animation."),
    help=_(
        "Write the last round of a saved battle to OUT, to post in a chat: as a few lines (.txt),"
        " a picture of how it ended (.png), or an animation (.gif, .webp). SAVE is a file, the"
        " name that you saved it under, or the battle's title."
    ),
    epilog=examples(
        "export tonight turn.txt --turn --dice", "export battle.json round.gif --round 2"
    ),
)
@click.argument("save", metavar="SAVE")
@click.argument("out", metavar="OUT", type=click.Path(path_type=Path, readable=False))
@click.option("--round", "number", type=int, metavar="N", help=_("That round, and not the last."))
@click.option("--turn", is_flag=True, help=_("Only the last turn of the round."))
@click.option("--dice", is_flag=True, help=_("In the text, show the dice of each roll."))
@click.option(
    "--caption",
    metavar="TEXT",
    help=_("Under a picture or an animation. By default, the battle and the round."),
)
@click.option(
    "--grid/--no-grid",
    default=None,
    help=_("Number the squares and list the goals. By default, only in a picture."),
)
def command(
    save: str,
    out: Path,
    number: int | None,
    turn: bool,
    dice: bool,
    caption: str | None,
    grid: bool | None,
) -> None:
    if (suffix := out.suffix.lower()) not in _SUFFIXES:
        raise BadInput(message("export.suffix", suffixes=_SUFFIXES), out)
    check_writable(out)
    excerpt = _round_of(find_battle(save, translate_name), number)
    excerpt = excerpt.last_turn() if turn else excerpt
    if suffix == ".txt":
        write_text(out, excerpt, dice)
    else:
        grid = suffix == ".png" if grid is None else grid
        _draw(excerpt, heading(excerpt) if caption is None else caption, grid, out)
    click.echo(_("Written to {file}", file=out))


def _round_of(save: Path, number: int | None) -> Excerpt:
    match = load_match(save)
    rounds = rounds_of(match.history, match.state, match.info)
    if number is None:
        return list(rounds.values())[-1]
    now = position_of(match.history, match.state, match.info)
    rounds.setdefault(now.round, now)
    if number not in rounds:
        raise BadInput(message("export.round", round=number, rounds=tuple(sorted(rounds))), save)
    return rounds[number]


def _draw(excerpt: Excerpt, caption: str, grid: bool, out: Path) -> None:
    # These load pygame, which would slow the start-up of the help and of a text.
    from game.ui.export.animation import AnimationExport
    from game.ui.export.offscreen import save_png
    from game.ui.export.poster import Poster

    poster = Poster(excerpt, caption, grid=grid)
    if out.suffix.lower() == ".png":
        save_png(poster.draw(), out)
        return
    export = AnimationExport(poster, "gif" if out.suffix.lower() == ".gif" else "webp")
    _with_progress(export.steps)
    write_atomically(out, export.data)


def _with_progress(steps: Generator[float, None, None]) -> None:
    bar = click.progressbar(
        length=100, file=sys.stderr, hidden=not sys.stderr.isatty(), show_eta=False
    )
    with closing(steps), bar:
        for share in steps:
            bar.update(round(100 * share) - bar.pos)
