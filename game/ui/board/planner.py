"""What the fighter whose turn it is could do, worked out once for each state and cached."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from heapq import nsmallest
from time import perf_counter
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.equip import Equip
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec, Choices
from game.battle.commands.command import Command, Target
from game.battle.lookahead.forecast import Forecast
from game.battle.lookahead.legal import nothing_to_act_on
from game.battle.queries.paths import MovePath
from game.battle.queries.sheet import Sheet
from game.battle.state.agenda import Reaction
from game.board.lines import neighbours, steps_between
from game.board.steps import can_stop_on
from game.model.gear import UNARMED
from game.model.grid import Square
from game.model.message import Message
from game.model.position import Position
from game.ui.board import approaches
from game.ui.board.approaches import PathsBySquare

KIND = "kind"
"""The field whose values are shown side by side."""


TOWARD = "toward"
"""The field that holds a direction."""

_ARMS = ("weapon", "item")
_NEAREST_TARGETS = 6
_NEAREST_SQUARES = 8
_MAX_CACHED_PLANS = 64


class Plan(NamedTuple):
    """Commands to play together, ending in the action itself. It has a forecast or a refusal."""

    commands: tuple[Command, ...]
    refusal: Message | None = None
    forecast: Forecast | None = None
    by_reaction: Mapping[Reaction, Forecast] = {}
    """The forecast under each reaction that the target could choose."""


class Readiness(NamedTuple):
    """Whether an action can be played, and if not from here, why."""

    when: Literal["now", "after_a_dash", "never"]
    refusal: Message | None = None


class _Obstacles(NamedTuple):
    """Why an action cannot be played from here, and the forms of it that a dash might allow."""

    refusal_to_show: Message
    curable: list[tuple[Action, Message]]


class Planner:
    """Answers the picker and the panels about one state. Make a new one when that changes."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.state = battle, battle.state()
        self.active = self.state.order.active
        self._useful: dict[ActionSpec, bool] = {}
        self._plans: dict[tuple[Command, ...], Plan] = {}
        self._approaches: dict[Action, MovePath | None] = {}
        self._nearest_paths: dict[Target, PathsBySquare] = {}
        self._incurable: set[Hashable] = set()
        self._lead_ups: dict[Hashable, tuple[Command, ...]] = {}
        self._refused: dict[tuple[ActionSpec, Target | None], _Obstacles | None] = {}
        self._readiness: dict[tuple[ActionSpec, Target | None], Readiness] = {}
        self._planners_next_to: dict[str, Planner | None] = {}
        self._planners_after: dict[tuple[Command, ...], Planner] = {}
        self._targets: dict[ActionSpec, list[Target]] = {}
        self._sheets: dict[str, Sheet] = {}

    @cached_property
    def reachable_paths(self) -> dict[Square, MovePath]:
        choosing_action = self.active and not (self.state.pending or self.state.result)
        return self.battle.reachable_paths(self.active) if self.active and choosing_action else {}

    @cached_property
    def occupants(self) -> dict[Square, str]:
        return {each.position.square: each.id for each in self.state.fighters if each.position}

    @cached_property
    def actions(self) -> tuple[ActionSpec, ...]:
        return self.battle.actions(self.active) if self.active else BUILT_IN_ACTIONS

    @cached_property
    def can_attack(self) -> bool:
        """Whether the turn still holds an attack, on whomever."""
        with self.battle.opened() as world:
            active = self.active
            return active is not None and not PlainAttack.built_in.check_actor(world, world[active])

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
        if action.command is End or (action.prepares and not self.can_attack):
            return False
        # Anyone can attack unarmed without first putting a weapon away.
        if action.command is Equip and self.choices(action, None)["item"] == [UNARMED]:
            return False
        return self.readiness(action).when != "never"

    def spec_of(self, form: Action) -> ActionSpec:
        with self.battle.opened() as world:
            return form.spec(world)

    def sheet(self, fighter: str) -> Sheet:
        if fighter not in self._sheets:
            self._sheets[fighter] = self.battle.sheet(fighter)
        return self._sheets[fighter]

    def square_of(self, target: Target) -> Square:
        if not isinstance(target, str):
            return target
        position = self.state[target].position
        assert position
        return position.square

    def targets(self, action: ActionSpec) -> list[Target]:
        """The nearest first."""
        if action not in self._targets:
            assert self.active
            with self.battle.opened() as world:
                found = action.targets(world, world[self.active])
            here = self.square_of(self.active)
            found.sort(key=lambda target: steps_between(here, self.square_of(target)))
            self._targets[action] = found
        return self._targets[action]

    def target_at(self, action: ActionSpec, square: Square | None) -> Target | None:
        """What pointing there aims the action at."""
        target = self.occupants.get(square) if square and action.aims_at_fighter else square
        return target if self.can_aim(action, target) else None

    def can_aim(self, action: ActionSpec, target: Target | None) -> bool:
        """A technique can be aimed at a square beyond its range, since a dash may come first."""
        technique = action.technique
        if technique and action.targeting == "square" and isinstance(target, tuple):
            return not (technique.has("leap") and self.occupants.get(target) == self.active)
        return target in self.targets(action)

    def likely_targets(self, action: ActionSpec) -> list[Target]:
        """As `targets`; but of the squares for a technique, those with somebody on them."""
        technique = action.technique
        if not technique or action.targeting != "square" or technique.has("leap"):
            return self.targets(action)
        assert self.active
        squares = approaches.squares_of_affected(self.state, self.active, technique)
        return [*sorted(squares, key=partial(steps_between, self.square_of(self.active)))]

    def choices(self, action: ActionSpec, target: Target | None) -> Choices:
        assert self.active
        with self.battle.opened() as world:
            return action.choices(world, world[self.active], target)

    def forms(self, action: ActionSpec, target: Target | None) -> list[Action]:
        assert self.active
        with self.battle.opened() as world:
            return list(action.forms(world, world[self.active], target))

    def default_form(
        self, action: ActionSpec, target: Target | None, fields: Mapping[str, Any]
    ) -> Action | None:
        """The first with these fields that can be played, if need be after a dash."""
        forms = self.forms(action, target)
        forms = [f for f in forms if all(getattr(f, k) == v for k, v in fields.items())] or forms
        for form, refusal in self._by_refusal(forms):
            if refusal is None or self._approach(form, refusal):
                return form
        return forms[0] if forms else None

    def readiness(self, action: ActionSpec, target: Target | None = None) -> Readiness:
        """Against one target, or any. It tries only the likeliest squares, so as to be quick."""
        if (action, target) not in self._readiness:
            self._readiness[action, target] = self._find_readiness(action, target)
        return self._readiness[action, target]

    def is_ready(self, action: ActionSpec, target: Target | None = None) -> bool:
        """Whether it can be played from here: quicker than `readiness`, as it tries no dash."""
        return self._obstacles(action, target) is None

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
        if refusal and not (move_path := move_path or self._approach(form, refusal)):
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
        stays = after.active == self.active and after.occupants == self.occupants
        return (
            after if stays and after.reachable_paths.keys() - self.reachable_paths.keys() else None
        )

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
            return Plan(commands, refusal)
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

    def _approach(self, form: Action, refusal: Message) -> MovePath | None:
        """Once no dash has cured a refusal, the action's other forms are not tried."""
        action = self.spec_of(form)
        fault = action, form.aim, repr(refusal)
        if not approaches.dash_might_cure(action, refusal) or fault in self._incurable:
            return None
        if form not in self._approaches:
            among = self._paths_to_try(action, form.aim, refusal)
            self._approaches[form] = self.battle.approach(form, dict(among))
        if self._approaches[form] is None:
            self._incurable.add(fault)
        return self._approaches[form]

    def _by_refusal(self, forms: Sequence[Action]) -> Iterator[tuple[Action, Message | None]]:
        """The first form to get each refusal: the rest would fare no better."""
        seen: list[Message | None] = []
        too_far: set[Hashable] = set()
        for form in forms:
            if (arms := _what_reaches(form)) in too_far:
                continue
            refusal = self.battle.check(form)
            if refusal and refusal.family == "out_of_reach":
                too_far.add(arms)
            if refusal not in seen:
                seen.append(refusal)
                yield form, refusal

    def _obstacles(self, action: ActionSpec, target: Target | None) -> _Obstacles | None:
        if (action, target) not in self._refused:
            self._refused[action, target] = self._find_obstacles(action, target)
        return self._refused[action, target]

    def _find_obstacles(self, action: ActionSpec, target: Target | None) -> _Obstacles | None:
        with self.battle.opened() as world:
            refusal = action.check_turn(world)
            if refusal := refusal or action.check_actor(world, world[self.active or ""]):
                return _Obstacles(refusal, [])
        refused: list[tuple[Action, Message]] = []
        for each in self._aims_to_try(action, target):
            for form, refusal in self._by_refusal(self.forms(action, each)):
                if refusal is None:
                    return None
                refused.append((form, refusal))
        curable = [pair for pair in refused if approaches.dash_might_cure(action, pair[1])]
        nothing = nothing_to_act_on(action)
        return _Obstacles(next((pair[1] for pair in (*curable, *refused)), nothing), curable)

    def _aims_to_try(self, action: ActionSpec, target: Target | None) -> Sequence[Target | None]:
        if action.targeting == "none":
            return [None]
        if self.can_aim(action, target):
            return [target]
        return list(dict.fromkeys([*self.likely_targets(action), *self.targets(action)]))

    def _find_readiness(self, action: ActionSpec, target: Target | None) -> Readiness:
        if (obstacles := self._obstacles(action, target)) is None:
            return Readiness("now")
        for form, refusal in obstacles.curable[:_NEAREST_TARGETS]:
            paths = self._paths_to_try(action, form.aim, refusal, nearest=True)
            if paths and self.battle.approach(form, dict(paths)):
                return Readiness("after_a_dash", refusal)
        return Readiness("never", obstacles.refusal_to_show)

    def _paths_to_try(
        self, action: ActionSpec, target: Target | None, refusal: Message, nearest: bool = False
    ) -> PathsBySquare:
        state, paths = self.state, self.reachable_paths
        if target is not None:
            among = self._nearest(target) if nearest else paths
            return approaches.paths_in_reach(state, among, self.square_of(target), refusal)
        if action.technique:
            return approaches.paths_among_fighters(
                state, paths, self.active or "", action.technique
            )
        return self._paths_to_items_and_cover

    def _nearest(self, target: Target) -> PathsBySquare:
        if target not in self._nearest_paths:
            paths, distance = self.reachable_paths, partial(steps_between, self.square_of(target))
            squares = nsmallest(_NEAREST_SQUARES, paths, key=distance)
            self._nearest_paths[target] = {square: paths[square] for square in squares}
        return self._nearest_paths[target]

    @cached_property
    def _paths_to_items_and_cover(self) -> PathsBySquare:
        return approaches.paths_to_items_and_cover(self.state, self.reachable_paths)


def _what_reaches(form: Action) -> Hashable:
    """Forms that differ only in their kind or their direction reach equally far."""
    return tuple([getattr(form, name) for name in form.__struct_fields__ if name in _ARMS])
