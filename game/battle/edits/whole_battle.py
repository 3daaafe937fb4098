"""Edits of the battle as a whole: whose turn it is, its rules, its dice and its ending."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from game.battle.edits.edit import Edit, FighterEdit, with_fighters
from game.battle.state.components import Control, Seed, Stride, Turn
from game.battle.state.snapshot import BattleState
from game.model.message import Message, message
from game.model.ruleset import SECTIONS
from game.model.sections import TickRules

SeedValue = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


class GiveTurn(FighterEdit, frozen=True, kw_only=True):
    """A whole turn, at once. Whoever had the turn has the rest of it later."""

    do: ClassVar[str] = "turn"

    def applied(self, state: BattleState) -> BattleState:
        order, fighter = state.order, state[self.fighter]
        if order.active and not state[order.active].turn.done:
            state = with_fighters(state, replace(state[order.active], turn=Turn()))
        control = fighter.control and Control(fighter.control.turns)
        fresh = replace(fighter, turn=Turn("started"), stride=Stride(), control=control)
        waiting = tuple(pair for pair in order.waiting if pair[0] != fighter.id)
        order = replace(order, active=fighter.id, waiting=waiting, declined=())
        return with_tick_formed(replace(with_fighters(state, fresh), order=order, pending=None))

    def describe(self, state: BattleState) -> Message:
        return message("edit.turn", fighter=self.name_in(state))


def with_tick_formed(state: BattleState) -> BattleState:
    """The open tick is the active fighter and those still to go who match its Initiative."""
    order = state.order
    if order.active is None:
        return state
    score, window = state[order.active].initiative.score, state.rules[TickRules].window
    waiters = dict(order.waiting)
    level = [
        fighter.id
        for fighter in state.fighters
        if fighter.position
        and fighter.turn.stage != "ended"
        and fighter.id not in waiters
        and abs(fighter.initiative.score - score) <= window
    ]
    members = (order.active, *level)
    due = [waiter for waiter, named in waiters.items() if waiter in order.tick or named in members]
    return replace(state, order=replace(order, tick=tuple(dict.fromkeys((*members, *due)))))


def with_newcomer_in_tick(state: BattleState, newcomer: str) -> BattleState:
    """It joins the open tick if it matches the active fighter's Initiative. Nobody leaves it."""
    if newcomer not in with_tick_formed(state).order.tick:
        return state
    return replace(state, order=replace(state.order, tick=(*state.order.tick, newcomer)))


class SetRules(Edit, frozen=True, kw_only=True):
    """`change` holds some keys of the ruleset, as in `{ prone.dice = 2 }`."""

    do: ClassVar[str] = "rules"

    name: str | None = None
    change: dict[str, dict[str, Any]] = field(default_factory=dict)

    def check(self, state: BattleState) -> Message | None:
        for section, table in self.change.items():
            known = state.rules.values.get(section, {})
            for key, value in table.items():
                if key not in known:
                    return message("bad_edit.rule_key", key=f"{section}.{key}")
                try:
                    msgspec.convert(known | {key: value}, SECTIONS[section])
                except msgspec.ValidationError:
                    return message("bad_edit.rule_value", key=f"{section}.{key}", value=str(value))
        return None

    def applied(self, state: BattleState) -> BattleState:
        # A ruleset keeps its values as a file gives them: lists, not tuples.
        tables = msgspec.json.decode(msgspec.json.encode(self.change))
        change = {section: table for section, table in tables.items() if table}
        state = replace(state, rules=state.rules.changed(change, self.name))
        return with_tick_formed(state) if TickRules.key in change else state

    def describe(self, state: BattleState) -> Message:
        changes = tuple(
            message("edit.is", key=f"{section}.{key}", value=_written(value))
            for section, table in self.change.items()
            for key, value in table.items()
        )
        if self.name:
            return message("edit.ruleset", name=self.name)
        return message("edit.rules", changes=changes)


def _written(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Reseed(Edit, frozen=True, kw_only=True):
    do: ClassVar[str] = "seed"

    seed: SeedValue

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, seed=Seed(self.seed, state.seed.thrown))

    def describe(self, state: BattleState) -> Message:
        return message("edit.seed", seed=self.seed)


class SetSandbox(Edit, frozen=True, kw_only=True):
    do: ClassVar[str] = "sandbox"

    on: bool

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, goals=replace(state.goals, sandbox=self.on))

    def describe(self, state: BattleState) -> Message:
        return message("edit.sandbox") if self.on else message("edit.winnable")
