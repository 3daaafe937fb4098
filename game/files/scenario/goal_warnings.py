"""Warnings for goals that cannot be met, or that are met before anyone moves."""

from collections.abc import Iterator
from itertools import takewhile

from game.battle.battle import Battle
from game.battle.commands.command import Refused
from game.battle.edits.edit import Edit
from game.battle.state.goals import Goal
from game.battle.state.snapshot import BattleState
from game.board.reachability import Reachability
from game.board.steps import can_stop_on, fighter_at
from game.files.io.error_location import in_entry
from game.files.io.warnings import warn
from game.files.scenario.scenario import Scenario
from game.model.message import BadInput, Message, message
from game.model.position import GROUND, Position
from game.model.sections import BattleRules, BoardRules, MovementRules


def warn_of_goals(scenario: Scenario) -> None:
    if not scenario.setup.goals.all or not (state := _as_edited(scenario)):
        return
    for number, (goal, cause) in enumerate(
        zip(state.goals.all, goal_faults(state), strict=True), 1
    ):
        with in_entry("goal", number, goal.kind):
            if state.goals.sandbox:
                warn(message("unmet.sandbox"))
            elif cause:
                warn(cause)


def goal_faults(state: BattleState) -> Iterator[Message | None]:
    """For each goal, why it cannot be met or is met already, if that is so."""
    ways = Reachability(state.grid.with_doors_open, fighter_at(GROUND, state.rules[BoardRules]))
    ends = _surest_end(state)
    for number, goal in enumerate(state.goals.all, 1):
        yield _check_time(number, goal, state, ends) or _check_place(goal, state, ways)


def _as_edited(scenario: Scenario) -> BattleState | None:
    """After the edits that its steps begin with. None if later ones may change anything."""
    commands = [step.command for step in scenario.steps]
    edits = list(takewhile(lambda command: isinstance(command, Edit), commands))
    if any(isinstance(command, Edit) for command in commands[len(edits) :]):
        return None
    if not edits:
        return scenario.setup.initial_state(0)
    try:
        battle = Battle.begin(scenario.setup, scenario.seed or 0)
        for edit in edits:
            battle.play(edit)
    except (Refused, BadInput):  # whoever plays the steps reports that
        return None
    return battle.state()


def _surest_end(state: BattleState) -> tuple[int, int] | None:
    """Between two teams the first `survive` ends the battle: its round, and the goal's number."""
    if len(state.standing_teams) != 2:
        return None
    goals = enumerate(state.goals.all, 1)
    return min(((g.rounds, number) for number, g in goals if g.kind == "survive"), default=None)


def _check_time(
    number: int, goal: Goal, state: BattleState, ends: tuple[int, int] | None
) -> Message | None:
    last = state.rules[BattleRules].rounds
    if goal.kind in ("hold", "survive") and goal.rounds > last:
        return message("unmet.late", rounds=goal.rounds, last=last)
    if goal.kind == "survive" and goal.side is None:
        return message("unmet.all_survive")
    # As a round ends, `hold` is judged first, and then each `survive` in turn.
    judged = {"hold": (goal.rounds, 0), "survive": (goal.rounds, number)}.get(goal.kind)
    if ends and judged and ends < judged:
        return message("unmet.forestalled", goal=ends[1], round=ends[0])
    return None


def _check_place(goal: Goal, state: BattleState, ways: Reachability) -> Message | None:
    if not goal.has_place:
        return None
    if not goal.squares:
        return message("unmet.no_squares")
    room = {square for square in goal.squares if can_stop_on(state.grid.kind_at(square), GROUND)}
    if not room:
        code = "unmet.no_footing" if len(set(goal.squares)) > 1 else "unmet.only_square"
        return message(code, at=goal.squares[0])
    pursuers = list(_pursuers(goal, state))
    if goal.kind == "escape" and goal.fighter and not pursuers:
        return message("unmet.other_side", fighter=goal.fighter, side=goal.side)
    all_may_cross = _has_flying_mount(state) or state.rules[MovementRules].jumps
    for members in filter(None, pursuers):
        walkers = (name for name in members if not (all_may_cross or state[name].traits.flies))
        cut_off = [name for name in walkers if not ways.connects(members[name].square, room)]
        if len(cut_off) == len(members):
            return message("unmet.cut_off", fighters=tuple(cut_off))
        if goal.kind == "hold":
            continue
        if cut_off:
            return message("unmet.left_behind", fighters=tuple(cut_off))
        if len(room) < len(members):
            return message("unmet.crowded", count=len(members), room=len(room))
        if all(at.square in room and at.height == GROUND for at in members.values()):
            return message("unmet.at_once")
    return None


def _pursuers(goal: Goal, state: BattleState) -> Iterator[dict[str, Position]]:
    """For each team that has this goal, where the fighters stand that count towards it."""
    runner = goal.fighter if goal.kind == "escape" else None
    teams = (f.identity.team for f in state.fighters if goal.side in (None, f.identity.side))
    for team in dict.fromkeys(teams):
        members = [f for f in state.fighters if f.identity.team == team and runner in (None, f.id)]
        if members:
            yield {each.id: each.position for each in members if each.position}


def _has_flying_mount(state: BattleState) -> bool:
    """One that stands loose, or that anyone could be thrown from, may be taken by anyone."""
    ridden = (each.riding.mount for each in state.fighters if each.riding)
    about, mounts = (*ridden, *(each.item.id for each in state.ground.items)), state.armoury.mounts
    return any(mounts[each].flies for each in about if each in mounts)
