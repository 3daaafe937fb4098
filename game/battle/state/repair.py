"""What follows from an edit: whatever it has made impossible ends."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.battle.state.components import Gear, Health, Order
from game.battle.state.goals import Goals
from game.battle.state.snapshot import BattleState, FighterState, Schedule
from game.battle.state.statuses import STATUS_KINDS, Status, Statuses
from game.board.sight import are_parted
from game.model.grid import Grid
from game.model.message import Message, message
from game.model.position import GROUND, Position
from game.rules.initiative import is_crashed

_OPPOSITE = {"holder": "victim", "victim": "holder"}


def repaired(state: BattleState) -> BattleState:
    """It leaves alone any state that play can reach, but for reopening a battle that is over."""
    fighters = {each.id: _repaired_alone(each, state) for each in state.fighters}
    standing = {name: each for name, each in fighters.items() if each.position}
    timed = {name: _without_orphans(each, standing) for name, each in fighters.items()}
    return replace(
        state,
        fighters=tuple(_without_broken_bond(each, timed, state.grid) for each in timed.values()),
        order=_order(state.order, fighters, standing),
        goals=_goals(state.goals, fighters),
        schedule=_schedule(state.schedule, fighters),
        result=None,
    )


def has_wings(fighter: FighterState, state: BattleState) -> bool:
    if fighter.riding is None:
        return fighter.traits.flies
    mount = state.armoury.mounts.get(fighter.riding.mount)
    return mount is not None and mount.flies


def bond_of(fighter: FighterState) -> Status | None:
    return next((s for s in fighter.statuses.all if s.bond in _OPPOSITE), None)


def check_bond(holder: FighterState, victim: FighterState, kind: str, grid: Grid) -> Message | None:
    """Why these two cannot be in a grapple or hold, with the holder's status of that kind."""
    for fighter in (holder, victim):
        if not fighter.position or fighter.position.height != GROUND or fighter.riding:
            return message("bad_edit.grip_footing", fighter=fighter.identity.name)
    assert holder.position and victim.position
    names = {"fighter": holder.identity.name, "other": victim.identity.name}
    here, there = holder.position, victim.position
    if (
        here == there
        or not (here.square in grid and there.square in grid)
        or are_parted(grid, here, there)
    ):
        return message("bad_edit.grip_apart", **names)
    if holder.identity.team == victim.identity.team:
        return message("bad_edit.grip_allies", **names)
    if "crashing" in STATUS_KINDS[kind].ended_by and is_crashed(holder.initiative.score):
        return message("bad_edit.grip_crashed", **names)
    return None


def _repaired_alone(fighter: FighterState, state: BattleState) -> FighterState:
    position, gear, most = fighter.position, fighter.gear, len(state.health_track(fighter))
    if position and not has_wings(fighter, state):
        position = Position(position.square)
    if gear.wielded and gear.wielded.broken:
        gear = Gear(None, gear.worn, (*gear.carried, gear.wielded))
    wounds = min(fighter.health.wounds, most) if position else most + 1
    burnt = tuple(name for name in fighter.turn.burnt if any(f.id == name for f in state.fighters))
    turn = replace(fighter.turn, burnt=burnt)
    return replace(fighter, position=position, gear=gear, health=Health(wounds), turn=turn)


def _without_orphans(fighter: FighterState, standing: Mapping[str, FighterState]) -> FighterState:
    """A status ends with whoever it concerns or is timed by."""

    def stands(status: Status) -> bool:
        named = (fighter.id, status.other, status.ends.whose if status.ends else None)
        return all(name is None or name in standing for name in named)

    by_kind = {status.kind: status for status in fighter.statuses.all if stands(status)}
    return replace(fighter, statuses=Statuses(tuple(by_kind[kind] for kind in sorted(by_kind))))


def _without_broken_bond(
    fighter: FighterState, fighters: Mapping[str, FighterState], grid: Grid
) -> FighterState:
    bond = bond_of(fighter)
    if bond and not _holds(fighter, bond, fighters, grid):
        bond = None
    role = bond.bond if bond else None

    def stays(status: Status) -> bool:
        if status.bond == "part":
            # What frees belongs to the holder, and what forbids to the victim.
            return role == ("holder" if STATUS_KINDS[status.kind].allows else "victim")
        return status.bond is None or status == bond

    controls = bond is not None and bond.is_ended_by("crashing")
    statuses = Statuses(tuple(filter(stays, fighter.statuses.all)))
    return replace(fighter, statuses=statuses, control=fighter.control if controls else None)


def _holds(
    fighter: FighterState, bond: Status, fighters: Mapping[str, FighterState], grid: Grid
) -> bool:
    partner = fighters[bond.other] if bond.other else None
    theirs = bond_of(partner) if partner else None
    role = bond.bond or ""
    if not (partner and theirs and theirs.other == fighter.id):
        return False
    if theirs.bond != _OPPOSITE[role]:
        return False
    if role == "holder":
        return not check_bond(fighter, partner, bond.kind, grid)
    return not check_bond(partner, fighter, theirs.kind, grid)


def _order(
    order: Order, fighters: Mapping[str, FighterState], standing: Mapping[str, FighterState]
) -> Order:
    """Whoever waited for a fighter that has gone goes on next."""
    active = order.active if order.active in standing else None
    freed = [waiter for waiter, named in order.waiting if named not in standing]
    tick = dict.fromkeys([*filter(None, [active]), *freed, *order.tick])
    return Order(
        order.round,
        tuple(name for name in tick if name in standing),
        active,
        tuple(pair for pair in order.waiting if standing.keys() >= set(pair)),
        tuple(pair for pair in order.declined if fighters.keys() >= set(pair)),
        tuple(name for name in order.lots if name in fighters),
    )


def _goals(goals: Goals, fighters: Mapping[str, FighterState]) -> Goals:
    """An empty board is nobody's victory."""
    sides = {None, *(fighter.identity.side for fighter in fighters.values())}
    kept = tuple(g for g in goals.all if g.side in sides and g.fighter in (None, *fighters))
    bonuses = tuple(each for each in goals.bonuses if each.side in sides)
    return Goals(kept, goals.held, goals.sandbox or not fighters, bonuses)


def _schedule(schedule: Schedule, fighters: Mapping[str, FighterState]) -> Schedule:
    """A reinforcement goes with its side: into another team, or out of the battle."""
    teams = {each.identity.side: each.identity.team for each in fighters.values()}
    kept = []
    for each in schedule.reinforcements:
        if team := teams.get(each.fighter.identity.side):
            identity = replace(each.fighter.identity, team=team)
            kept.append(replace(each, fighter=replace(each.fighter, identity=identity)))
    return replace(schedule, reinforcements=tuple(kept))
