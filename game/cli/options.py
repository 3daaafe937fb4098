"""Options and output that several commands share."""

import json
from collections.abc import Callable
from typing import Any

import click

from game.files.io.error_location import quoted
from game.model.message import BadInput, message
from game.text.say import _

_Command = Callable[..., Any]

scenario_argument = click.argument("reference", metavar="SCENARIO")
_SEEDS = click.IntRange(-(2**63), 2**63 - 1)
"""Not the option's type, which would put both ends in the help."""

json_option = click.option(
    "--json", "as_json", is_flag=True, help=_("Print one JSON document and nothing else.")
)


def seed_option_for(purpose: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--seed",
        type=int,
        callback=lambda context, option, seed: _SEEDS(seed, option, context),
        metavar="N",
        help=purpose,
    )


seed_option = seed_option_for(_("The seed of the dice."))


def side_and_value(typed: str, option: str, example: str = "blue=hard") -> tuple[str, str]:
    side, sign, value = typed.rpartition("=")
    if not (side and sign and value):
        raise BadInput(message("option.pair", written=quoted(typed), example=example), place=option)
    return side, value


def print_json(document: object) -> None:
    click.echo(json.dumps(document))
