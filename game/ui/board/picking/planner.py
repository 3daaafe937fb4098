"""Plans for the fighter whose turn it is: an action, the dashes before it, and its odds."""

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from time import perf_counter
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.battle.actions.dash import Dash, Jump
from game.battle.actions.door import Door
from game.battle.actions.end import End
from game.battle.actions.equip import Equip
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command, Target
from game.battle.lookahead.forecast import Forecast
from game.battle.queries.paths import MovePath
from game.battle.state.agenda import Reaction
from game.board.lines import neighbours
from game.board.steps import can_stop_on
from game.model.gear import UNARMED
from game.model.grid import Square
from game.model.message import Message
from game.model.position import Position
from game.ui.board.picking.doors import DoorWay
from game.ui.board.picking.obstructions import Obstruction
from game.ui.board.picking.readiness import Readiness, ReadinessCache
from game.ui.board.picking.turn_options import Lead, TurnOptions

KIND = "kind"
"""The field whose values are shown side by side."""


TOWARD = "toward"
"""The field that holds a direction."""

_MAX_CACHED_PLANS = 64


class Plan(NamedTuple):
    """Commands to play together, ending in the action itself. It has a forecast or a refusal."""

    commands: tuple[Command, ...]
    refusal: Message | None = None
    forecast: Forecast | None = None
    by_reaction: Mapping[Reaction, Forecast] = {}
    """The forecast under each reaction that the target could choose."""
    obstruction: Obstruction | None = None


