"""A scenario's `[teams]` and `[[goal]]` entries."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.battle.setup import Entrant
from game.battle.state.goals import Goal
from game.files.io.error_location import at_key, in_entry, warn_at
from game.files.io.toml_reader import TomlTable
from game.files.scenario.places import check_room, place_from
from game.files.schema.coerce import (
    convert_to,
    field,
    keys_of,
    require,
    warn_of_empty,
    with_known_keys,
)
from game.files.schema.keywords import one_of
from game.model.grid import Grid
from game.model.message import BadInput, message

_NEEDED = {"protect": "fighter", "leader": "fighter", "survive": "rounds"}
_USED = {
    "hold": ("side", "squares", "area", "rounds"),
    "escape": ("side", "squares", "area", "fighter"),
    "protect": ("side", "fighter"),
    "leader": ("side", "fighter"),
    "survive": ("side", "rounds"),
    "prevail": (),
}


def teams_from(table: TomlTable) -> dict[str, str]:
    """Each side's team, from `[teams]` lines such as `north = ["red", "green"]`."""
    teams: dict[str, str] = {}
    for team, sides in field(table, "teams", dict[str, tuple[str, ...]], {}).items():
        if not sides:
            warn_at(f"teams.{team}", message("idle.empty"))
        for side in sides:
            if teams.setdefault(side, team) != team:
                with at_key(f"teams.{team}"):
                    raise BadInput(message("scenario.two_teams", side=side))
    return teams


def goals_from(entries: Sequence[object], grid: Grid, entrants: Sequence[Entrant]) -> list[Goal]:
    goals, squares = [], 0
    for number, entry in enumerate(entries, 1):
        with in_entry("goal", number):
            goals.append(_goal(with_known_keys(entry, (*keys_of(Goal), "area")), grid, entrants))
            check_room(squares := squares + len(goals[-1].squares))
    return goals


def _goal(table: TomlTable, grid: Grid, entrants: Sequence[Entrant]) -> Goal:
    goal = convert_to({key: table[key] for key in table if key != "area"}, Goal)
    if goal.kind in _NEEDED:
        require(table, (_NEEDED[goal.kind],))
    squares = place_from(table, grid, needed=goal.has_place)
    sides = {entrant.id: entrant.side for entrant in entrants}
    with at_key("fighter"):
        fighter = goal.fighter and one_of(goal.fighter, sides, "fighter")
    with at_key("side"):
        side = goal.side and one_of(goal.side, set(sides.values()), "side")
    goal = replace(goal, side=side or sides.get(fighter or ""), fighter=fighter, squares=squares)
    _warn_of_idle_keys(table, goal, entrants)
    return goal


def _warn_of_idle_keys(table: TomlTable, goal: Goal, entrants: Sequence[Entrant]) -> None:
    warn_of_empty(table, "side", "fighter")
    used = ["kind", *_USED[goal.kind]]
    if "side" in used and "side" not in table:
        used.append("fighter")  # who then stands for a side
    for key in table:
        if key not in used:
            warn_at(key, message("idle.goal_key", kind=goal.kind))
    if goal.has_ward and goal.fighter:
        teams = {
            each.team for each in entrants if goal.fighter == each.id or goal.side == each.side
        }
        if len(teams) > 1:
            warn_at("side", message("idle.protector", fighter=goal.fighter))
