"""Editing the goals of a battle."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.edits import SetGoals
from game.battle.state.goals import Goal, GoalKind
from game.battle.state.snapshot import BattleState
from game.files.scenario.goal_warnings import goal_faults
from game.model.message import Message
from game.model.sections import BattleRules
from game.text import names
from game.text.goals import goal_sentence
from game.text.say import _, capitalised, say
from game.ui.board.drawing.appearance import GOAL_ICONS, goal_colour
from game.ui.kit import (
    Button,
    Child,
    Dropdown,
    Flow,
    Icon,
    NumberField,
    Panel,
    Row,
    Text,
    Widget,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import note
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import fighter_options

_ROUNDS = {"hold": 2, "survive": 5}
"""What a new goal starts with."""


def _kind_names() -> dict[GoalKind, str]:
    return {
        "hold": _("Hold a place"),
        "escape": _("Escape to a place"),
        "protect": _("Protect a fighter"),
        "leader": _("A leader to bring down"),
        "survive": _("Hold out"),
        "prevail": _("Most health when time runs out"),
    }


class GoalRows:
    """`mark(goal)` has clicks on the board mark that goal's squares, and `mark(None)` stops it."""

    def __init__(self, editor: Editor, mark: Callable[[int | None], object]) -> None:
        self._editor, self._mark = editor, mark
        self._faults: tuple[BattleState, list[Message | None]] | None = None

    def rows(self, marking: int | None) -> Iterator[Child]:
        state = self._editor.state
        if self._faults is None or self._faults[0] is not state:
            self._faults = state, list(goal_faults(state)) if state.goals.all else []
        yield note(_("The last team on the board always wins."))
        for index, (goal, fault) in enumerate(zip(state.goals.all, self._faults[1], strict=True)):
            yield self._card(index, goal, fault, index == marking)
        kinds: dict[GoalKind | None, str] = {None: _("Add a goal…")}
        yield Dropdown("goal.add", kinds | _kind_names(), None, self._add)

    def _card(self, index: int, goal: Goal, fault: Message | None, marking: bool) -> Widget:
        state = self._editor.state
        remove = Button(
            f"goal.{index}.remove",
            "",
            partial(self._put, index, None),
            icon="close",
            variant="quiet",
            tooltip=_("Take it away"),
        )
        hint = _("Click or drag on the board. A marked square is cleared in the same way.")
        return Panel(
            Row(
                Icon(GOAL_ICONS[goal.kind], 18, goal_colour(state, goal)),
                Text(goal_sentence(goal, state), style=theme.SMALL, grow=1),
                remove,
                gap=theme.S,
            ),
            Flow(*self._controls(index, goal, marking), gap=theme.S),
            note(hint) if marking else warning(capitalised(say(fault))) if fault else None,
            fill=theme.WELL,
            padding=6,
            gap=theme.XS,
        )

    def _controls(self, index: int, goal: Goal, marking: bool) -> Iterator[Widget]:
        state, id = self._editor.state, f"goal.{index}"

        def change(key: str, value: object) -> None:
            changed = replace(goal, **{key: value or None})
            if changed.fighter and key == "fighter":
                changed = replace(changed, side=state[changed.fighter].identity.side)
            self._put(index, replace(changed, fighter=None) if key == "side" else changed)

        if goal.kind in ("hold", "escape", "survive"):
            sides = {side: names.side_name(side) for side in state.sides}
            anyone = {"": _("Any side")} if goal.kind != "survive" or not goal.side else {}
            yield Dropdown(f"{id}.side", anyone | sides, goal.side or "", partial(change, "side"))
        if goal.kind == "escape" or goal.has_ward:
            whole = goal.kind == "escape"
            among = (f for f in state.fighters if not whole or goal.side in (None, f.identity.side))
            options = {"": _("All who stand")} if whole else {}
            options |= fighter_options(state, (each.id for each in among))
            chosen = goal.fighter or ""
            yield Dropdown(
                f"{id}.fighter", options, chosen, partial(change, "fighter"), max_width=220
            )
        if goal.kind in _ROUNDS:
            most = max(goal.rounds, min(state.rules[BattleRules].rounds, 999))
            yield NumberField(
                f"{id}.rounds", goal.rounds, 1, most, partial(change, "rounds"), tooltip=_("Rounds")
            )
        if goal.has_place:
            yield Button(
                f"{id}.mark",
                _("Done") if marking else _("Mark the ground"),
                partial(self._mark, None if marking else index),
                icon="check" if marking else "brush",
                selected=marking,
            )

    def _add(self, kind: GoalKind | None) -> None:
        fighter, index = self._editor.fighter, len(self._editor.state.goals.all)
        if kind is None or fighter is None:
            return
        side = None if kind in ("hold", "prevail") else fighter.identity.side
        ward = fighter.id if Goal(kind).has_ward else None
        goal = Goal(kind, side, rounds=_ROUNDS.get(kind, 1), fighter=ward)
        self._put(index, goal)
        if goal.has_place:
            self._mark(index)

    def _put(self, index: int, goal: Goal | None) -> None:
        goals = self._editor.state.goals.all
        kept = (*goals[:index], *filter(None, [goal]), *goals[index + 1 :])
        self._editor.edit(SetGoals(goals=kept))
        if goal is None:
            self._mark(None)
