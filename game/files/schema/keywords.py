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

_TYPO_LIKENESS = 0.7
_MOST_LISTED = 50


def as_id(text: str) -> str:
    """The one form in which an id is kept: lower case, with its accents."""
    return unicodedata.normalize("NFKC", text).strip().lower()


@lru_cache(maxsize=4096)
def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.strip().casefold())
    return re.sub(r"[\s_-]+", "_", re.sub("[\u0300-\u036f]", "", letters))


@cache
def _aliases() -> dict[str, list[str]]:
    table = tomli.loads((ASSETS / "aliases.toml").read_text(encoding="utf-8"))
    words_by_alias: dict[str, list[str]] = {}
    for word, aliases in table.items():
        for alias in aliases:
            words_by_alias.setdefault(_fold(alias), []).append(word)
    return words_by_alias


def recognised(typed: str, known: Collection[str]) -> str | None:
    for exact in (typed, as_id(typed)):
        if exact in known:
            return exact
    folded = _fold(typed)
    alike = [word for word in known if _fold(word) == folded]
    matches = alike or [word for word in _aliases().get(folded, ()) if word in known]
    return matches[0] if len(matches) == 1 else None


def one_of(typed: str, known: Collection[str], what: str = "word") -> str:
    """The known word that is meant, or an error that suggests the nearest.

    `what` picks the sentence: `unknown.key`, `unknown.fighter`, and so on.
    """
    if (word := recognised(typed, known)) is not None:
        return word
    if not known:
        raise BadInput(message("unknown.nothing", word=quoted(typed)))
    guess = nearest(typed, known)
    alias = nearest(typed, (a for a, words in _aliases().items() if set(words) & set(known)))
    if likeness(typed, alias) >= _TYPO_LIKENESS > likeness(typed, guess):
        guess = alias
    cause = message(f"unknown.{what}", word=quoted(typed), nearest=guess)
    if likeness(typed, guess) < _TYPO_LIKENESS and len(known) <= _MOST_LISTED:
        # Not a typo: more likely a real word in the wrong place.
        cause = message("unknown.choices", cause=cause, choices=tuple(sorted(known)))
    raise BadInput(cause)
