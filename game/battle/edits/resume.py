"""Taking up a battle in its middle: all that a scenario's fighters and items cannot say."""

from typing import Annotated, Any, ClassVar, Literal, Self

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.battle.actions.use import Use
from game.battle.commands.attack import AimedAttack
from game.battle.commands.command import COMMANDS, check_fighters_exist, command_from
from game.battle.ecs.requests import Emit, ReplaceState
from game.battle.ecs.world import World
from game.battle.edits.edit import Edit, Edited
from game.battle.edits.pending_attack import with_pending_rechecked
from game.battle.edits.whole_battle import SeedValue
from game.battle.state.agenda import Ask, Requests
from game.battle.state.components import (
    Control,
    Gear,
    GroundItem,
    GroundItems,
    Health,
    Initiative,
    Order,
    Result,
    Seed,
    Stride,
    TechniqueUse,
    Turn,
    Usage,
)
from game.battle.state.invariants import board_violations, check_pieces
from game.battle.state.repair import repaired
from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import Status, Statuses
from game.model.message import Message, message
from game.model.position import Position

Count = Annotated[int, Meta(ge=0, le=10**9)]
Pairs = tuple[tuple[str, str], ...]

_LARGEST = 2000
_DRAW = "draw"

_Ending = Literal["defeat", "time", "hold", "escape", "protect", "leader", "survive", "yield"]


class FighterPatch(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How one fighter stands. What is not given stays as it is, but for `control`."""

    position: Position | Literal["out"] | None = None
    initiative: Initiative | None = None
    wounds: Annotated[int, Meta(ge=0, le=999)] | None = None
    gear: Gear | None = None
    statuses: tuple[Status, ...] | None = None
    turn: Turn | None = None
    stride: Stride | None = None
    control: Control | None = None
    usage: tuple[TechniqueUse, ...] | None = None

    @classmethod
    def between(cls, now: FighterState, wanted: FighterState) -> Self:
        mine, theirs = _parts(now), _parts(wanted)
        changed = {key: value for key, value in theirs.items() if value != mine[key]}
        return cls(**changed, control=wanted.control)

    def laid_over(self, fighter: FighterState) -> FighterState:
        return replace(
            fighter,
            position=None if self.position == "out" else self.position or fighter.position,
            initiative=self.initiative or fighter.initiative,
            health=fighter.health if self.wounds is None else Health(self.wounds),
            gear=self.gear or fighter.gear,
            statuses=fighter.statuses if self.statuses is None else Statuses(self.statuses),
            turn=self.turn or fighter.turn,
            stride=self.stride or fighter.stride,
            control=self.control,
            usage=fighter.usage if self.usage is None else Usage(self.usage),
        )


def _parts(fighter: FighterState) -> dict[str, Any]:
    return {
        "position": fighter.position or "out",
        "initiative": fighter.initiative,
        "wounds": fighter.health.wounds,
        "gear": fighter.gear,
        "statuses": fighter.statuses.all,
        "turn": fighter.turn,
        "stride": fighter.stride,
        "usage": fighter.usage.all,
    }


class Resume(Edit, frozen=True, kw_only=True):
    """Nothing is repaired: an inconsistent position is refused.

    The first of the `tick` has the turn. `attack` is a step that awaits its answer, and `thrown`
    counts the rolls that the seed has given. `winner` is a team or `draw`, `ended_by` the reason.
    A `seed` here is that of the steps to come, where the file leaves a battle's own dice open.
    """

    do: ClassVar[str] = "resume"

    round: Annotated[int, Meta(ge=1, le=10**6)] = 1
    tick: tuple[str, ...] = ()
    waiting: Pairs = ()
    declined: Pairs = ()
    lots: tuple[str, ...] = ()
    seed: SeedValue | None = None
    thrown: Count = 0
    held: dict[str, Count] = field(default_factory=dict)
    attack: dict[str, Any] | None = None
    winner: str | None = None
    ended_by: _Ending = "defeat"
    ground: tuple[GroundItem, ...] | None = None
    fighters: dict[str, FighterPatch] = field(default_factory=dict)

    @classmethod
    def between(cls, now: BattleState, wanted: BattleState) -> Self:
        """What takes one state to another that has the same board, rules and fighters."""
        order, result = wanted.order, wanted.result
        standings = {f.id: FighterPatch.between(now[f.id], f) for f in wanted.fighters}
        ending: dict[str, Any] = {}
        if result:
            ending = {"winner": result.winner or _DRAW, "ended_by": result.reason}
        return cls(
            round=order.round,
            tick=order.tick,
            waiting=order.waiting,
            declined=order.declined,
            lots=order.lots,
            seed=None if wanted.seed.value == now.seed.value else wanted.seed.value,
            thrown=wanted.seed.thrown,
            held=wanted.goals.held,
            attack=wanted.pending.step if wanted.pending else None,
            ground=None if wanted.ground == now.ground else wanted.ground.items,
            fighters={name: each for name, each in standings.items() if each != FighterPatch()},
            **ending,
        )

    def applied(self, state: BattleState) -> BattleState:
        active = self.tick[0] if self.tick else None
        winner = None if self.winner == _DRAW else self.winner
        return replace(
            state,
            fighters=tuple(
                self.fighters.get(f.id, FighterPatch()).laid_over(f) for f in state.fighters
            ),
            goals=replace(state.goals, held=self.held),
            ground=state.ground if self.ground is None else GroundItems(self.ground),
            order=Order(self.round, self.tick, active, self.waiting, self.declined, self.lots),
            seed=Seed(state.seed.value if self.seed is None else self.seed, self.thrown),
            pending=Ask(active, self.attack["target"], (), self.attack)
            if active and self.attack
            else None,
            result=Result(winner, self.ended_by) if self.winner else None,
        )

    def refusal(self, world: World) -> Message | None:
        if refusal := check_fighters_exist(world, *self.fighters):
            return refusal
        if self.attack is not None and not _is_attack(self.attack):
            return message("bad_edit.no_such_attack")
        state = self.applied(world.state())
        if refusal := check_pieces(state):
            return refusal
        if not _is_consistent(state):
            return message("bad_edit.position")
        if self.attack and not with_pending_rechecked(world, state).pending:
            return message("bad_edit.no_such_attack")
        return None

    def requests(self, world: World) -> Requests:
        state = with_pending_rechecked(world, self.applied(world.state()))
        yield ReplaceState(state)
        yield Emit(Edited(self.describe(state)))
        if state.pending:
            yield state.pending

    def describe(self, state: BattleState) -> Message:
        return message("edit.resume", round=self.round)


def _is_attack(step: dict[str, Any]) -> bool:
    try:
        command = command_from(step) if str(step.get("do")) in COMMANDS else None
    except msgspec.ValidationError:
        return False
    return isinstance(command, AimedAttack | Use) and command.target is not None


def _is_consistent(state: BattleState) -> bool:
    if any(board_violations(state, _LARGEST)):
        return False
    if repaired(state) != replace(state, result=None):
        return False
    order, teams = state.order, {None, *(fighter.identity.team for fighter in state.fighters)}
    if state.result and (order.tick or state.result.winner not in teams):
        return False
    stages = [state[name].turn.stage for name in order.tick]
    return "ended" not in stages and stages[:1] != ["coming"]
