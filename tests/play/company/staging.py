"""A company's battle, staged from a picture."""

from msgspec.structs import replace

from game.play.company.battles import SEATS, after_battle
from game.play.company.members import profile_of_member, recruit
from game.play.company.runs import new_run
from game.play.match.match import COMPANY, Match, MatchInfo
from tests.staging import setup_of


def run_of(**roles):
    """A run with its first contract chosen. Its members go by the letters of a picture."""
    members = tuple(replace(recruit(role, name), id=name) for name, role in roles.items())
    return replace(new_run("rose", "normal", 1), members=members, contract=1, coin=100)


def fought(run, drawing, *commands, **changes):
    """The run after these commands, which must end the battle."""
    return after_battle(run, finished(run, drawing, *commands, **changes))


def finished(run, drawing, *commands, **changes):
    setup = setup_of(drawing, **changes)
    entrants = tuple(
        replace(each, profile=profile_of_member(run[each.id])) if each.side == "red" else each
        for each in setup.entrants
    )
    setup = replace(setup, entrants=entrants)
    match = Match(setup.initial_state(1), SEATS, MatchInfo("", COMPANY))
    for command in (setup.opening(), *commands):
        match.play(command)
    return match
