"""A board drawn in characters, and its levels in digits."""

from collections.abc import Collection
from string import digits

from game.model import limits
from game.model.grid import Grid
from game.model.message import BadInput, message
from game.model.terrain import Terrain

_CHARACTERS = frozenset(terrain.value for terrain in Terrain)


def grid_from(text: str) -> Grid:
    # Editors that tidy punctuation turn three open squares into an ellipsis.
    rows = _rows_of(text.replace("…", "..."))
    if not rows:
        raise BadInput(message("grid.empty"))
    if max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        raise BadInput(message("grid.too_big", most=limits.MAP_SIDE))
    for y, row in enumerate(rows):
        if (x := _first_stranger(row, _CHARACTERS)) is not None:
            known = " ".join(Terrain)
            raise BadInput(message("grid.character", found=row[x], x=x, y=y, known=known))
        if len(row) != len(rows[0]):
            raise BadInput(message("grid.ragged", row=y + 1, length=len(row), first=len(rows[0])))
    return Grid(tuple(rows))


def with_levels_from(text: str, grid: Grid) -> Grid:
    rows = _rows_of(text)
    if len(rows) != grid.height:
        raise BadInput(message("levels.rows", rows=len(rows), height=grid.height))
    for y, row in enumerate(rows):
        if (x := _first_stranger(row, digits)) is not None:
            raise BadInput(message("levels.character", found=row[x], x=x, y=y))
        if len(row) != grid.width:
            raise BadInput(message("levels.ragged", row=y + 1, length=len(row), width=grid.width))
    return grid.with_levels(rows)


def _rows_of(text: str) -> list[str]:
    """Outer spaces and blank lines are ignored."""
    return [row for line in text.splitlines() if (row := line.strip())]


def _first_stranger(row: str, known: Collection[str]) -> int | None:
    return next((x for x, character in enumerate(row) if character not in known), None)
