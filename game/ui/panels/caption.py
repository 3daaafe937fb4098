"""What is on the square being pointed at, in a strip along the board's edge."""

from typing import Literal

from game.battle.state.snapshot import BattleState, FighterState
from game.model.grid import Square
from game.model.terrain import Terrain
from game.text import names
from game.text.say import _
from game.ui.board import Area, BoardView
from game.ui.board.marks.technique_marks import techniques_of
from game.ui.kit import Anchored, Child, Flow, Panel, Span, Text, Widget, theme
from game.ui.panels.fighter_widgets import gear_summary, name_span, status_lines
from game.ui.panels.ground_text import ground_lines
from game.ui.panels.technique_text import technique_line, technique_names

_MAX_WIDTH = 900


class OverlayPanel(Panel):
    """A panel over the board that lets the pointer through."""

    solid = False

    def __init__(self, *children: Child, max_width: float) -> None:
        super().__init__(*children, fill=theme.WELL, padding=(theme.M, 3), max_width=max_width)


def caption(board: BoardView, *notes: Child) -> Child:
    """To lay over the board, along whichever edge is far from the pointer."""
    square = None if board.playback.busy else board.pointed
    parts = _square_lines(board.state, square) if square else []
    parts += ground_lines(board.state, square, board.pointed_step) if square else ()
    parts += (note for note in notes if note)
    if not parts and not board.playback.busy:
        parts = [_legend(area) for area in board.legends]
    if not parts:
        board.overlays["caption"] = None
        return None
    strip = OverlayPanel(Flow(*parts, gap=theme.M, id="caption"), max_width=_MAX_WIDTH)
    board.overlays["caption"] = strip
    return Anchored(strip, x="start", y=_clearer_edge(board, square))


def _legend(area: Area) -> Widget:
    if area.pattern == "drop":
        return Text(Span(area.legend, area.color, icon="triangle-down"), style=theme.SMALL)
    return Text(Span(area.legend, icon="rhombus"), style=theme.SMALL)


def _clearer_edge(board: BoardView, pointed: Square | None) -> Literal["start", "end"]:
    """The one far from the pointer; or if both are, the one with fewer fighters along it."""
    camera, view = board.camera, board.camera.rect
    down = (camera.at(pointed)[1] - view.top) / max(1, view.h) if pointed else 0.5
    if abs(down - 0.5) > 1 / 6:
        return "start" if down > 0.5 else "end"
    squares = [camera.rect_of(f.position.square) for f in board.state.fighters if f.position]
    top = view.move_to(height=view.h // 10)
    bottom = top.move_to(bottom=view.bottom)
    return (
        "start" if len(top.collidelistall(squares)) < len(bottom.collidelistall(squares)) else "end"
    )


def _square_lines(state: BattleState, square: Square) -> list[Widget]:
    lines: list[Widget] = []
    for fighter in state.fighters:
        if fighter.position and fighter.position.square == square:
            gear = Span(f"  {gear_summary(state, fighter)}", theme.MUTED)
            lines.append(Text(name_span(state, fighter.id), gear, style=theme.SMALL))
            lines += status_lines(state, fighter, with_ends=False)
            lines += _technique_lines(state, fighter)
    lying = [names.item_name(state, e.item.id) for e in state.ground.items if e.at == square]
    if lying:
        lines.append(Text(Span(", ".join(lying), icon="arrow-down-thin"), style=theme.SMALL))
    terrain = state.grid.at(square)
    if terrain and terrain is not Terrain.OPEN:
        name = Span(names.terrain_name(terrain), theme.TEXT, bold=True)
        effect = names.terrain_effect(terrain, state.rules)
        lines.append(Text(name, f": {effect}", style=theme.CAPTION))
    return lines


def _technique_lines(state: BattleState, fighter: FighterState) -> list[Widget]:
    """Its own by name, but an aura in full, since that is drawn on the board."""
    own = [each for each in techniques_of(state, fighter) if not each.everyone]
    named = technique_names(each for each in own if each.aura is None)
    auras = [technique_line(each, state.repertoire) for each in own if each.aura is not None]
    more = Text(_("Right-click to read them"), style=theme.CAPTION)
    return [named, more, *auras] if named else auras
