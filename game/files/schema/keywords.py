"""Recognising a known word however it was typed."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache

import tomli

from game.files.io.error_location import quoted
from game.model.message import BadInput, message
from game.model.spelling import likeness, nearest
from game.resources import ASSETS

_CLOSE = 0.7
_MOST_LISTED = 50


def as_id(text: str) -> str:
    """The one form in which an id is kept: lower case, with its accents."""
    return unicodedata.normalize("NFKC", text).strip().lower()


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.strip().casefold())
    return re.sub(r"[\s_-]+", "_", re.sub("[\u0300-\u036f]", "", letters))


@cache
def _meanings() -> dict[str, list[str]]:
    table = tomli.loads((ASSETS / "aliases.toml").read_text(encoding="utf-8"))
    meanings: dict[str, list[str]] = {}
    for word, aliases in table.items():
        for alias in aliases:
            meanings.setdefault(_plain(alias), []).append(word)
    return meanings


def recognised(typed: str, known: Collection[str]) -> str | None:
    for exact in (typed, as_id(typed)):
        if exact in known:
            return exact
    plain = _plain(typed)
    alike = [word for word in known if _plain(word) == plain]
    meant = alike or [word for word in _meanings().get(plain, ()) if word in known]
    return meant[0] if len(meant) == 1 else None


def one_of(typed: str, known: Collection[str], what: str = "word") -> str:
    """The known word that is meant, or an error that suggests the nearest.

    `what` picks the sentence: `unknown.key`, `unknown.fighter`, and so on.
    """
    if (word := recognised(typed, known)) is not None:
        return word
    if not known:
        raise BadInput(message("unknown.nothing", word=quoted(typed)))
    guess = nearest(typed, known)
    alias = nearest(typed, (a for a, words in _meanings().items() if set(words) & set(known)))
    if likeness(typed, alias) >= _CLOSE > likeness(typed, guess):
        guess = alias
    cause = message(f"unknown.{what}", word=quoted(typed), nearest=guess)
    if likeness(typed, guess) < _CLOSE and len(known) <= _MOST_LISTED:
        # No slip of the fingers: more likely a real word in the wrong place.
        cause = message("unknown.choices", cause=cause, choices=tuple(sorted(known)))
    raise BadInput(cause)
