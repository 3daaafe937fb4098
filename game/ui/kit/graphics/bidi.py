"""The order in which text is drawn when some of it runs from right to left."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import bidirectional

from game.text.say import sanitised

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT_MARK = "\u200e"
_SIGNS = "→←▸◂·×"
"""The game puts these between names and numbers, whose order they must keep."""
_CLAUSE_ENDS = ":,;()"
"""In a left-to-right sentence a name stops at these, and does not take in what follows."""


class DirectionalRun(NamedTuple):
    start: int
    end: int
    right_to_left: bool


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def reads_right_to_left(text: str) -> bool:
    """Only if all its letters do: the game's own sentences may well begin with such a name."""
    return has_right_to_left(text) and not any(
        each in _SIGNS or (each.isalpha() and bidirectional(each) == "L") for each in text
    )


@lru_cache(maxsize=1024)
def directional_runs(text: str, right_to_left: bool) -> tuple[DirectionalRun, ...]:
    """The stretches of one line, from left to right, given the direction of its paragraph."""
    if not right_to_left and not has_right_to_left(text):
        return (DirectionalRun(0, len(text), False),)
    runs, start = [], 0
    for level, same in groupby(_embedding_levels(sanitised(text), right_to_left)):
        end = start + len(list(same))
        runs.append((level, DirectionalRun(start, end, level % 2 == 1)))
        start = end
    return tuple(_in_visual_order(runs))


def _embedding_levels(text: str, right_to_left: bool) -> list[int]:
    from bidi import get_display  # lazy, for start-up

    if not right_to_left:
        text = re.sub(f"[{_SIGNS}{_CLAUSE_ENDS}]", _LEFT_TO_RIGHT_MARK, text)
    # Its reordered text is of no use for joining letters or placing a cursor, and it gives the
    # levels only in this form: one for each byte.
    report = str(get_display(text, base_dir="R" if right_to_left else "L", debug=True))
    levels = re.findall(r"\d+", report[report.rindex(" levels: [") :])
    starts = accumulate((len(each.encode()) for each in text), initial=0)
    return [int(levels[start]) for start, _character in zip(starts, text, strict=False)]


def _in_visual_order(runs: Sequence[tuple[int, DirectionalRun]]) -> list[DirectionalRun]:
    """Rule L2 of the Unicode algorithm: from the top level down, reverse all at or above it."""
    for depth in range(max((level for level, _run in runs), default=0), 0, -1):
        groups = groupby(runs, key=lambda each: each[0] >= depth)
        runs = [each for deep, group in groups for each in list(group)[:: -1 if deep else 1]]
    return [run for _level, run in runs]
