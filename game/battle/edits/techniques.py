"""Inventing techniques and statuses, and giving them to fighters."""

from typing import ClassVar

from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.edits.edit import Edit, FighterEdit
from game.battle.state.components import Usage
from game.battle.state.invariants import check_id, check_repertoire
from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import STATUS_KINDS
from game.model.message import Message, message
from game.model.techniques import CustomStatus, Repertoire, Technique

_OTHER_ACTIONS = ("use", "react", "concede", "clash", "split")
"""What is counted and banned by name, besides the actions that are listed."""


def check_technique_id(word: str) -> Message | None:
    taken = word in _OTHER_ACTIONS or any(action.id == word for action in BUILT_IN_ACTIONS)
    return message("technique.action_id", id=word) if taken else check_id(word)


def check_status_id(word: str) -> Message | None:
    taken = word in STATUS_KINDS or word in ("crashed", "out")
    return message("technique.status_id", id=word) if taken else check_id(word)


class Invent(Edit, frozen=True, kw_only=True):
    """New techniques and statuses, or new keys for known ones. Those in `forget` go."""

    do: ClassVar[str] = "invent"

    techniques: tuple[Technique, ...] = ()
    statuses: tuple[CustomStatus, ...] = ()
    forget: tuple[str, ...] = ()

    @classmethod
    def of(cls, new: Repertoire) -> "Invent":
        return cls(techniques=tuple(new.techniques.values()), statuses=tuple(new.statuses.values()))

    def check(self, state: BattleState) -> Message | None:
        if not (self.techniques or self.statuses or self.forget):
            return message("bad_edit.nothing_invented")
        for name in self.forget:
            if name not in state.repertoire.techniques:
                return message("no_such.technique", word=name)
        refusals = (
            *(check_technique_id(each.id) for each in self.techniques),
            *(check_status_id(each.id) for each in self.statuses),
            check_repertoire(self.applied(state).repertoire),
        )
        return next(filter(None, refusals), None)

    def applied(self, state: BattleState) -> BattleState:
        known = state.repertoire
        kept = {key: each for key, each in known.techniques.items() if key not in self.forget}
        repertoire = Repertoire(
            kept | {each.id: each for each in self.techniques},
            known.statuses | {each.id: each for each in self.statuses},
        )
        fighters = tuple(self._forgetting(fighter) for fighter in state.fighters)
        return replace(state, repertoire=repertoire, fighters=fighters)

    def _forgetting(self, fighter: FighterState) -> FighterState:
        own, signature = (
            tuple(name for name in names if name not in self.forget)
            for names in (fighter.traits.techniques, fighter.traits.signature)
        )
        used = tuple(each for each in fighter.usage.all if each.technique not in self.forget)
        traits = replace(fighter.traits, techniques=own, signature=signature)
        return replace(fighter, traits=traits, usage=Usage(used))

    def describe(self, state: BattleState) -> Message:
        if names := [each.name for each in self.techniques] + [each.name for each in self.statuses]:
            return message("edit.invent", names=tuple(names))
        known = state.repertoire.techniques
        gone = tuple(known[name].name for name in self.forget)
        staying = {each.name for key, each in known.items() if key not in self.forget}
        return message("edit.supersede" if staying.issuperset(gone) else "edit.forget", names=gone)


class Teach(FighterEdit, frozen=True, kw_only=True):
    """These become the fighter's own techniques, and all are ready again."""

    do: ClassVar[str] = "teach"

    techniques: tuple[str, ...]

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        traits = replace(fighter.traits, techniques=tuple(dict.fromkeys(self.techniques)))
        return replace(fighter, traits=traits, usage=Usage())

    def describe(self, state: BattleState) -> Message:
        names = tuple(state.repertoire.techniques[name].name for name in self.techniques)
        code = "edit.teach" if names else "edit.unteach"
        return message(code, fighter=self.name_in(state), names=names)
