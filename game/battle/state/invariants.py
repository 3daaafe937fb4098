"""What must hold of every state. Saves, the lab's edits and the random playouts all ask here."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from string import digits
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.battle.state.components import Identity
from game.battle.state.goals import GoalKind
from game.battle.state.snapshot import BattleState, FighterState, Schedule
from game.battle.state.statuses import STATUS_KINDS, Status
from game.board.steps import can_stop_on
from game.model import limits
from game.model.edges import check_edges
from game.model.gear import UNARMED, Armoury, Item
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.position import GROUND, Position
from game.model.technique_checks import check_status, check_technique
from game.model.techniques import MOST_IN_A_BATTLE, CustomStatus, Repertoire, Technique
from game.model.terrain import TERRAIN_KINDS
from game.model.traits import MAX_TECHNIQUES, SPECIALTY_CONDITIONS, CustomCounter

_LARGEST = 9999
"""Of Initiative, which can become a pool of dice, and of other counts."""
_LATEST_ROUND = 10**7
_RESERVED = ("", "none", "draw")
_ENDINGS = ("defeat", "time", "yield", *get_args(GoalKind))

Defect = Literal[
    "limit", "twice", "crowded", "missing", "unknown", "value", "off_map", "bond", "order"
]


class Violation(Struct, frozen=True):
    """`place` is the path to it in a saved state.

    One with a `defect` would break a battle; the others only break the rules. One that an edit
    can leave has a `refusal`, which says so in a game master's terms.
    """

    place: str
    defect: Defect | None
    refusal: Message | None = None


Violations = Iterator[Violation]


def violations(state: BattleState, may_be_unopened: bool = False) -> Violations:
    """Lazily, since each check may rely on those before it."""
    yield from _armoury(state.armoury)
    yield from _repertoire(state.repertoire)
    yield from _grid(state.grid)
    yield from board_violations(state)
    yield from _unless(0 <= state.seed.thrown < 2**63, "seed", "value")
    yield from _goals(state)
    yield from _schedule(state)
    yield from _order(state, may_be_unopened)


def board_violations(state: BattleState, largest: int = _LARGEST) -> Violations:
    """Of the fighters and of what lies on the ground, whoever's turn it may be."""
    if len(state.everyone) > limits.FIGHTERS:
        yield Violation("fighters", "limit", message("bad_edit.crowd", most=limits.FIGHTERS))
    by_id = {fighter.id: fighter for fighter in state.fighters}
    yield from _unless(len(by_id) == len(state.fighters), "fighters", "twice")
    taken: dict[Square, str] = {}
    for index, fighter in enumerate(state.fighters):
        place, name = f"fighters[{index}]", fighter.identity.name
        yield from _identity(fighter.identity, f"{place}.identity")
        yield from _gear(fighter, state.armoury, place)
        yield from _counts(fighter, state, place, largest)
        yield from _techniques(fighter, state.repertoire, place, largest)
        kinds = STATUS_KINDS.keys() | state.repertoire.statuses.keys()
        yield from _statuses(fighter, by_id, kinds, f"{place}.statuses", largest)
        yield from _bonds(fighter, by_id, place)
        if position := fighter.position:
            yield from _position(fighter, position, state.grid, f"{place}.position")
            if (first := taken.get(position.square)) is not None:
                shared = message("bad_edit.same_square", fighter=first, other=name)
                yield Violation("fighters", "crowded", shared)
            taken[position.square] = name
    for index, lying in enumerate(state.ground.items):
        place = f"ground.items[{index}]"
        yield from _items([lying.item], state.armoury, place)
        if refusal := check_on_map(state.grid, lying.at):
            yield Violation(place, "off_map", refusal)


def check_pieces(state: BattleState) -> Message | None:
    """Why an edit may not leave this state."""
    return next((each.refusal for each in board_violations(state) if each.refusal), None)


