"""A board drawn in characters."""

from game.model import limits
from game.model.grid import Grid
from game.model.message import BadInput, message
from game.model.terrain import Terrain

_CHARACTERS = frozenset(terrain.value for terrain in Terrain)


def grid_from(text: str) -> Grid:
    """Outer spaces and blank lines are ignored."""
    # Editors that tidy punctuation turn three open squares into an ellipsis.
    rows = [row for line in text.replace("…", "...").splitlines() if (row := line.strip())]
    if not rows:
        raise BadInput(message("grid.empty"))
    if max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        raise BadInput(message("grid.too_big", most=limits.MAP_SIDE))
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            if character not in _CHARACTERS:
                known = " ".join(Terrain)
                raise BadInput(message("grid.character", found=character, x=x, y=y, known=known))
        if len(row) != len(rows[0]):
            raise BadInput(message("grid.ragged", row=y + 1, length=len(row), first=len(rows[0])))
    return Grid(tuple(rows))
