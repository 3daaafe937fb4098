"""Aiming on the board an action that hurls its target one of a few ways."""

from collections.abc import Iterator, Mapping

from game.battle.commands.action import ActionSpec
from game.board.lines import COMPASS, Compass, heading
from game.model.grid import Square
from game.text.say import _
from game.ui.board.drawing.tween import between
from game.ui.board.marks.marks import Area, Mark, Trail
from game.ui.board.picking.planner import TOWARD, Planner
from game.ui.kit import theme

Fan = Mapping[Square, Compass | None]
"""The squares behind a target, and the direction that each stands for. None is straight ahead."""


def fan_of(planner: Planner, action: ActionSpec, target: str) -> Fan:
    """Empty if it may go any way, since the squares all round are those to attack from."""
    ways = planner.choices(action, target).get(TOWARD, ())
    if not 1 < len(ways) < len(COMPASS) or not planner.is_ready(action, target):
        return {}
    x, y = planner.square_of(target)
    ahead = heading(planner.square_of(planner.active or ""), (x, y))
    steps = ((way, COMPASS[way] if way else ahead) for way in ways)
    return {(x + dx, y + dy): way for way, (dx, dy) in steps}


def fan_marks(fan: Fan, start: Square) -> Iterator[Mark]:
    legend = _("Click a gold square to choose the direction")
    yield Area(frozenset(fan), theme.GOLD, 0.2, legend=legend)
    for square in fan:
        yield Trail((between(start, square, 0.65), between(start, square, 1.1)), theme.GOLD, 0.05)
