"""The shipped fighters and gear that a `figure` can name."""

from collections.abc import Collection
from functools import cache

from game.files.io.error_location import quoted, warn_at
from game.files.io.toml_reader import read_toml
from game.files.schema.keywords import with_hint
from game.model.message import message
from game.resources import ASSETS

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp")


@cache
def _figures(table: str) -> tuple[str, ...]:
    return tuple(read_toml(ASSETS / ("roster.toml" if table == "roster" else "gear.toml"))[table])


def has_art(figure: str, table: str = "roster") -> bool:
    """`ogre_chief` is drawn as the ogre that it mentions."""
    return any(shipped in figure for shipped in _figures(table))


def warn_of_figure(figure: str | None, table: str = "roster", own: Collection[str] = ()) -> None:
    """`own` are the user's entries with no art, whose plain look may be asked for by name."""
    if not figure or figure in own:
        return
    if figure.endswith(_PICTURES):
        warn_at("figure", message("idle.picture", word=quoted(figure), choices=_figures(table)))
    elif not has_art(figure, table):
        cause = message("idle.figure", word=quoted(figure))
        warn_at("figure", with_hint(cause, figure, _figures(table)))
