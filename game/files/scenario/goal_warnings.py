"""Warnings for goals that cannot be met, or that are met before anyone moves."""

from collections.abc import Iterator

from game.battle.setup import Entrant, Setup
from game.battle.state.goals import Goal
from game.board.reachability import Reachability
from game.board.steps import can_stop_on
from game.files.io.error_location import in_entry
from game.files.io.warnings import warn
from game.model.message import Message, message
from game.model.position import GROUND
from game.model.sections import BattleRules, BoardRules


def warn_of_goals(setup: Setup) -> None:
    ways = Reachability(setup.grid, setup.rules[BoardRules])
    ends = _surest_end(setup)
    for number, goal in enumerate(setup.goals.all, 1):
        with in_entry("goal", number, goal.kind):
            if setup.goals.sandbox:
                warn(message("unmet.sandbox"))
            elif cause := _check_time(number, goal, setup, ends) or _check_place(goal, setup, ways):
                warn(cause)


def _surest_end(setup: Setup) -> tuple[int, int] | None:
    """Between two teams the first `survive` ends the battle: its round, and the goal's number."""
    if len({entrant.team for entrant in setup.entrants}) != 2:
        return None
    goals = enumerate(setup.goals.all, 1)
    return min(((g.rounds, number) for number, g in goals if g.kind == "survive"), default=None)


def _check_time(
    number: int, goal: Goal, setup: Setup, ends: tuple[int, int] | None
) -> Message | None:
    last = setup.rules[BattleRules].rounds
    if goal.kind in ("hold", "survive") and goal.rounds > last:
        return message("unmet.late", rounds=goal.rounds, last=last)
    if goal.kind == "survive" and goal.side is None:
        return message("unmet.all_survive")
    # As a round ends, `hold` is judged first, and then each `survive` in turn.
    judged = {"hold": (goal.rounds, 0), "survive": (goal.rounds, number)}.get(goal.kind)
    if ends and judged and ends < judged:
        return message("unmet.forestalled", goal=ends[1], round=ends[0])
    return None


def _check_place(goal: Goal, setup: Setup, ways: Reachability) -> Message | None:
    if goal.kind not in ("hold", "escape"):
        return None
    if not goal.squares:
        return message("unmet.no_squares")
    room = {square for square in goal.squares if can_stop_on(setup.grid.kind_at(square), GROUND)}
    if not room:
        code = "unmet.no_footing" if len(set(goal.squares)) > 1 else "unmet.only_square"
        return message(code, at=goal.squares[0])
    pursuers = list(_pursuers(goal, setup))
    if goal.kind == "escape" and goal.fighter and not pursuers:
        return message("unmet.other_side", fighter=goal.fighter, side=goal.side)
    for members in pursuers:
        walkers = (each for each in members if not _may_fly(each, setup))
        cut_off = [each.id for each in walkers if not ways.connects(each.position.square, room)]
        if len(cut_off) == len(members):
            return message("unmet.cut_off", fighters=tuple(cut_off))
        if goal.kind == "hold":
            continue
        if cut_off:
            return message("unmet.left_behind", fighters=tuple(cut_off))
        if len(room) < len(members):
            return message("unmet.crowded", count=len(members), room=len(room))
        if all(e.position.square in room and e.position.height == GROUND for e in members):
            return message("unmet.at_once")
    return None


def _pursuers(goal: Goal, setup: Setup) -> Iterator[list[Entrant]]:
    """For each team that has this goal, the fighters that count towards it."""
    runner = goal.fighter if goal.kind == "escape" else None
    for team in dict.fromkeys(e.team for e in setup.entrants if goal.side in (None, e.side)):
        if members := [e for e in setup.entrants if e.team == team and runner in (None, e.id)]:
            yield members


def _may_fly(entrant: Entrant, setup: Setup) -> bool:
    """A flying mount that stands loose, or that anyone could be thrown from, may be taken."""
    mounts = setup.armoury.mounts
    about = (*(e.profile.mount for e in setup.entrants), *(item for item, _ in setup.items))
    return entrant.profile.traits.flies or any(mounts[m].flies for m in about if m and m in mounts)