def check_on_map(grid: Grid, *squares: Square) -> Message | None:
    last = (grid.width - 1, grid.height - 1)
    beyond = (square for square in squares if square not in grid)
    return next((message("bad_edit.off_map", at=at, last=last) for at in beyond), None)


def check_id(word: str) -> Message | None:
    return message("bad_edit.id", word=word) if word in _RESERVED else None


def check_gear_known(armoury: Armoury, *ids: str) -> Message | None:
    """Bare hands are not a piece of gear."""
    unknown = (each for each in ids if each not in armoury or each == UNARMED)
    return next((message("bad_edit.unknown_item", item=each) for each in unknown), None)


def check_repertoire(repertoire: Repertoire) -> Message | None:
    return next((each.refusal for each in _repertoire(repertoire) if each.refusal), None)


def check_listed(listed: Collection[str], repertoire: Repertoire) -> Message | None:
    """Why these cannot be one fighter's techniques."""
    for name in listed:
        if name not in repertoire.techniques:
            return message("no_such.technique", word=name)
    own = {name for name in listed if not repertoire.techniques[name].everyone}
    return message("technique.too_many", most=MAX_TECHNIQUES) if len(own) > MAX_TECHNIQUES else None


def check_counters(counters: Iterable[CustomCounter]) -> Message | None:
    for each in counters:
        if each.most is not None and each.value > each.most:
            return message("bad_edit.counter", name=each.name, value=each.value, most=each.most)
    return None


def _unless(truth: object, place: str, defect: Defect) -> Violations:
    if not truth:
        yield Violation(place, defect)


def _known(names: Iterable[str | None], known: Collection[str], place: str) -> Violations:
    return _unless(all(name is None or name in known for name in names), place, "unknown")


def _in_range(counts: Iterable[int], place: str, largest: int) -> Violations:
    return _unless(all(0 <= count <= largest for count in counts), place, "value")


def _armoury(armoury: Armoury) -> Violations:
    ids, hands = armoury.ids(), armoury.weapons.get(UNARMED)
    yield from _unless(len(set(ids)) == len(ids), "armoury", "twice")
    if not (hands and hands.is_close):
        yield Violation(f"armoury.weapons.{UNARMED}", "value" if hands else "missing")
    for each in ids:
        yield from _unless(each and armoury[each].id == each, f"armoury.{each}.id", "value")


def _repertoire(repertoire: Repertoire) -> Violations:
    techniques, statuses = repertoire.techniques, repertoire.statuses
    if max(len(techniques), len(statuses)) > MOST_IN_A_BATTLE:
        yield Violation("repertoire", "limit", message("technique.crowd", most=MOST_IN_A_BATTLE))
    entries: list[tuple[str, Technique | CustomStatus]] = [*techniques.items(), *statuses.items()]
    for key, each in entries:
        custom = isinstance(each, CustomStatus)
        place = f"repertoire.{'statuses' if custom else 'techniques'}.{key}"
        yield from _unless(key == each.id and not (custom and key in STATUS_KINDS), place, "value")
        found = (
            check_status(each)
            if isinstance(each, CustomStatus)
            else check_technique(each, statuses)
        )
        if found:
            refusal = message("bad_edit.technique", name=each.name, key=found.key, why=found.cause)
            yield Violation(f"{place}.{found.key}", "value", refusal)


def _techniques(
    fighter: FighterState, repertoire: Repertoire, place: str, largest: int
) -> Violations:
    """A signature that the battle lacks is simply not there."""
    if refusal := check_listed(fighter.traits.techniques, repertoire):
        yield Violation(f"{place}.traits.techniques", "unknown", refusal)
    counts = (count for each in fighter.usage.all for count in (each.times, each.rest))
    yield from _in_range(counts, f"{place}.usage", largest)


