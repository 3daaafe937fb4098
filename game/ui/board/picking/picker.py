"""The input mode that plays a turn: where to go, what to do, to whom, and how."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.actions.react import React
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command
from game.battle.lookahead.forecast import Forecast
from game.battle.queries.paths import MovePath
from game.model.grid import Square
from game.rules.bonus import Bonus
from game.ui.board.marks.marks import Mark
from game.ui.board.picking.action_preview import ActionPreview, preview_of
from game.ui.board.picking.aim_marks import path_marks, target_marks, technique_aim_marks
from game.ui.board.picking.directions import Fan, fan_of
from game.ui.board.picking.doors import DoorWay
from game.ui.board.picking.ground_marks import (
    barred_marks,
    door_handles,
    obstruction_marks,
    refused_door_tag,
)
from game.ui.board.picking.planner import TOWARD, Plan, Planner
from game.ui.board.picking.preview_marks import outcome_marks
from game.ui.board.picking.route_marks import reach_marks
from game.ui.board.picking.selection import BattleOwner, Selection
from game.ui.board.picking.turn_options import Lead
from game.ui.board.view import BoardView


class Picker(Selection):
    """Pointing previews, a click on a target selects it, and a second click plays it."""

    def __init__(
        self,
        owner: BattleOwner,
        board: BoardView,
        play: Callable[[Sequence[Command]], object],
        inspect: Callable[[str], object] = lambda fighter: None,
    ) -> None:
        super().__init__(owner, board)
        self.inspect = inspect
        self.bonus: Bonus | None = None
        """What a game master adds to the rolls of the action that is previewed."""
        self._play = play
        self._marked: tuple[Forecast | None, list[Mark]] = None, []

    def next_kind(self) -> None:
        if (preview := self.preview()) and preview.plans:
            kinds = list(preview.plans)
            self.kind = kinds[(kinds.index(self.kind_of(preview)) + 1) % len(kinds)]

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
        return self.planner.way_to(self._pointed_doors)

    def kind_of(self, preview: ActionPreview) -> str:
        """The kind that the board previews and a click plays."""
        return self.kind if self.kind in preview.plans else next(iter(preview.plans), "")

    def plan(self) -> Plan | None:
        if self.accepts_input and self.owner.state.pending:
            return self.planner.plan(self.suggested or (React(bonus=self.bonus),))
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
        if plan and plan.obstruction:
            yield from obstruction_marks(planner.state.grid, plan.obstruction)
        if self.choosing_action and (not plan or plan.obstruction) and self.offers(Door.built_in):
            yield from door_handles(planner)
        if self.pointed_door or not self.choosing_action:
            return
        pointed = self.board.pointed
        if self.board.pointed_step and self._pointed_doors:
            yield refused_door_tag(planner, self.board.pointed_step)
        elif pointed and not plan:
            yield from barred_marks(planner, pointed)
        elsewhere = mover is not planner or self._route_end not in (None, pointed)
        if (elsewhere or not dashes) and not aiming:
            yield from path_marks(mover, pointed)

    @property
    def _aims_at_square(self) -> bool:
        """Door does only in name: once it is aimed, a square is somewhere to go."""
        action = self.action
        return action is not None and action.targeting == "square" and action.command is not Door

    @property
    def _route_end(self) -> Square | None:
        """Of the route that is held in preview."""
        last = self.suggested[-1] if self.suggested else None
        return last.to if isinstance(last, Dash) else None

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
        if self.pointed_door or (self.choosing_action and square == self._route_end):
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
            self.clear()
            self._follow(after.reachable_paths[square], plan.commands)
        elif self.choosing_action and square in planner.reachable_paths:
            self._follow(planner.reachable_paths[square])
        elif self.choosing_action and not fighter and (way := planner.way_through_door(square)):
            self.clear()
            self.action, self.target = Door.built_in, way.door.to
        elif fighter:
            self.inspect(fighter)
        elif self.choosing_action:
            self.clear()

    def _follow(self, path: MovePath, lead: Lead = ()) -> None:
        """A fall is held in preview, for a second click."""
        commands = *lead, *Dash.along(path)
        if path.fall:
            self.clear()
            self.suggested = commands
        else:
            self._play(commands)

    def right_click(self, square: Square) -> None:
        if fighter := self.planner.occupants.get(square):
            self.inspect(fighter)
        elif self.choosing_action:
            self.clear()


def _is_aimed_at_its_user(action: ActionSpec) -> bool:
    return action.technique is not None and action.targeting == "none"


def _surrounds_its_user(action: ActionSpec) -> bool:
    return bool(action.technique and action.targeting == "none" and action.technique.area)
