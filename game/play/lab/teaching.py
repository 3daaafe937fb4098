"""Who has a technique, and the edits that bring one into a position or hand it out."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from game.battle.edits import Edit, Invent, Teach
from game.battle.state.snapshot import BattleState
from game.files.user.own_techniques import renamed
from game.model.techniques import Repertoire


def holders(state: BattleState, technique: str) -> list[str]:
    """Those on the board who have it."""
    standing = (each for each in state.fighters if each.position)
    return [f.id for f in standing if any(t.id == technique for t in state.techniques_of(f))]


def bringing_in(state: BattleState, new: Repertoire) -> Iterator[Edit]:
    """These replace the techniques of their ids, and leave the statuses of the others alone."""
    known = state.repertoire
    staying = known.only(key for key in known.techniques if key not in new.techniques)
    brought = Repertoire()
    for key, technique in new.techniques.items():
        brought |= renamed(technique, key, new, staying | brought)
    if brought.differences(known) != Repertoire():
        yield Invent.of(brought)


def teaching(state: BattleState, fighter: str, techniques: Collection[str]) -> Iterator[Edit]:
    """Besides those that it has."""
    own = state[fighter].traits.techniques
    if more := [each for each in techniques if each not in own]:
        yield Teach(fighter=fighter, techniques=(*own, *more))


def trying_out(state: BattleState, new: Repertoire) -> list[Edit]:
    """The fighter whose turn it is gets them."""
    personal = [key for key, each in new.techniques.items() if not each.everyone]
    active = state.order.active
    return [*bringing_in(state, new), *(teaching(state, active, personal) if active else ())]


def giving_only_to(state: BattleState, technique: str, fighter: str | None) -> Iterator[Edit]:
    """With no fighter, to everyone."""
    definition, everyone = state.repertoire.techniques[technique], fighter is None
    if definition.everyone != everyone:
        yield Invent(techniques=(replace(definition, everyone=everyone),))
    for each in state.fighters if fighter else ():
        own = each.traits.techniques
        if each.id == fighter:
            yield from teaching(state, each.id, [technique])
        elif each.position and technique in own:
            yield Teach(fighter=each.id, techniques=tuple(t for t in own if t != technique))


def replacing(state: BattleState, old: str, new: Repertoire) -> Iterator[Edit]:
    """Whoever has the technique `old` gets the one in `new` in its place."""
    ((new_id, technique),) = new.techniques.items()
    yield from bringing_in(state, new)
    if new_id != old:
        for fighter in () if technique.everyone else holders(state, old):
            own = (each for each in state[fighter].traits.techniques if each != old)
            yield Teach(fighter=fighter, techniques=(*own, new_id))
        yield Invent(forget=(old,))
