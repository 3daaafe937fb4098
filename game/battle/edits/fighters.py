"""Who is on the board, and where: adding, copying, moving and removing fighters."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from game.battle.edits.edit import Edit, FighterEdit, with_fighters
from game.battle.edits.whole_battle import with_newcomer_in_tick
from game.battle.setup import Entrant, enlist
from game.battle.state.components import Health, Stride, Turn, Usage
from game.battle.state.invariants import check_gear_known
from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import Statuses
from game.model import limits
from game.model.gear import UNARMED
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import GROUND, Position
from game.model.profile import Profile

Score = Annotated[int, Meta(ge=-limits.POOL, le=limits.POOL)]


class Add(Edit, frozen=True, kw_only=True):
    """The newcomer has its turn of this round still to come."""

    do: ClassVar[str] = "add"

    id: str
    name: str | None = None
    side: str
    at: Square
    initiative: Score = 3
    profile: Profile = Profile()

    def check(self, state: BattleState) -> Message | None:
        profile = self.profile
        ids = (
            profile.armour,
            *profile.carries,
            None if profile.weapon == UNARMED else profile.weapon,
        )
        named = [each for each in ids if each is not None]
        return _id_taken(state, self.id) or check_gear_known(state.armoury, *named)

    def applied(self, state: BattleState) -> BattleState:
        entrant = Entrant(
            id=self.id,
            name=self.name or self.id.title(),
            side=self.side,
            team=team_of(state, self.side),
            profile=self.profile,
            position=Position(self.at),
            initiative=self.initiative,
        )
        return with_newcomer_in_tick(with_fighters(state, enlist(entrant, state.armoury)), self.id)

    def describe(self, state: BattleState) -> Message:
        return message("edit.add", fighter=self.name or self.id.title(), at=self.at)


class Copy(FighterEdit, frozen=True, kw_only=True):
    """The copy has the traits, gear, Initiative and wounds, but no status."""

    do: ClassVar[str] = "copy"

    id: str
    name: str | None = None
    at: Square

    def check(self, state: BattleState) -> Message | None:
        return _id_taken(state, self.id)

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        assert fighter.position
        return replace(
            _afresh(fighter),
            identity=replace(fighter.identity, id=self.id, name=self.name or self.id.title()),
            position=Position(self.at, fighter.position.height),
        )

    def applied(self, state: BattleState) -> BattleState:
        return with_newcomer_in_tick(super().applied(state), self.id)

    def describe(self, state: BattleState) -> Message:
        return message("edit.copy", fighter=self.name_in(state), at=self.at)


class Place(FighterEdit, frozen=True, kw_only=True):
    """A fighter that is out comes back unhurt."""

    do: ClassVar[str] = "place"

    at: Square

    def applies_when_out(self) -> bool:
        return True

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        if fighter.position:
            return replace(fighter, position=Position(self.at, fighter.position.height))
        return replace(_afresh(fighter), position=Position(self.at, GROUND), health=Health())

    def applied(self, state: BattleState) -> BattleState:
        after = super().applied(state)
        return after if state[self.fighter].position else with_newcomer_in_tick(after, self.fighter)

    def describe(self, state: BattleState) -> Message:
        return message("edit.place", fighter=self.name_in(state), at=self.at)


class Remove(FighterEdit, frozen=True, kw_only=True):
    do: ClassVar[str] = "remove"

    def applies_when_out(self) -> bool:
        return True

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, fighters=tuple(f for f in state.fighters if f.id != self.fighter))

    def describe(self, state: BattleState) -> Message:
        return message("edit.remove", fighter=self.name_in(state))


def team_of(state: BattleState, side: str) -> str:
    return next((f.identity.team for f in state.fighters if f.identity.side == side), side)


def _afresh(fighter: FighterState) -> FighterState:
    return replace(
        fighter, statuses=Statuses(), turn=Turn(), stride=Stride(), control=None, usage=Usage()
    )


def _id_taken(state: BattleState, new: str) -> Message | None:
    taken = any(fighter.id == new for fighter in state.everyone)
    return message("bad_edit.same_id", id=new) if taken else None