def _grid(grid: Grid) -> Violations:
    yield from _unless(grid.rows and grid.width, "grid.rows", "missing")
    yield from _unless(max(grid.width, grid.height) <= limits.MAP_SIDE, "grid", "limit")
    for y, row in enumerate(grid.rows):
        whole = len(row) == grid.width and TERRAIN_KINDS.keys() >= set(row)
        yield from _unless(whole, f"grid.rows[{y}]", "value")
    if levels := grid.levels:
        whole = all(len(row) == grid.width and set(digits) >= set(row) for row in levels)
        yield from _unless(whole and len(levels) == grid.height, "grid.levels", "value")
    yield from _unless(not check_edges(grid.edges, grid.width, grid.height), "grid.edges", "limit")


def _identity(identity: Identity, place: str) -> Violations:
    for word in (identity.id, identity.side):
        if refusal := check_id(word):
            yield Violation(place, None if word else "missing", refusal)
    yield from _unless(identity.team, place, "missing")
    if not identity.name.strip():
        yield Violation(place, None, message("bad_edit.nameless"))


def _items(items: Iterable[Item], armoury: Armoury, place: str) -> Violations:
    for item in items:
        if refusal := check_gear_known(armoury, item.id):
            yield Violation(place, None if item.id in armoury else "unknown", refusal)


def _gear(fighter: FighterState, armoury: Armoury, place: str) -> Violations:
    def misplaced(item: Item, code: str, defect: Defect | None = "unknown") -> Violation:
        return Violation(f"{place}.gear", defect, message(code, item=armoury[item.id].name))

    gear, riding = fighter.gear, fighter.riding
    yield from _items(gear.items(), armoury, f"{place}.gear")
    if gear.wielded:
        weapon = armoury.weapons.get(gear.wielded.id)
        if weapon is None or weapon.is_object:
            defect: Defect | None = None if weapon and weapon.ability else "unknown"
            yield misplaced(gear.wielded, "bad_edit.not_wielded", defect)
    if gear.worn and gear.worn.id not in armoury.armours:
        yield misplaced(gear.worn, "bad_edit.not_worn")
    for item in gear.carried:
        if item.id in armoury.mounts:
            yield misplaced(item, "bad_edit.not_carried")
    if riding and riding.mount not in armoury.mounts:
        refusal = message("bad_edit.not_ridden", item=riding.mount)
        yield Violation(f"{place}.riding", "unknown", refusal)
    for _ability, each in fighter.traits.specialty_list():
        if isinstance(each, str) and each not in (*SPECIALTY_CONDITIONS, *armoury.weapons):
            yield Violation(f"{place}.traits", None, message("bad_edit.specialty", word=each))


def _counts(fighter: FighterState, state: BattleState, place: str, largest: int) -> Violations:
    initiative, stride = fighter.initiative, fighter.stride
    counts = abs(initiative.score), initiative.turns_in_crash
    yield from _in_range(counts, f"{place}.initiative", largest)
    yield from _in_range((stride.metres, stride.dashes), f"{place}.stride", largest)
    most_wounds = len(state.health_track(fighter)) if fighter.position else largest
    yield from _in_range([fighter.health.wounds], f"{place}.health", most_wounds)
    if refusal := check_counters(fighter.traits.counters):
        yield Violation(f"{place}.traits.counters", "value", refusal)
    if fighter.control:
        yield from _in_range([fighter.control.turns], f"{place}.control", largest)


def _position(fighter: FighterState, position: Position, grid: Grid, place: str) -> Violations:
    name, terrain = fighter.identity.name, grid.at(position.square)
    if terrain is None:
        yield Violation(place, "off_map", check_on_map(grid, position.square))
    elif not can_stop_on(TERRAIN_KINDS[terrain], position.height):
        yield Violation(place, None, message(f"bad_edit.on_{terrain.word}", fighter=name))
    if position.height != GROUND and any(each.kind == "prone" for each in fighter.statuses.all):
        yield Violation(place, None, message("bad_edit.prone_aloft", fighter=name))


