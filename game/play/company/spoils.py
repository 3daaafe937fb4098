"""Where the gear is once a battle is over: what was taken, what was broken and what is gone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from game.battle.ecs.events import Event, ItemFlew, Unhorsed
from game.battle.state.snapshot import BattleState, FighterState
from game.files.user.company_runs import Spare
from game.model.gear import Item
from game.play.company.tables import tables


class Spoils(Struct, frozen=True):
    """`own` is what each fighter has again of what it brought, whole. The rest is in `spares`."""

    own: dict[str, list[str]]
    spares: list[Spare]
    taken: list[str]
    gone: list[str]


def spoils_of(
    start: BattleState,
    end: BattleState,
    events: Sequence[Event],
    side: str,
    unrecovered: Collection[str],
    won: bool,
) -> Spoils:
    """The `unrecovered` are the fighters, of any side, who are gone with all that they had.

    Only the winners search the field. Pieces are told apart by their ids alone, so a claim is met
    by any piece of that id that is left.
    """
    ours = [each.id for each in start.fighters if each.identity.side == side]
    brought = {name: gear_ids(start[name]) for name in ours}
    in_hand = {name: _pieces(end[name]) for name in ours if name not in unrecovered}
    found = [piece for pieces in in_hand.values() for piece in pieces]
    if won:
        theirs = (f for f in end.fighters if f.id not in ours and f.id not in unrecovered)
        field = [lying.item for lying in end.ground.items]
        field += (piece for fighter in theirs for piece in _pieces(fighter))
        claims = Counter(each for ids in brought.values() for each in ids)
        claims += _disarmed(start, events, ours)
        claims -= _sunk(events, ours) + Counter(_ids(found))
        claims -= Counter(
            _ids(p for name in ours if name in unrecovered for p in _pieces(end[name]))
        )
        found += _claimed(field, claims)
    return _shared_out(brought, in_hand, found)


def _pieces(fighter: FighterState) -> list[Item]:
    mount = [Item(fighter.riding.mount)] if fighter.riding else []
    return [each for each in (*fighter.gear.items(), *mount) if each.id in tables().prices.gear]


def gear_ids(fighter: FighterState) -> list[str]:
    return _ids(_pieces(fighter))


def _ids(pieces: Iterable[Item]) -> list[str]:
    return [each.id for each in pieces]


def _disarmed(start: BattleState, events: Sequence[Event], ours: Collection[str]) -> Counter[str]:
    """The enemy's weapons that were struck from their hands, and the mounts that they lost."""
    lost = defaultdict[str, Counter[str]](Counter)
    for event in events:
        match event:
            case ItemFlew(item, owner, how="disarmed", lost=False) | Unhorsed(owner, item):
                lost[owner][item] += 1
    had = {each.id: Counter(gear_ids(each)) for each in start.everyone if each.id not in ours}
    return sum((lost[name] & gear for name, gear in had.items()), Counter())


def _sunk(events: Sequence[Event], ours: Collection[str]) -> Counter[str]:
    """What left our hands for water or a chasm."""
    flew = (each for each in events if isinstance(each, ItemFlew))
    return Counter(each.item for each in flew if each.lost and each.owner in ours)


def _claimed(field: list[Item], claims: Counter[str]) -> list[Item]:
    claimed = []
    for piece in sorted(field, key=lambda each: each.broken):
        if claims[piece.id] > 0:
            claims[piece.id] -= 1
            claimed.append(piece)
    return claimed


def _shared_out(
    brought: Mapping[str, list[str]], in_hand: Mapping[str, list[Item]], found: list[Item]
) -> Spoils:
    """Each keeps what it still has of its own, and then gets back what others picked up."""
    left, missing = list(found), {name: list(ids) for name, ids in brought.items()}
    own, spares = {name: list[str]() for name in in_hand}, list[Spare]()
    for pieces_of in (in_hand.__getitem__, lambda _name: list(left)):
        for name in in_hand:
            for piece in pieces_of(name):
                if piece.id in missing[name]:
                    missing[name].remove(piece.id)
                    left.remove(piece)
                    if piece.broken:
                        spares.append(Spare(piece.id, broken=True, owner=name))
                    else:
                        own[name].append(piece.id)
    spares += (Spare(each.id, each.broken) for each in left)
    lacking = Counter(each for ids in missing.values() for each in ids)
    extra = Counter(_ids(left))
    return Spoils(
        own, spares, list((extra - lacking).elements()), list((lacking - extra).elements())
    )
