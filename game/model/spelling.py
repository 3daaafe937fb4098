"""Matching words as people type them."""

from collections.abc import Iterable
from difflib import SequenceMatcher

_LONGEST_COMPARED = 80
_NEAR = 0.75


def _likeness(typed: str, word: str) -> float:
    """From 0 to 1. The start of a word is near it, and so is the word with two letters swapped."""
    typed, word = typed.casefold()[:_LONGEST_COMPARED], word[:_LONGEST_COMPARED]
    ratio = SequenceMatcher(None, word, typed).ratio()
    swaps = (typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] for i in range(len(typed) - 1))
    is_slip = len(typed) > 2 and (word.startswith(typed) or word in swaps)
    return max(ratio, _NEAR) if is_slip else ratio


def suggestion(typed: str, known: Iterable[str]) -> str | None:
    """The known word that this is a slip for, if any is near enough."""
    word = max(known, key=lambda word: _likeness(typed, word), default="")
    return word if _likeness(typed, word) >= _NEAR else None
