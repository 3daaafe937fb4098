"""Who played and who won, in words."""

from collections.abc import Mapping

from game.battle.state import BattleState
from game.play.match import Seat
from game.words.names import result_sentence, side_name
from game.words.say import _, harmless, in_context


def level_name(player: str) -> str:
    """The baselines keep the names that are typed for them."""
    names = {
        "easy": in_context("level", "Easy"),
        "normal": in_context("level", "Normal"),
        "hard": in_context("level", "Hard"),
    }
    return names.get(player, player)


def player_name(seat: Seat, side: str) -> str:
    """A person without a name goes by that of the side."""
    if seat.is_human:
        return harmless(seat.name) or side_name(side)
    return _("Computer ({level})", level=level_name(seat.player))


def line_up(seats: Mapping[str, Seat]) -> str:
    return " · ".join(_with_side(seat, side) for side, seat in seats.items())


def outcome(state: BattleState, seats: Mapping[str, Seat]) -> str:
    """Who won and why, or else how far the battle has got."""
    if state.result is None:
        return _("Round {round}", round=state.order.round)
    sides = {f.identity.side for f in state.fighters if f.identity.team == state.result.winner}
    names = [seat.name for side, seat in seats.items() if side in sides and seat.is_human]
    return result_sentence(state.result, names[0] if len(sides) == len(names) == 1 else None)


def _with_side(seat: Seat, side: str) -> str:
    name = player_name(seat, side)
    return name if name == side_name(side) else f"{side_name(side)}: {name}"
