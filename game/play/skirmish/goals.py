"""The choice of goal in a custom skirmish."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist
from pathlib import Path
from typing import Literal, get_args

from msgspec.structs import replace

from game.battle.setup import Entrant, Setup
from game.battle.state.goals import Goal
from game.files.content.search_paths import MAPS
from game.files.scenario.reader import read_scenario
from game.files.scenario.scenario import Scenario
from game.model.grid import Square
from game.play.skirmish.deployment import middle_ground
from game.play.skirmish.series import shipped_skirmishes

GoalChoice = Literal["own", "rout", "hold", "leaders", "survive", "escape"]
HOLD_ROUNDS, SURVIVE_ROUNDS = 3, 6


def goal_choices(board: Scenario) -> tuple[GoalChoice, ...]:
    """The first is the default: the map's own, if it has one."""
    every: tuple[GoalChoice, ...] = get_args(GoalChoice)
    return every if any(goal.kind != "prevail" for goal in _source(board).goals.all) else every[1:]


def goals_for(choice: str | None, board: Scenario, entrants: Sequence[Entrant]) -> tuple[Goal, ...]:
    """The first side is the one that must hold out, or break through to where its enemies began."""
    offered, first = goal_choices(board), entrants[0]
    teams = {each.team: [e for e in entrants if e.team == each.team] for each in entrants}
    goals: list[Goal] = []
    match choice if choice in offered else offered[0]:
        case "own":
            goals += _recast(_source(board), entrants)
        case "hold":
            anchors = [_midmost([e.position.square for e in members]) for members in teams.values()]
            goals.append(Goal("hold", None, middle_ground(board.setup.grid, anchors), HOLD_ROUNDS))
        case "leaders":
            leaders = (max(members, key=lambda e: e.profile.cost) for members in teams.values())
            goals += (Goal("leader", each.side, fighter=each.id) for each in leaders)
        case "survive":
            goals.append(Goal("survive", first.side, rounds=SURVIVE_ROUNDS))
        case "escape":
            exits = tuple(each.position.square for each in entrants if each.team != first.team)
            goals.append(Goal("escape", first.side, exits, fighter=first.id))
            goals.append(Goal("protect", first.side, fighter=first.id))
    return *goals, Goal("prevail")


def _midmost(squares: Sequence[Square]) -> Square:
    return min(squares, key=lambda at: sum(dist(at, other) for other in squares))


def _source(board: Scenario) -> Setup:
    """A scene has goals of its own, and a shipped map has those of its skirmish."""
    is_bare_map = board.map_path and board.path == board.map_path
    return (is_bare_map and _skirmish_on(board.map_path)) or board.setup


@lru_cache(maxsize=32)
def _skirmish_on(map_path: Path) -> Setup | None:
    same_name = (each for each in shipped_skirmishes() if each.stem == map_path.stem)
    path = next(same_name, None) if MAPS.ships(map_path) else None
    return read_scenario(path).setup if path else None


def _recast(source: Setup, entrants: Sequence[Entrant]) -> Iterator[Goal]:
    """A fighter that a goal names is played by one of its kind, or else the first of its side."""
    roles = {each.id: each.profile.name for each in source.entrants}
    for goal in source.goals.all:
        own = [each for each in entrants if goal.side in (None, each.side)]
        if own and goal.fighter:
            stand_in = min(own, key=lambda each: each.profile.name != roles.get(goal.fighter or ""))
            yield replace(goal, fighter=stand_in.id)
        elif own and goal.kind != "prevail":
            yield goal
