"""What no state may have, and so no edit may leave."""

from collections.abc import Iterator

from game.battle.actions.trip import PRONE
from game.battle.state.snapshot import BattleState, FighterState
from game.board.pathfinder import can_stop_on
from game.model import limits
from game.model.gear import UNARMED, Armoury
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.position import GROUND
from game.model.traits import SPECIALTY_CONDITIONS

_RESERVED = ("", "none", "draw")


def flaw_of(state: BattleState) -> Message | None:
    return next(_flaws(state), None)


def off_the_map(grid: Grid, *squares: Square) -> Message | None:
    last = (grid.width - 1, grid.height - 1)
    beyond = (square for square in squares if square not in grid)
    return next((message("bad_edit.off_map", at=at, last=last) for at in beyond), None)


def bad_id(word: str) -> Message | None:
    return message("bad_edit.id", word=word) if word in _RESERVED else None


def unknown_gear(armoury: Armoury, *ids: str) -> Message | None:
    """Bare hands are not a piece of gear."""
    unknown = (each for each in ids if each not in armoury or each == UNARMED)
    return next((message("bad_edit.unknown_item", item=each) for each in unknown), None)


def _flaws(state: BattleState) -> Iterator[Message]:
    if len(state.fighters) > limits.FIGHTERS:
        yield message("bad_edit.crowd", most=limits.FIGHTERS)
    taken: dict[Square, str] = {}
    for fighter in state.fighters:
        name, position = fighter.identity.name, fighter.position
        yield from filter(None, (bad_id(fighter.id), bad_id(fighter.identity.side)))
        if not name.strip():
            yield message("bad_edit.nameless")
        yield from _gear_flaws(fighter, state.armoury)
        if position is None:
            continue
        terrain = state.grid.at(position.square)
        yield from filter(None, [off_the_map(state.grid, position.square)])
        if terrain and not can_stop_on(terrain, position.height):
            yield message(f"bad_edit.on_{terrain.word}", fighter=name)
        if position.height != GROUND and any(s.kind == PRONE.name for s in fighter.statuses.all):
            yield message("bad_edit.prone_aloft", fighter=name)
        if position.square in taken:
            yield message("bad_edit.same_square", fighter=taken[position.square], other=name)
        taken[position.square] = name
    for lying in state.ground.items:
        found = unknown_gear(state.armoury, lying.item.id), off_the_map(state.grid, lying.at)
        yield from filter(None, found)


def _gear_flaws(fighter: FighterState, armoury: Armoury) -> Iterator[Message]:
    gear = fighter.gear
    yield from filter(None, [unknown_gear(armoury, *(item.id for item in gear.items()))])
    if gear.wielded:
        weapon = armoury.weapons.get(gear.wielded.id)
        if weapon is None or weapon.is_object:
            yield message("bad_edit.not_wielded", item=armoury[gear.wielded.id].name)
    if gear.worn and gear.worn.id not in armoury.armours:
        yield message("bad_edit.not_worn", item=armoury[gear.worn.id].name)
    for item in gear.carried:
        if item.id in armoury.mounts:
            yield message("bad_edit.not_carried", item=armoury[item.id].name)
    if fighter.riding and fighter.riding.mount not in armoury.mounts:
        yield message("bad_edit.not_ridden", item=fighter.riding.mount)
    for condition in fighter.traits.specialties.values():
        if condition not in (*SPECIALTY_CONDITIONS, *armoury.weapons):
            yield message("bad_edit.specialty", word=condition)
