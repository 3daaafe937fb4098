"""The lines along which one can jump."""

from collections.abc import Iterator

from game.board.lines import Line, lines, plain_length
from game.board.sight import passes
from game.board.steps import LEAPER, SLOPE
from game.model.grid import Grid, Square
from game.model.sections import BoardRules


def jump_lines(grid: Grid, start: Square, end: Square) -> Iterator[Line]:
    """Those between two squares of the map that no wall, closed door or cliff bars."""
    for line in lines(start, end):
        low_enough = all(grid.rise(start, square) <= SLOPE for square in line)
        if low_enough and passes(grid, start, line, LEAPER):
            yield line


def gap_of(start: Square, line: Line, rules: BoardRules) -> int:
    """The metres of Jump that a line takes: its length less its last step."""
    return plain_length(start, line[-2], rules) if len(line) > 1 else 0


def jump_range(jump: int, rules: BoardRules) -> int:
    """The longest line that so many metres of Jump might allow."""
    return jump + max(rules.square, rules.diagonal)


def fall_from_jump(grid: Grid, start: Square, end: Square) -> int:
    """Whoever jumps down falls one level less, and so not at all from two."""
    levels = -grid.rise(start, end) - 1
    return levels if levels > SLOPE else 0
