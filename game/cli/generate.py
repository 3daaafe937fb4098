"""`contrasto generate`: a random skirmish, written as a scenario."""

from pathlib import Path

import click

from game.cli.help import examples
from game.cli.options import seed_option_for
from game.files.io.writing import write_atomically
from game.model.message import BadInput, message
from game.play.generator.document import toml_of
from game.play.generator.skirmish import generate, short_seed
from game.text.say import _, sanitised, translate_name


@click.command(
    "generate",
    short_help=_("Write a random skirmish as a scenario."),
    help=_(
        "Write a random skirmish as a scenario: a battlefield, two squads and a goal, under the"
        " heroic rules. Within one release, the same seed gives the same skirmish."
    ),
    epilog=examples("generate --seed 7 seven.toml", "play seven.toml"),
)
@click.argument("out", metavar="OUT.toml", type=click.Path(path_type=Path))
@seed_option_for(_("Which skirmish; a new one unless given."))
def command(out: Path, seed: int | None) -> None:
    if out.suffix.lower() != ".toml":
        raise BadInput(message("generate.suffix"), out)
    document = generate(short_seed() if seed is None else seed).document()
    write_atomically(out, toml_of(document).encode())
    click.echo(f"{sanitised(str(out))}: {translate_name(document['name'])}")
