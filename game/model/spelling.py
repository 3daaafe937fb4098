"""Matching words as people type them."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_COMPARED = 80


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word most like `word`, or "" if none is known."""
    matches = get_close_matches(word.casefold()[:_LONGEST_COMPARED], list(known), n=1, cutoff=0)
    return matches[0] if matches else ""
