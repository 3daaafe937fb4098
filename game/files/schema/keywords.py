"""Recognising a known word however it was typed."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

import tomli

from game.files.io.error_location import quoted
from game.model.message import BadInput, Message, message
from game.model.spelling import suggestion
from game.model.traits import ABILITIES
from game.resources import ASSETS

_MOST_LISTED = 70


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
    """The known word that is meant, or an error with a hint.

    `what` picks the sentence: `no_such.key`, `no_such.fighter`, and so on.
    """
    if (word := recognised(typed, known)) is not None:
        return word
    if not known:
        raise BadInput(message("unknown.nothing", word=quoted(typed)))
    refuse_unused_traits([typed], known)
    raise BadInput(with_hint(message(f"no_such.{what}", word=quoted(typed)), typed, known))


def with_hint(cause: Message, typed: str, known: Collection[str]) -> Message:
    """With the word that was probably meant; if none is near, with the choices, if they are few."""
    aliases = (alias for alias, words in _aliases().items() if any(w in known for w in words))
    if guess := suggestion(typed, known) or suggestion(typed, aliases):
        return message("hint.near", cause=cause, word=guess)
    if len(known) <= _MOST_LISTED:
        return message("hint.choices", cause=cause, choices=tuple(sorted(known)))
    return cause


def refuse_unused_traits(typed: Iterable[str], known: Collection[str]) -> None:
    """Where traits are wanted, name at once all those of a character sheet that the game lacks."""
    if all(ability in known for ability in ABILITIES):
        unknown = (word for word in typed if recognised(word, known) is None)
        if unused := tuple(quoted(word) for word in unknown if recognised(word, ["unused_trait"])):
            raise BadInput(message("value.unused_traits", traits=unused))
