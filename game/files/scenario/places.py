"""The place of a goal or an event: a list of `squares`, an `area`, or both."""

from game.files.io.toml_reader import TomlTable
from game.files.scenario.fighters import check_on_map
from game.files.schema.coerce import field, require
from game.model import limits
from game.model.grid import Grid, Square
from game.model.message import BadInput, message

PLACE_KEYS = ("squares", "area")
_MOST_SQUARES = limits.MAP_SIDE**2


def place_from(table: TomlTable, grid: Grid, needed: bool = True) -> tuple[Square, ...]:
    corners = field(table, "area", tuple[Square, Square], ())
    if needed and not corners:
        require(table, ("squares",))
    listed = field(table, "squares", tuple[Square, ...], ())
    for x, y in (*listed, *corners):
        check_on_map(grid, (x, y))
    return (*((x, y) for x, y in listed), *(_area(*corners) if corners else ()))


def check_room(squares: int) -> None:
    """For the places of all the entries of one kind."""
    if squares > _MOST_SQUARES:
        raise BadInput(message("scenario.wide_goals", most=_MOST_SQUARES))


def _area(one: Square, other: Square) -> list[Square]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
