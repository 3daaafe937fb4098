"""A square's level, and the walls, fences, doors and cliffs round it, in words."""

from collections.abc import Iterator

from game.battle.state.snapshot import BattleState
from game.board.steps import SLOPE
from game.model.edges import Step
from game.model.grid import Square
from game.model.sections import BoardRules
from game.text.outcomes import fall_phrase
from game.text.say import _, say
from game.ui.board.edge_picking import barred_sides
from game.ui.kit import Span, Text, Widget, theme

_ARROWS = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}


def ground_lines(state: BattleState, square: Square, pointed: Step | None) -> Iterator[Widget]:
    """What is pointed at is told in full, and else each side by name. Flat boards say nothing."""
    grid = state.grid
    if square not in grid:  # The lab has made the board smaller.
        return
    if grid.levels:
        level = grid.level_at(square)
        name = Span(_("Level {level}", level=level), theme.TEXT, bold=True, icon="stairs")
        metres = _("{metres} m", metres=level * state.rules[BoardRules].level)
        yield Text(name, f" ({metres})" if level else "", style=theme.CAPTION)
    if pointed and pointed[1] in grid:
        for title, effect in _on_step(state, pointed):
            yield Text(Span(title, theme.TEXT, bold=True), f": {effect}", style=theme.CAPTION)
        return
    for step in () if grid.is_plain else barred_sides(grid, square):
        icon = "arrow-" + _ARROWS[step[1][0] - square[0], step[1][1] - square[1]]
        titles = ", ".join(title for title, _effect in _on_step(state, step))
        yield Text(Span(titles, icon=icon), style=theme.CAPTION)


def _on_step(state: BattleState, step: Step) -> Iterator[tuple[str, str]]:
    grid = state.grid
    if cut := grid.cuts.get(step):
        kind = {"door": "closed_door", None: "open_door"}.get(grid.edge_between(*step), cut.kind)
        yield say(f"edge.{kind}"), say(f"edge.{kind}.effect")
    if (levels := abs(grid.rise(*step))) > SLOPE:
        metres, fall = levels * state.rules[BoardRules].level, fall_phrase(levels, state.rules)
        effect = _("Nobody walks or strikes across it. Whoever is hurled off it {fall}", fall=fall)
        yield _("Cliff of {metres} m", metres=metres), effect
