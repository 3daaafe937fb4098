"""Where the characters of one line are drawn, for a field's cursor and selection."""

from functools import lru_cache
from itertools import pairwise

from game.ui.kit.graphics.bidi import directional_runs, reads_right_to_left
from game.ui.kit.graphics.fonts import is_arabic, text_width
from game.ui.kit.graphics.theme import FontFace

_JOINER = "\N{ZERO WIDTH JOINER}"


@lru_cache(maxsize=64)
def character_edges(text: str, face: FontFace, pixels: int) -> tuple[tuple[int, int], ...]:
    """For each character, the x at which a reader comes to it and the x at which they leave it."""
    edges = [(0, 0)] * len(text)
    left = 0
    for start, end, right_to_left in directional_runs(text, reads_right_to_left(text)):
        run = text[start:end]
        width = text_width(run, face, pixels, right_to_left)
        advances = (
            min(width, text_width(_prefix(run, count), face, pixels, right_to_left))
            for count in range(len(run) + 1)
        )
        edges[start:end] = pairwise(
            left + (width - advance if right_to_left else advance) for advance in advances
        )
        left += width
    return tuple(edges)


def caret_x(text: str, face: FontFace, pixels: int, index: int) -> int:
    """Just after the character before `index`, which is where one was last typed."""
    edges = character_edges(text, face, pixels)
    return edges[index - 1][1] if index else edges[0][0] if edges else 0


def _prefix(run: str, count: int) -> str:
    """With its last letter in the shape that it has in the whole word."""
    joined = 0 < count < len(run) and is_arabic(run[count - 1]) and is_arabic(run[count])
    return run[:count] + _JOINER * joined
