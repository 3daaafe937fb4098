"""Whether a board has anything that a fighter might want to jump."""

import re
from functools import lru_cache
from itertools import pairwise

from game.board.steps import SLOPE, characters_where
from game.model.grid import Grid

_WIDEST_GAP = 2
"""In squares. Few fighters jump farther."""
_FOOTING = re.escape("".join(characters_where(lambda kind: kind.walkable)))
_VOID = re.escape("".join(characters_where(lambda kind: kind.bottomless)))
_GAP = re.compile(f"[{_FOOTING}][{_VOID}]{{1,{_WIDEST_GAP}}}[{_FOOTING}]")


@lru_cache(maxsize=4)
def has_gaps_or_cliffs(grid: Grid) -> bool:
    steps = (pair for line in _rows_and_columns(grid.levels) for pair in set(pairwise(line)))
    return any(map(_GAP.search, _rows_and_columns(grid.rows))) or any(
        abs(int(one) - int(other)) > SLOPE for one, other in steps
    )


def _rows_and_columns(rows: tuple[str, ...]) -> list[str]:
    return [*rows, *map("".join, zip(*rows, strict=True))]
