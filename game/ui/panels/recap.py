"""What a player has missed: the changes in brief, and the moves on the board."""

from collections.abc import Iterator, Sequence

from game.battle.ecs.events import DoorSwung, Moved
from game.battle.state.snapshot import BattleState
from game.play.match.match import Ply
from game.text.say import _, number
from game.ui.board import Mark, side_colour
from game.ui.board.marks.marks import EdgeLine, Footprints
from game.ui.kit import Span, Text, Widget, theme
from game.ui.panels.fighter_widgets import name_span


def changes(before: BattleState, now: BattleState) -> Iterator[Widget]:
    """A line for each fighter whose Initiative or health is not what it was."""
    earlier = {each.id: each for each in before.fighters if before.order.round}
    for fighter in now.fighters:
        spans, was = list[Span](), earlier.get(fighter.id, fighter)
        if was.position and not fighter.position:
            spans.append(Span(_("out"), theme.BAD, icon="skull"))
        elif fighter.position:
            if was.initiative.score != fighter.initiative.score:
                scores = f"{number(was.initiative.score)} → {number(fighter.initiative.score)}"
                spans.append(Span(scores, theme.INITIATIVE))
            if wounds := fighter.health.wounds - was.health.wounds:
                spans.append(Span(_("{count:wound|wounds}", count=wounds), theme.BAD))
        if spans:
            spaced = (part for span in spans for part in ("  ", span))
            yield Text(name_span(now, fighter.id), *spaced, style=theme.SMALL)


def trails(plies: Sequence[Ply]) -> Iterator[Mark]:
    for ply in plies:
        for beat in ply.beats:
            if isinstance(moved := beat.event, Moved) and moved.path:
                color = side_colour(beat.state, beat.state[moved.fighter].identity.side)
                yield Footprints((moved.start, moved.path[-1]), color)
            elif isinstance(swung := beat.event, DoorSwung):
                color = side_colour(beat.state, beat.state[swung.fighter].identity.side)
                edges = beat.state.grid.edges
                yield from (EdgeLine(edges[door].line, color) for door in swung.doors)
