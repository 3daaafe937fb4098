"""Warnings on standard error."""

from collections.abc import Sequence

import click

from game.model.message import BadInput
from game.text.say import _, explain


class WarningPrinter:
    """Prints each once, however often its file is read."""

    def __init__(self) -> None:
        self.printed: dict[str, BadInput] = {}

    def __call__(self, found: Sequence[BadInput]) -> None:
        for warning in found:
            if (text := explain(warning)) not in self.printed:
                self.printed[text] = warning
                click.echo(_("Warning: {warning}", warning=text), err=True)
