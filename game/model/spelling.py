"""Matching words as people type them."""

from collections.abc import Iterable
from difflib import SequenceMatcher

_LONGEST_COMPARED = 80
_ABBREVIATION = 0.75


def likeness(typed: str, word: str) -> float:
    """From 0 to 1. The start of a word is fairly like it."""
    typed = typed.casefold()[:_LONGEST_COMPARED]
    ratio = SequenceMatcher(None, word[:_LONGEST_COMPARED], typed).ratio()
    return max(ratio, _ABBREVIATION) if len(typed) > 2 and word.startswith(typed) else ratio


def nearest(typed: str, known: Iterable[str]) -> str:
    """The first of the known words that are most like this one, or "" if none is known."""
    return max(known, key=lambda word: likeness(typed, word), default="")
