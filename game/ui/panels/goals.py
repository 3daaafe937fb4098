"""The goals of a battle: marked on the board, and listed with their progress."""

from collections.abc import Iterator

from game.battle.state.goals import Goal
from game.battle.state.snapshot import BattleState
from game.model.sections import BattleRules
from game.text import names
from game.text.say import _
from game.ui.board import Mark, Tag
from game.ui.board.appearance import GOAL_ICONS, goal_colour
from game.ui.board.marks import Pin, Zone
from game.ui.kit import Span, Text, Widget, theme


def _teams(state: BattleState, goal: Goal) -> list[str]:
    concerned = (each for each in state.fighters if goal.side in (None, each.identity.side))
    return list(dict.fromkeys(each.identity.team for each in concerned))


def progress(state: BattleState, goal: Goal) -> str:
    if goal.kind == "hold":
        return " · ".join(
            f"{names.team_label(team, state)} {state.goals.held.get(team, 0)}/{goal.rounds}"
            for team in _teams(state, goal)
        )
    if goal.kind == "escape":
        runners = [
            each.position
            for each in state.fighters
            if each.position
            and goal.fighter in (None, each.id)
            and goal.side in (None, each.identity.side)
        ]
        there = sum(position.square in goal.squares for position in runners)
        return _("{there} of {all} there", there=there, all=len(runners))
    if goal.kind == "protect":
        return ""
    last = goal.rounds if goal.kind == "survive" else state.rules[BattleRules].rounds
    return _("round {round} of {last}", round=state.order.round, last=last)


def goal_marks(state: BattleState, tagged: bool = True) -> Iterator[Mark]:
    for goal in state.goals.all:
        color, icon = goal_colour(state, goal), GOAL_ICONS[goal.kind]
        if goal.squares:
            yield Zone(frozenset(goal.squares), color, 0.26, "stripes")
        if goal.squares and tagged:
            lowest = max(y for _x, y in goal.squares)
            across = [x for x, y in goal.squares if y == lowest]
            yield Tag((sum(across) / len(across), lowest), progress(state, goal), color, icon)
    for each in state.fighters:
        own = [goal for goal in state.goals.all if goal.fighter == each.id]
        if own and each.position:
            yield Pin(each.position.square, GOAL_ICONS[own[-1].kind], goal_colour(state, own[-1]))


def goal_lines(state: BattleState) -> Iterator[Widget]:
    """`prevail` only settles a battle that runs out of time, so it is listed when that is near."""
    for goal in state.goals.all:
        if goal.kind != "prevail" or 2 * state.order.round > state.rules[BattleRules].rounds:
            done = progress(state, goal)
            yield Text(
                Span(icon=GOAL_ICONS[goal.kind], color=theme.GOLD),
                f" {names.goal_sentence(goal, state)}",
                Span(f" ({done})" if done else "", theme.GOLD),
                style=theme.SMALL,
            )
