"""Whose decision it is: the badge at the top, and the frame round the board."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState
from game.play.match.match import Seat
from game.text.say import _, translate_name
from game.ui.board import side_colour
from game.ui.kit import Canvas, Column, Panel, Row, Text, Widget, draw_box, theme
from game.ui.panels.fighter_widgets import emblem

HANDOVER_MS = 900


def decider_badge(
    state: BattleState, side: str, seat: Seat, player: str, width: float, wide: bool
) -> Widget:
    """A human's is filled with the side's colour; the computer's is only outlined with it."""
    colour, decider = side_colour(state, side), state.decider
    title = _("{player} decides", player=player) if seat.is_human else player
    name = translate_name(decider.identity.name) if decider else ""
    what = (
        _("{fighter} is attacked", fighter=name)
        if state.pending
        else _("Turn of {fighter}", fighter=name)
    )
    return Panel(
        Row(
            emblem(state, side, 28 if wide else 20),
            Column(
                Text(title, style=theme.Style("bold", 18 if wide else 14), lines=1),
                wide and Text(what, style=theme.Style("regular", 13), lines=1),
                gap=0,
                grow=1,
            ),
        ),
        fill=theme.mix(theme.WELL, colour, 0.42) if seat.is_human else theme.PANEL,
        border=colour,
        padding=(10, 2 if wide else 4),
        justify="center",
        width=width,
        id="decider",
    )


def board_frame(colour: theme.Color, flash: Callable[[], float]) -> Widget:
    """It thickens as `flash` goes to 1, to mark a change of player without hiding anything."""

    def paint(surface: Surface, rect: Rect, scale: float) -> None:
        thick = round((2 + 9 * flash()) * scale)
        draw_box(surface, rect, None, theme.mix(colour, theme.FOCUS, flash() / 3), 0, thick)

    return Canvas(None, paint)
