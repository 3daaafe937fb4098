"""Giving and lifting statuses, grapples and holds."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.battle.actions.grapple import GRAPPLED, GRAPPLING
from game.battle.actions.hold import HELD, HOLDING
from game.battle.edits.edit import FighterEdit, with_fighters
from game.battle.state.components import Control
from game.battle.state.repair import check_bond, repaired
from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import STATUS_KINDS, Ends, Status, Statuses, status_title
from game.model.message import Message, message
from game.model.ruleset import Amount

Grip = Literal["grapple", "hold"]
GRIPS = {"grapple": (GRAPPLING, GRAPPLED), "hold": (HOLDING, HELD)}


class SetStatus(FighterEdit, frozen=True, kw_only=True):
    """Without `ends` it lasts until it is lifted, with `on = false` or by the rules."""

    do: ClassVar[str] = "status"

    status: str
    on: bool = True
    ends: Ends | None = None
    other: str | None = None
    stacks: Annotated[int, Meta(ge=1, le=30)] = 1

    def check(self, state: BattleState) -> Message | None:
        if self.status not in (known := (*STATUS_KINDS, *state.repertoire.statuses)):
            return message("bad_edit.status", word=self.status, known=tuple(sorted(known)))
        if not self.on:
            return None
        if Status(self.status).bond in ("holder", "victim"):
            return message("bad_edit.needs_bind")
        if refusal := _absent(state, self.other, self.ends.whose if self.ends else None):
            return refusal
        lasts = any(
            s.kind == self.status for s in repaired(self.applied(state))[self.fighter].statuses.all
        )
        return None if lasts else message("bad_edit.needs_grip", fighter=self.name_in(state))

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        others = [status for status in fighter.statuses.all if status.kind != self.status]
        given = [Status(self.status, self.ends, self.other, self.stacks)] if self.on else []
        return replace(fighter, statuses=Statuses((*others, *given)))

    def describe(self, state: BattleState) -> Message:
        name, status = self.name_in(state), status_title(self.status, state.repertoire)
        if not self.on:
            return message("edit.lift", fighter=name, status=status)
        ends = message("ends.lifted")
        if self.ends:
            whose = state[self.ends.whose].identity.name
            ends = message(f"ends.{self.ends.when}", fighter=whose)
        return message("edit.status", fighter=name, status=status, ends=ends)


class Bind(FighterEdit, frozen=True, kw_only=True):
    """The fighter grapples or holds its target. Whatever either was in before ends."""

    do: ClassVar[str] = "bind"

    target: str
    kind: Grip = "grapple"
    control: Amount = 1

    def check(self, state: BattleState) -> Message | None:
        holding = GRIPS[self.kind][0].name
        return _absent(state, self.target) or check_bond(
            state[self.fighter], state[self.target], holding, state.grid
        )

    def applied(self, state: BattleState) -> BattleState:
        holding, held = GRIPS[self.kind]
        holder = _gripping(state[self.fighter], holding.lasting(self.target))
        victim = _gripping(state[self.target], held.lasting(self.fighter))
        return with_fighters(state, replace(holder, control=Control(self.control)), victim)

    def describe(self, state: BattleState) -> Message:
        target = state[self.target].identity.name
        return message(f"edit.{self.kind}", fighter=self.name_in(state), target=target)


def _gripping(fighter: FighterState, bond: Status) -> FighterState:
    free = [status for status in fighter.statuses.all if not status.bond]
    return replace(fighter, statuses=Statuses((*free, bond)))


def _absent(state: BattleState, *names: str | None) -> Message | None:
    present = {None, *(fighter.id for fighter in state.fighters if fighter.position)}
    return next((message("bad_edit.absent", id=n) for n in names if n not in present), None)
