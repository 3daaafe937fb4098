"""Edits of what the battle is about: its goals, and who is allied with whom."""

from typing import ClassVar

from msgspec.structs import replace

from game.battle.edits.edit import Edit
from game.battle.state.goals import Goal
from game.battle.state.invariants import check_on_map
from game.battle.state.snapshot import BattleState
from game.model.message import Message, message


class SetGoals(Edit, frozen=True, kw_only=True):
    """They take the place of all the goals. Rounds of ground held count on while there is any."""

    do: ClassVar[str] = "goals"

    goals: tuple[Goal, ...]

    def check(self, state: BattleState) -> Message | None:
        ids = [fighter.id for fighter in state.fighters]
        for goal in self.goals:
            if goal.fighter not in (None, *ids):
                return message("wrong_target.unknown", id=goal.fighter)
            if goal.has_ward and goal.fighter is None:
                return message("bad_edit.no_ward")
            if refusal := _check_sides(state, goal.side) or check_on_map(state.grid, *goal.squares):
                return refusal
        return None

    def applied(self, state: BattleState) -> BattleState:
        held = state.goals.held if any(goal.kind == "hold" for goal in self.goals) else {}
        goals = tuple(_with_side(goal, state) for goal in self.goals)
        return replace(state, goals=replace(state.goals, all=goals, held=held))

    def describe(self, state: BattleState) -> Message:
        return message("edit.goals")


def _with_side(goal: Goal, state: BattleState) -> Goal:
    """As in a scenario, a fighter stands for its side."""
    if goal.side is None and goal.fighter:
        return replace(goal, side=state[goal.fighter].identity.side)
    return goal


class Ally(Edit, frozen=True, kw_only=True):
    """The side leaves its team, and joins that of the `other`, or else fights alone."""

    do: ClassVar[str] = "ally"

    side: str
    other: str | None = None

    def check(self, state: BattleState) -> Message | None:
        return _check_sides(state, self.side, self.other)

    def applied(self, state: BattleState) -> BattleState:
        before = state.teams
        teams = {side: team for side, team in before.items() if side != self.side}
        # A team that went by this side's name takes that of a side which is left in it.
        if left := [side for side, team in teams.items() if team == self.side]:
            teams |= dict.fromkeys(left, left[0])
        teams[self.side] = teams.get(self.other or "", self.side)
        fighters = (
            replace(each, identity=replace(each.identity, team=teams[each.identity.side]))
            for each in state.fighters
        )
        held = {team: rounds for team, rounds in state.goals.held.items() if team in teams.values()}
        return replace(state, fighters=tuple(fighters), goals=replace(state.goals, held=held))

    def describe(self, state: BattleState) -> Message:
        if self.other in (None, self.side):
            return message("edit.alone", side=self.side)
        return message("edit.ally", side=self.side, ally=self.other)


def _check_sides(state: BattleState, *sides: str | None) -> Message | None:
    unknown = (side for side in sides if side not in (None, *state.sides))
    return next((message("bad_edit.side", word=side) for side in unknown), None)
