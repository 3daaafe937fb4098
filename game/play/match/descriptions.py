"""Who played and who won, in words."""

from collections.abc import Mapping

from game.battle.actions.concede import Concede
from game.battle.state.snapshot import BattleState
from game.files.user.saves.format import Save
from game.play.match.match import Match, Seat
from game.play.match.saving import saved_seats
from game.text.goals import result_sentence
from game.text.names import side_name, team_name
from game.text.say import _, in_context, sanitised


def level_name(player: str) -> str:
    """The baselines keep the names that are typed for them."""
    names = {
        "easy": in_context("level", "Easy"),
        "normal": in_context("level", "Normal"),
        "hard": in_context("level", "Hard"),
        "master": in_context("level", "Master"),
    }
    return names.get(player, player)


def player_name(seat: Seat, side: str) -> str:
    """A person without a name goes by that of the side."""
    if seat.is_human:
        return sanitised(seat.name) or side_name(side)
    return _("Computer ({level})", level=level_name(seat.player))


def describe_seats(seats: Mapping[str, Seat]) -> str:
    return " · ".join(_with_side(seat, side) for side, seat in seats.items())


def describe_outcome(match: Match) -> str:
    """Who won and why, or else how far the battle has got."""
    last = match.history[-1].command if match.history else None
    return _describe_result(match.state, match.seats, last.side if type(last) is Concede else None)


def describe_saved_outcome(save: Save) -> str:
    """As `describe_outcome`, without playing the battle over."""
    last = save.steps[-1].command if save.steps else {}
    conceded = str(last.get("side")) if last.get("do") == Concede.do else None
    return _describe_result(save.state, saved_seats(save), conceded)


def _describe_result(state: BattleState, seats: Mapping[str, Seat], conceded: str | None) -> str:
    result = state.result
    if result is None:
        return _("Round {round}", round=state.order.round)
    sides = {f.identity.side for f in state.fighters if f.identity.team == result.winner}
    names = [seat.name for side, seat in seats.items() if side in sides and seat.is_human]
    winner = names[0] if len(sides) == len(names) == 1 else None
    if result.winner and conceded and conceded in seats:
        loser = player_name(seats[conceded], conceded)
        team = winner or team_name(result.winner, state)
        return _("{team} wins: {loser} concedes", team=team, loser=loser)
    return result_sentence(result, state, winner)


def _with_side(seat: Seat, side: str) -> str:
    name = player_name(seat, side)
    return name if name == side_name(side) else f"{side_name(side)}: {name}"