def _statuses(
    fighter: FighterState,
    by_id: Mapping[str, FighterState],
    known: Collection[str],
    place: str,
    largest: int,
) -> Violations:
    kinds = [status.kind for status in fighter.statuses.all]
    yield from _known(kinds, known, place)
    yield from _unless(len(set(kinds)) == len(kinds), place, "twice")
    for status in fighter.statuses.all:
        yield from _known((status.other, status.ends.whose if status.ends else None), by_id, place)
        yield from _in_range([status.stacks - 1], place, largest)


def _bonds(fighter: FighterState, by_id: Mapping[str, FighterState], place: str) -> Violations:
    """A holder and its victim are both on the board, and name each other."""

    def answered(bond: Status) -> bool:
        other = by_id.get(bond.other or "")
        if not (fighter.position and other and other.position):
            return False
        opposite = "victim" if bond.bond == "holder" else "holder"
        return [each.other for each in _bonds_of(other, opposite)] == [fighter.id]

    bonds = _bonds_of(fighter, "holder", "victim")
    sound = len(bonds) == 1 and answered(bonds[0]) if bonds else not _bonds_of(fighter, "part")
    yield from _unless(sound, f"{place}.statuses", "bond")
    if fighter.control:
        yield from _unless(_bonds_of(fighter, "holder"), f"{place}.control", "bond")


def _bonds_of(fighter: FighterState, *roles: str) -> list[Status]:
    return [status for status in fighter.statuses.all if status.bond in roles]


def _goals(state: BattleState) -> Violations:
    for index, goal in enumerate(state.goals.all):
        place = f"goals.all[{index}]"
        yield from _known([goal.fighter], [fighter.id for fighter in state.fighters], place)
        yield from _unless(all(square in state.grid for square in goal.squares), place, "off_map")
    for index, bonus in enumerate(state.goals.bonuses):
        place = f"goals.bonuses[{index}]"
        yield from _unless(all(square in state.grid for square in bonus.squares), place, "off_map")
    yield from _in_range(state.goals.held.values(), "goals.held", _LARGEST)
    if state.result:
        teams = {fighter.identity.team for fighter in state.fighters}
        yield from _known([state.result.winner], teams, "result.winner")
        yield from _known([state.result.reason], _ENDINGS, "result.reason")


def _schedule(state: BattleState) -> Violations:
    ids = [each.id for each in state.everyone]
    yield from _unless(len(set(ids)) == len(ids), "schedule.reinforcements", "twice")
    for index, fighter in enumerate(state.schedule.fighters):
        place = f"schedule.reinforcements[{index}]"
        yield from _unless(fighter.position, place, "missing")
        yield from _known([fighter.identity.team], state.teams.values(), place)
        alone = replace(state, fighters=(fighter,), schedule=Schedule())
        yield from (
            Violation(place, each.defect) for each in board_violations(alone) if each.defect
        )
    for index, event in enumerate(state.schedule.events):
        place = f"schedule.events[{index}]"
        yield from _unless(TERRAIN_KINDS[event.terrain].walkable, place, "value")
        yield from _unless(all(square in state.grid for square in event.squares), place, "off_map")


def _order(state: BattleState, may_be_unopened: bool) -> Violations:
    order, ask = state.order, state.pending
    standing = {fighter.id for fighter in state.fighters if fighter.position}
    yield from _unless(0 <= order.round <= _LATEST_ROUND, "order.round", "value")
    waiting = (name for pair in order.waiting for name in pair)
    yield from _known((order.active, *order.tick, *waiting), standing, "order")
    for names in (order.tick, order.lots, [waiter for waiter, _ in order.waiting]):
        yield from _unless(len(set(names)) == len(names), "order", "twice")
    if state.result or not standing or (may_be_unopened and not order.round):
        yield from _unless(not (order.active or order.tick or ask), "order", "order")
    else:
        in_tick = order.round and order.active in order.tick
        started = in_tick and state[order.active or ""].turn.stage == "started"
        yield from _unless(started, "order", "order")
    if ask:
        yield from _known((ask.attacker, ask.target), standing, "pending")
        yield from _unless(ask.attacker != ask.target and ask.offers, "pending", "value")
