"""What the fighter whose turn it is has to choose from: squares, actions, targets and forms."""

from collections.abc import Mapping
from functools import cached_property, partial

from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash, Jump
from game.battle.actions.door import Door
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec, Choices
from game.battle.commands.command import Command, Target
from game.battle.queries.paths import MovePath
from game.battle.queries.sheet import Sheet
from game.board.lines import steps_between
from game.model.edges import Step
from game.model.grid import Square
from game.model.message import Message
from game.ui.board.picking import approaches
from game.ui.board.picking.doors import DoorWay, door_ways, first_closed_door
from game.ui.board.picking.obstructions import Obstruction, obstruction_for

Lead = tuple[Command, ...]
"""What is played before an action."""


class TurnOptions:
    """Of one state, cached. It checks no action and works out no odds."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.state = battle, battle.state()
        self.active = self.state.order.active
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
    def door_ways(self) -> dict[int, DoorWay]:
        if not (self.active and self.state.grid.edges):
            return {}
        return door_ways(self.state.grid, self.square_of(self.active), self.reachable_paths)

    @cached_property
    def _paths_through_doors(self) -> dict[Square, MovePath]:
        grid = self.state.grid
        if not (self.active and grid.edges) or grid.with_doors_open == grid:
            return {}
        return Battle(replace(self.state, grid=grid.with_doors_open)).reachable_paths(self.active)

    def door_before(self, square: Square) -> Step | None:
        """The first closed door on the way to a square that only doors keep out of reach."""
        path = None if square in self.reachable_paths else self._paths_through_doors.get(square)
        here = self.square_of(self.active or "")
        return first_closed_door(self.state.grid, here, path) if path else None

    def obstruction_to(self, command: Command, refusal: Message) -> Obstruction | None:
        """What stands between the active fighter and the aim of a refused action."""
        aim = command.aim if isinstance(command, Action) else None
        if not (aim and self.active) or (isinstance(aim, str) and not self.state[aim].position):
            return None
        too_far = refusal.facts.get("metres", 0) > self.sheet(self.active).move.total
        return None if too_far else obstruction_for(self.state, self.square_of(aim), refusal)

    def explained(self, command: Command, refusal: Message) -> Message:
        """The refusal, naming its obstruction if there is one."""
        obstruction = self.obstruction_to(command, refusal)
        return obstruction.named_in(refusal) if obstruction else refusal

    @cached_property
    def jump_leads(self) -> dict[Square, Lead]:
        """The dashes before the jump, for each square that is best reached by one."""
        return {
            square: Dash.along(path)[:-1]
            for square, path in self.reachable_paths.items()
            if path.routes[-1].jump and not any(route.burns for route in path.routes[:-1])
        }

    def leads(self, action: ActionSpec) -> Mapping[Square, Lead]:
        """The squares that Door or Jump is for, each with the dashes that it needs first."""
        if action.command is Door:
            return {way.door.to: way.dashes for way in reversed(self.door_ways.values())}
        return self.jump_leads if action.command is Jump else {}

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
            found += (square for square in self.leads(action) if square not in found)
            here = self.square_of(self.active)
            found.sort(key=lambda target: steps_between(here, self.square_of(target)))
            self._targets[action] = found
        return self._targets[action]

    def target_at(self, action: ActionSpec, square: Square | None) -> Target | None:
        """What pointing there aims the action at."""
        target = self.occupants.get(square) if square and action.aims_at_fighter else square
        return target if self.can_aim(action, target) else None

    def can_aim(self, action: ActionSpec, target: Target | None) -> bool:
        """A technique or a jump can be aimed beyond its range, since a dash may come first."""
        technique = action.technique
        if action.command is Jump and isinstance(target, tuple):
            return self.occupants.get(target) != self.active
        if technique and action.targeting == "square" and isinstance(target, tuple):
            return not (technique.has("leap") and self.occupants.get(target) == self.active)
        return target in self.targets(action)

    def likely_targets(self, action: ActionSpec) -> list[Target]:
        """As `targets`; but of the squares for a technique, those with somebody on them."""
        if leads := self.leads(action):
            return [each for each in self.targets(action) if each in leads]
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
