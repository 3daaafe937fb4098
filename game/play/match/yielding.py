"""When the computer offers to yield, and to whom."""

from collections.abc import Mapping

from game.play.match.match import Match

HOPELESS = 0.03
"""The chance of winning under which it offers."""


def side_to_yield_to(match: Match) -> str | None:
    """A person's side, if the battle would be won for it by the computer's giving up.

    So there is none while people still fight each other, where a yield would only help one of them.
    """
    state = match.state
    if match.yield_answered or state.goals.sandbox or state.result or state.order.round < 2:
        return None
    if state.schedule.reinforcements:  # which the win chance does not see coming
        return None
    played = {each.identity.team for each in match.human_fighters}
    standing = [each.identity for each in state.fighters if each.position]
    own = [each for each in standing if each.team in played]
    if len({each.team for each in own}) != 1 or len(own) == len(standing):
        return None
    return min((each.side for each in own), key=lambda side: not match.seats[side].is_human)


def is_hopeless_against(team: str, chances: Mapping[str, float]) -> bool:
    return all(chance < HOPELESS for other, chance in chances.items() if other != team)
