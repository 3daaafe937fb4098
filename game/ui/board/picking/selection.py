"""What the player has chosen so far in a turn: an action, a target, and its options."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command, Target
from game.battle.state.snapshot import BattleState
from game.ui.board.input_mode import InputMode
from game.ui.board.picking.planner import KIND, Planner
from game.ui.board.view import BoardView


class BattleOwner(Protocol):
    """Whatever holds the battle that is being played: a match, or the lab."""

    @property
    def battle(self) -> Battle: ...

    @property
    def state(self) -> BattleState: ...


class Selection(InputMode):
    """It ignores input while `enabled` is False or the board is still playing something back."""

    def __init__(self, owner: BattleOwner, board: BoardView) -> None:
        self.owner, self.board = owner, board
        self.enabled = True
        self.repertoire: Collection[str] | None = None
        """The ids of the only actions on show, as in a drill. The rest can still be taken."""
        self._preparations: dict[str | None, ActionSpec | None] = {}
        self._planner, self._planned_state = Planner(owner.battle), owner.state
        self.clear()

    def clear(self) -> None:
        self.action: ActionSpec | None = None
        self.target: Target | None = None
        self.kind = ""
        self.fields: dict[str, Any] = {}
        self.suggested: tuple[Command, ...] = ()
        """A hint, whose last command the controls adjust; an answer; or a route that falls."""

    @property
    def planner(self) -> Planner:
        if self.owner.state is not self._planned_state:
            before = self._planner
            self._planner, self._planned_state = Planner(self.owner.battle), self.owner.state
            gone = self.target_id not in (None, *self._planner.occupants.values())
            if gone or self.suggested or before.active != self._planner.active:
                self.clear()
        return self._planner

    @property
    def target_id(self) -> str | None:
        """The target, if it is a fighter."""
        return self.target if isinstance(self.target, str) else None

    @property
    def preparation(self) -> ActionSpec | None:
        """What the active fighter does before each attack that allows it: a Feint, say."""
        return self._preparations.get(self.owner.state.order.active)

    def offers(self, action: ActionSpec) -> bool:
        return self.repertoire is None or action.id in self.repertoire

    @property
    def accepts_input(self) -> bool:
        return self.enabled and not self.board.playback.busy and bool(self.owner.state.decider)

    @property
    def choosing_action(self) -> bool:
        """Whether a turn is being played, not a reaction chosen."""
        return self.accepts_input and not self.owner.state.pending

    @property
    def has_selection(self) -> bool:
        """Whether there is something to cancel."""
        return self.choosing_action and bool(self.action or self.target or self.suggested)

    def skip_playback(self) -> None:
        """A player who acts during the animation of its own last move skips the rest of it."""
        if self.enabled:
            self.board.playback.skip()

    def select_action(self, action: ActionSpec) -> None:
        """Selecting the same action again cycles to its next target."""
        self.skip_playback()
        if not self.choosing_action:
            return
        again, target = action == self.action, self.target
        self.clear()
        if action.command is Dash:
            self.board.put_cursor(self.planner.square_of(self.planner.active or ""))
            return
        self.action = action
        self.target = self.planner.target_at(
            action, self.planner.square_of(target) if target else None
        )
        self._look_at(self.target)
        if action.targeting == "square" and not (_seeks_fighters(action) or action.command is Door):
            self.target = None
            self.board.put_cursor(self.planner.square_of(self.planner.active or ""))
        elif again or not self.target:
            self.next_target()

    def next_target(self, step: int = 1) -> None:
        """Among those that the action can be played against, if there are any."""
        if not self.choosing_action:
            return
        planner, action = self.planner, self.action or PlainAttack.built_in
        targets = planner.likely_targets(action)
        ready = [each for each in targets if planner.readiness(action, each).when != "never"]
        if targets := ready or targets:
            index = targets.index(self.target) + step if self.target in targets else 0
            self.target, self.suggested = targets[index % len(targets)], ()
            self._look_at(self.target)

    def choose(self, name: str, value: object) -> None:
        self.fields[name] = value

    def choose_kind(self, kind: str) -> None:
        self.kind = kind

    def prepare(self, action: ActionSpec, wanted: bool) -> None:
        self._preparations[self.owner.state.order.active] = action if wanted else None

    def suggest(self, commands: Sequence[Command]) -> None:
        if commands and self.choosing_action and isinstance(last := commands[-1], Action):
            action = self.planner.spec_of(last)
            self.clear()
            if not isinstance(last, Dash):
                self.action, self.target, self.kind = action, last.aim, getattr(last, KIND, "")
            self._look_at(last.target_id)
        self.suggested = tuple(commands)

    def _look_at(self, target: Target | None) -> None:
        """At the active fighter, if there is no target."""
        planner = self.planner
        own = planner.square_of(planner.active or "")
        self.board.look_at(planner.square_of(target) if target else own, also=own)


def _seeks_fighters(action: ActionSpec) -> bool:
    """Whether a square is aimed at for the sake of those who are there."""
    return action.technique is not None and not action.technique.has("leap")
