"""What both the result and the summary of a battle offer: the score, a swap of sides, and tips."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.play.match.descriptions import player_name
from game.play.match.match import Match, Seat
from game.text.say import _
from game.ui.board import side_colour
from game.ui.kit import Flow, Icon, Panel, Row, Text, Widget, theme


def is_hotseat(match: Match) -> bool:
    return sum(seat.is_human for seat in match.seats.values()) > 1


def afterwards_tips() -> dict[str, str]:
    """How the three ways to look back on a battle differ."""
    return {
        "summary": _("The totals: Initiative, successes rolled, and what each fighter did"),
        "review": _("Your chances, your costliest turns and your luck"),
        "replay": _("Watch the battle again, step by step"),
    }


def swapped_rematch(match: Match) -> Match:
    """Unnamed hotseat players get names, since their sides' names no longer identify them."""
    seats = dict(match.seats)
    for place, (side, seat) in enumerate(seats.items(), 1):
        if is_hotseat(match) and seat.is_human and not seat.name:
            seats[side] = replace(seat, name=_("Player {n}", n=place))
    return match.branched(len(match.history), seats).rematch(swap=True)


def series_battle(seats: Mapping[str, Seat], best_of: int) -> str:
    """Which battle these scores lead to. A draw is played again."""
    return _("Battle {n} of {all}", n=1 + sum(each.wins for each in seats.values()), all=best_of)


def series_line(match: Match) -> Widget | None:
    if not match.info.best_of:
        return None
    scores = (f"{player_name(seat, side)} {seat.wins}" for side, seat in match.seats.items())
    words = " · ".join([series_battle(match.seats, match.info.best_of), *scores])
    return Text(words, style=theme.CAPTION, align="center", lines=1)


def score_panel(match: Match) -> Widget | None:
    """Shown from the first battle in hotseat, and from the second against the computer."""
    earlier = any(seat.wins or seat.draws for seat in match.seats.values())
    if not earlier and not is_hotseat(match):
        return None
    seats = match.scored_seats()
    entries = [
        (player_name(seat, side), seat.wins, side_colour(match.state, side))
        for side, seat in seats.items()
    ]
    if draws := max(seat.draws for seat in seats.values()):
        entries.append((_("Draws"), draws, theme.MUTED))
    scores = (
        Row(
            Text(name, style=theme.STRONG, color=colour, lines=1, max_width=170),
            Text(str(wins), style=theme.FIGURE),
        )
        for name, wins, colour in entries
    )
    label = Row(Icon("trophy_outline", color=theme.GOLD), tooltip=_("Battles won so far"))
    return Panel(Flow(label, *scores, gap=theme.L, align="center"), padding=(12, 2), id="score")
