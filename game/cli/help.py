"""The examples and click's own words in `--help` and usage errors, in the current language."""

from collections.abc import Iterable

import click
import click.parser

from game.text.say import _, in_context


class TranslatedHelp(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, prefix or _("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        ours = {"Options": _("Options"), "Commands": _("Commands")}
        super().write_heading(ours.get(heading, heading))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        ours = {
            "--help": _("Show this help and exit."),
            "--version": _("Show the version and exit."),
        }
        super().write_dl(
            [(term, ours.get(term, text)) for term, text in rows], col_max, col_spacing
        )


def examples(*lines: str) -> str:
    return "\n".join(["\b", _("For example:"), *(f"  contrasto {line}" for line in lines)])


def translate_usage_errors() -> None:
    """click asks gettext, which knows neither our catalogs nor the language of the settings."""
    for module in (click.core, click.exceptions, click.parser, click.types):
        vars(module).update(_=_gettext, ngettext=_ngettext)


def _gettext(english: str) -> str:
    return in_context("click", english)


def _ngettext(one: str, many: str, count: int) -> str:
    return _gettext(one if count == 1 else many)
