"""What every edit shares: it maps one state to another, which is then repaired and checked."""

from msgspec.structs import replace

from game.battle.commands.command import Command, check_fighters_exist
from game.battle.ecs.events import Event
from game.battle.ecs.requests import Emit, ReplaceState
from game.battle.ecs.world import World
from game.battle.edits.pending_attack import with_pending_rechecked
from game.battle.state.agenda import Requests
from game.battle.state.invariants import check_pieces
from game.battle.state.repair import repaired
from game.battle.state.snapshot import BattleState, FighterState
from game.model.message import Message, message


class Edited(Event, frozen=True):
    message: Message


class Edit(Command, frozen=True, kw_only=True):
    """It sets things and plays nothing: a fighter who is put in a fire does not burn for it."""

    def check(self, state: BattleState) -> Message | None:
        """Why it makes no sense here. What it would leave is checked besides."""
        return None

    def applied(self, state: BattleState) -> BattleState:
        raise NotImplementedError

    def describe(self, state: BattleState) -> Message:
        """What it does to that state, for the trace."""
        raise NotImplementedError

    def refusal(self, world: World) -> Message | None:
        state = world.state()
        return self.check(state) or check_pieces(repaired(self.applied(state)))

    def requests(self, world: World) -> Requests:
        before = world.state()
        after = with_pending_rechecked(world, repaired(self.applied(before)))
        yield ReplaceState(after)
        yield Emit(Edited(self.describe(before)))
        if after.pending:
            yield after.pending
        elif before.pending:
            yield Emit(Edited(message("edit.called_off")))


class FighterEdit(Edit, frozen=True, kw_only=True):
    """An edit of one fighter, who has to be on the board unless it `applies_when_out`."""

    fighter: str

    def applies_when_out(self) -> bool:
        return False

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        raise NotImplementedError

    def applied(self, state: BattleState) -> BattleState:
        return with_fighters(state, self.changed(state[self.fighter], state))

    def refusal(self, world: World) -> Message | None:
        if refusal := check_fighters_exist(world, self.fighter):
            return refusal
        if world[self.fighter].out and not self.applies_when_out():
            return message("bad_edit.out", fighter=world[self.fighter].name)
        return super().refusal(world)

    def name_in(self, state: BattleState) -> str:
        return state[self.fighter].identity.name


def with_fighters(state: BattleState, *changed: FighterState) -> BattleState:
    """Each takes the place of the one with its id, or else joins at the end."""
    by_id = {fighter.id: fighter for fighter in (*state.fighters, *changed)}
    return replace(state, fighters=tuple(by_id.values()))
