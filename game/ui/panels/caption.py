"""What is on the square being pointed at, in a corner of the board."""

from game.battle.state import BattleState
from game.model.grid import Square, Terrain
from game.ui.board import BoardView
from game.ui.kit import Anchored, Child, Panel, Span, Text, Widget, theme
from game.ui.panels.people import gear_words, name_span, status_lines
from game.words import names


class Inset(Panel):
    """A panel over the board that lets the pointer through."""

    solid = False

    def __init__(self, *children: Child, max_width: float = 340) -> None:
        super().__init__(
            *children, fill=theme.WELL, padding=(theme.M, theme.S), gap=1, max_width=max_width
        )


def caption(board: BoardView, *notes: Child) -> Child:
    """To lay over the board. It keeps to the side that the pointer is not on."""
    square = None if board.playback.busy else board.pointed
    lines = [*_about(board.state, square), *filter(None, notes)] if square else []
    if not (square and lines):
        return None
    on_the_left = board.camera.at(square)[0] < board.camera.rect.centerx
    return Anchored(Inset(*lines), x="end" if on_the_left else "start", y="end")


def _about(state: BattleState, square: Square) -> list[Widget]:
    lines: list[Widget] = []
    for fighter in state.fighters:
        if fighter.position and fighter.position.square == square:
            gear = Span(f"  {gear_words(state, fighter)}", theme.MUTED)
            lines.append(Text(name_span(state, fighter.id), gear, style=theme.SMALL))
            lines += status_lines(state, fighter)
    lying = [names.item_name(state, e.item.id) for e in state.ground.items if e.at == square]
    if lying:
        lines.append(Text(Span(", ".join(lying), icon="arrow-down-thin"), style=theme.SMALL))
    terrain = state.grid.at(square)
    if terrain and terrain is not Terrain.OPEN:
        name = Span(names.terrain_name(terrain), theme.TEXT, bold=True)
        effect = names.terrain_effect(terrain, state.rules)
        lines.append(Text(name, f": {effect}", style=theme.CAPTION))
    return lines
