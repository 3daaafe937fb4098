"""The input mode that plays a turn: where to go, what to do, to whom, and how."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command, Target
from game.battle.lookahead.forecast import Forecast
from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.rules.bonus import Bonus
from game.ui.board.action_preview import ActionPreview, preview_of
from game.ui.board.aim_marks import path_marks, refused_door_tag, target_marks, technique_aim_marks
from game.ui.board.directions import Fan, fan_of
from game.ui.board.doors import DoorWay
from game.ui.board.input_mode import InputMode
from game.ui.board.marks import Mark
from game.ui.board.planner import KIND, TOWARD, Plan, Planner
from game.ui.board.preview_marks import outcome_marks
from game.ui.board.route_marks import reach_marks
from game.ui.board.turn_options import Lead
from game.ui.board.view import BoardView


class BattleOwner(Protocol):
    """Whatever holds the battle that is being played: a match, or the lab."""

    @property
    def battle(self) -> Battle: ...

    @property
    def state(self) -> BattleState: ...


class Picker(InputMode):
    """Pointing previews, a click on a target selects it, and a second click plays it.

    It ignores input while `enabled` is False or the board is still playing something back.
    """

    def __init__(
        self,
        owner: BattleOwner,
        board: BoardView,
        play: Callable[[Sequence[Command]], object],
        inspect: Callable[[str], object] = lambda fighter: None,
    ) -> None:
        self.owner, self.board, self.inspect = owner, board, inspect
        self.enabled = True
        self.repertoire: Collection[str] | None = None
        """The ids of the only actions on show, as in a drill. The rest can still be taken."""
        self.bonus: Bonus | None = None
        """What the lab adds to the rolls of the action that is previewed."""
        self._preparations: dict[str | None, ActionSpec | None] = {}
        self._play = play
        self._marked: tuple[Forecast | None, list[Mark]] = None, []
        self._planner, self._planned_state = Planner(owner.battle), owner.state
        self.clear()

    def clear(self) -> None:
        self.action: ActionSpec | None = None
        self.target: Target | None = None
        self.kind = ""
        self.fields: dict[str, Any] = {}
        self.suggested: tuple[Command, ...] = ()
        """A hint, whose last command the controls then adjust; or the answer to an attack."""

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

    # Selection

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

    def next_kind(self) -> None:
        if (preview := self.preview()) and preview.plans:
            kinds = list(preview.plans)
            self.kind = kinds[(kinds.index(self.kind_of(preview)) + 1) % len(kinds)]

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

    def commit(self, plan: Plan | None = None) -> None:
        """Play what is being previewed."""
        plan = plan or self.plan()
        if self.accepts_input and plan and not plan.refusal:
            self.play(plan.commands)

    def play(self, commands: Sequence[Command]) -> None:
        self.clear()
        self._play(commands)

    # The preview of the selection

    def preview(self) -> ActionPreview | None:
        if not self.choosing_action:
            return None
        planner, action = self.planner, self.action or PlainAttack.built_in
        if self.suggested and isinstance(last := self.suggested[-1], Action):
            return self._preview_of(replace(last, **self.fields), lead=self.suggested[:-1])
        if way := self.pointed_door:
            return self._preview_of(way.door, lead=way.dashes)
        pointed, chosen = self.board.pointed, self.fields
        if pointed and pointed in (fan := self._fan()):
            chosen, pointed = chosen | {TOWARD: fan[pointed]}, None
        target = planner.target_at(action, pointed) or self.target
        if not (self.action or self.target or (target and planner.can_attack)):
            return None
        choices = planner.choices(action, target)
        fields = {name: value for name, value in chosen.items() if name in choices}
        is_aimed = target or action.targeting == "none"
        form = planner.default_form(action, target, fields) if is_aimed else None
        if form is None:
            return ActionPreview(action, refusal=planner.readiness(action).refusal)
        lead = planner.leads(action).get(target) if isinstance(target, tuple) else None
        if lead and not planner.is_ready(action, target):
            return self._preview_of(form, lead=lead)
        is_placed = action.aims_at_fighter or _surrounds_its_user(action)
        return self._preview_of(form, via=pointed if is_placed else None)

    def _fan(self) -> Fan:
        if not (self.action and self.target_id) or self.suggested:
            return {}
        return fan_of(self.planner, self.action, self.target_id)

    def _preview_of(
        self, form: Action, lead: Lead = (), via: Square | None = None
    ) -> ActionPreview:
        form = replace(form, bonus=self.bonus) if self.bonus else form
        return preview_of(
            self.planner, form, lead=lead, via=via, offers=self.offers, preparation=self.preparation
        )

    @property
    def _pointed_doors(self) -> tuple[int, ...]:
        """Under the mouse, unless something else is being aimed."""
        step, is_free = self.board.pointed_step, self.action in (None, Door.built_in)
        wanted = step and is_free and self.choosing_action and not self.suggested
        return self.planner.state.grid.doors_between(*step) if step and wanted else ()

    @property
    def pointed_door(self) -> DoorWay | None:
        """The way to the door that a click would open or close."""
        planner, doors = self.planner, self._pointed_doors
        if not doors or planner.readiness(Door.built_in).when == "never":
            return None
        return next(filter(None, map(planner.door_ways.get, doors)), None)

    def kind_of(self, preview: ActionPreview) -> str:
        """The kind that the board previews and a click plays."""
        return self.kind if self.kind in preview.plans else next(iter(preview.plans), "")

    def plan(self) -> Plan | None:
        if self.accepts_input and self.owner.state.pending:
            return self.planner.plan(self.suggested or (React(),))
        preview = self.preview()
        return preview.plans.get(self.kind_of(preview)) if preview else None

    # Marks and clicks

    @property
    def move_planner(self) -> Planner:
        """The planner whose reach is shown, and whose paths a click on the ground follows."""
        return self._planner_after_action() or self.planner

    def _planner_after_action(self) -> Planner | None:
        """The turn after the selected action, if that is done in order to move, as a Sprint is."""
        moves_after = self.action and not (self.suggested or self._aims_at_square)
        plan = self.plan() if moves_after else None
        return self.planner.reach_opened_by(plan) if plan else None

    def marks(self) -> Iterator[Mark]:
        if not self.accepts_input:
            return
        planner, plan, mover = self.planner, self.plan(), self.move_planner
        if self.choosing_action:
            faint = self._aims_at_square or (bool(plan) and mover is planner)
            yield from reach_marks(mover.state, mover.reachable_paths, faint)
            action = self.action or PlainAttack.built_in
            yield from target_marks(planner, action, self.target, self._fan())
            if action.technique:
                yield from technique_aim_marks(planner, action.technique, plan)
        if plan and plan.forecast:
            yield from self._outcome_marks(plan.forecast)
        dashes = plan and any(isinstance(command, Dash) for command in plan.commands)
        aiming = self._aims_at_square or self.board.pointed in self._fan()
        if self.pointed_door:
            return
        if self.board.pointed_step and self._pointed_doors:
            yield refused_door_tag(planner, self.board.pointed_step)
        if self.choosing_action and not dashes and not aiming:
            yield from path_marks(mover, self.board.pointed)

    @property
    def _aims_at_square(self) -> bool:
        return self.action is not None and self.action.targeting == "square"

    def _outcome_marks(self, forecast: Forecast) -> list[Mark]:
        """They are kept, since an area can have a hundred branches."""
        if self._marked[0] is not forecast:
            self._marked = forecast, list(outcome_marks(forecast))
        return self._marked[1]

    def click(self, square: Square) -> None:
        if self.board.playback.busy:
            self.board.playback.skip()
            return
        planner = self.planner
        fighter = planner.occupants.get(square)
        after, action = self._planner_after_action(), self.action or PlainAttack.built_in
        if self.pointed_door:
            self.commit()
        elif self.choosing_action and square in (fan := self._fan()):
            if self.fields.get(TOWARD, "") == fan[square]:
                self.commit()
            else:
                self.choose(TOWARD, fan[square])
        elif self.choosing_action and fighter == planner.active and _is_aimed_at_its_user(action):
            self.commit()
        elif self.choosing_action and (target := planner.target_at(action, square)):
            if target == self.target:
                self.commit()
            else:
                self.target, self.suggested = target, ()
        elif after and square in after.reachable_paths and (plan := self.plan()):
            self.play((*plan.commands, *Dash.along(after.reachable_paths[square])))
        elif self.choosing_action and square in planner.reachable_paths:
            self._play(Dash.along(planner.reachable_paths[square]))
        elif fighter:
            self.inspect(fighter)
        elif self.choosing_action:
            self.clear()

    def right_click(self, square: Square) -> None:
        if fighter := self.planner.occupants.get(square):
            self.inspect(fighter)
        elif self.choosing_action:
            self.clear()

    def _look_at(self, target: Target | None) -> None:
        """At the active fighter, if there is no target."""
        planner = self.planner
        own = planner.square_of(planner.active or "")
        self.board.look_at(planner.square_of(target) if target else own, also=own)


def _is_aimed_at_its_user(action: ActionSpec) -> bool:
    return action.technique is not None and action.targeting == "none"


def _surrounds_its_user(action: ActionSpec) -> bool:
    return bool(action.technique and action.targeting == "none" and action.technique.area)


def _seeks_fighters(action: ActionSpec) -> bool:
    """Whether a square is aimed at for the sake of those who are there."""
    return action.technique is not None and not action.technique.has("leap")