class Planner(TurnOptions):
    """Answers the picker and the panels about one state. Make a new one when that changes."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._ready = ReadinessCache(self)
        self._useful: dict[ActionSpec, bool] = {}
        self._plans: dict[tuple[Command, ...], Plan] = {}
        self._lead_ups: dict[Hashable, Lead] = {}
        self._planners_next_to: dict[str, Planner | None] = {}
        self._planners_after: dict[Lead, Planner] = {}

    @cached_property
    def useful_actions(self) -> tuple[ActionSpec, ...]:
        """Those that can be taken, if need be after a dash, and to some purpose. Not End turn."""
        self.work_ahead(math.inf)
        return tuple([action for action, is_useful in self._useful.items() if is_useful])

    @property
    def has_worked_ahead(self) -> bool:
        return bool(self._useful)

    @property
    def is_worked_out(self) -> bool:
        return len(self._useful) == len(self._actions_to_weigh)

    @property
    def _actions_to_weigh(self) -> tuple[ActionSpec, ...]:
        asked = self.active and not (self.state.pending or self.state.result)
        return self.actions if asked else ()

    def work_ahead(self, seconds: float) -> None:
        """Part of the work of `useful_actions`, so that no one frame has to do it all."""
        deadline = perf_counter() + seconds
        for action in self._actions_to_weigh:
            if action not in self._useful:
                self._useful[action] = self._is_useful(action)
                if perf_counter() > deadline:
                    return

    def _is_useful(self, action: ActionSpec) -> bool:
        if action.command is Dash:
            return bool(self.reachable_paths)
        if action.command is Jump:
            return bool(self.jump_leads)
        if action.command is End or (action.prepares and not self.can_attack):
            return False
        # Anyone can attack unarmed without first putting a weapon away.
        if action.command is Equip and self.choices(action, None)["item"] == [UNARMED]:
            return False
        return self.readiness(action).when != "never"

    def default_form(
        self, action: ActionSpec, target: Target | None, fields: Mapping[str, Any]
    ) -> Action | None:
        return self._ready.default_form(action, target, fields)

    def readiness(self, action: ActionSpec, target: Target | None = None) -> Readiness:
        return self._ready.readiness(action, target)

    def is_ready(self, action: ActionSpec, target: Target | None = None) -> bool:
        return self._ready.is_ready(action, target)

    def aim(self, form: Action, via: Square | None = None, first: Action | None = None) -> Plan:
        """With the dash that it needs, or the one to `via`, and what comes `first` if that can."""
        return self.plan((*self.lead_up(form, via, first), form))

    def lead_up(
        self, form: Action, via: Square | None = None, first: Action | None = None
    ) -> tuple[Command, ...]:
        """What `aim` plays before the action. It is much quicker, as it needs no odds."""
        via = via if via in self.reachable_paths else None
        key = form, via, first
        if key not in self._lead_ups:
            self._lead_ups[key] = self._lead_up(form, via, first)
        return self._lead_ups[key]

    def _lead_up(
        self, form: Action, via: Square | None, first: Action | None
    ) -> tuple[Command, ...]:
        refusal = self.battle.check(form)
        move_path = self.battle.approach(form, {via: self.reachable_paths[via]}) if via else None
        if refusal and not (move_path := move_path or self._ready.approach(form, refusal)):
            return ()
        lead: tuple[Command, ...] = Dash.along(move_path) if move_path else ()
        return (*lead, first) if first and self._possible_after(first, move_path) else lead

    def supposing_next_to(self, target: str) -> "Planner | None":
        """For the same turn, supposing that the active fighter stood beside a target."""
        if target not in self._planners_next_to:
            self._planners_next_to[target] = self._planner_next_to(target)
        return self._planners_next_to[target]

    def after(self, commands: tuple[Command, ...]) -> "Planner":
        """For the state after commands that need no luck."""
        if not commands:
            return self
        if commands not in self._planners_after:
            state = self.battle.forecast(*commands).branches[0].state
            self._planners_after[commands] = Planner(Battle(state))
        return self._planners_after[commands]

    def reach_opened_by(self, plan: Plan) -> "Planner | None":
        """For the state after a plan that needs no luck and brings new squares within reach."""
        if not plan.forecast or len(plan.forecast.branches) > 1 or plan.forecast.exchange:
            return None
        after = self.after(plan.commands)
        walks_up = isinstance(plan.commands[-1], Door)
        stays = after.active == self.active and (walks_up or after.occupants == self.occupants)
        opened = after.reachable_paths.keys() - self.reachable_paths.keys() - self.occupants.keys()
        return after if stays and opened else None

    def way_through_door(self, square: Square) -> DoorWay | None:
        """To a door that can be opened now, if that keeps the fighter from a square."""
        step = self.door_before(square)
        return self.way_to(self.state.grid.doors_between(*step)) if step else None

    def way_to(self, doors: Sequence[int]) -> DoorWay | None:
        """To any of these, if Door can be taken in this turn."""
        if not doors or self.readiness(Door.built_in).when == "never":
            return None
        return next(filter(None, map(self.door_ways.get, doors)), None)

    def _planner_next_to(self, target: str) -> "Planner | None":
        state, actor = self.state, self.state[self.active or ""]
        assert actor.position
        height = actor.position.height
        for square in neighbours(self.square_of(target)):
            if square not in self.occupants and can_stop_on(state.grid.kind_at(square), height):
                moved = replace(actor, position=Position(square, height))
                fighters = tuple(moved if each is actor else each for each in state.fighters)
                return Planner(Battle(replace(state, fighters=fighters)))
        return None

    def plan(self, commands: Sequence[Command]) -> Plan:
        key = tuple(commands)
        if key not in self._plans:
            if len(self._plans) >= _MAX_CACHED_PLANS:
                self._plans.clear()
            self._plans[key] = self._forecast(key)
        return self._plans[key]

    def _forecast(self, commands: tuple[Command, ...]) -> Plan:
        if refusal := self.battle.check(commands[0]):
            told = self.explained(commands[0], refusal)
            return Plan(commands, told, obstruction=self.obstruction_to(commands[0], refusal))
        forecast, (*lead, last) = self.battle.forecast(*commands), commands
        by_reaction = {
            offer: self.battle.forecast(*lead, replace(last, react=offer))
            for offer in forecast.offers
            if isinstance(last, Action)
        }
        return Plan(commands, None, forecast, by_reaction)

    def _possible_after(self, action: Action, move_path: MovePath | None) -> bool:
        if move_path:
            return self.battle.approach(action, {move_path.end: move_path}) is not None
        return self.battle.check(action) is None
