"""Putting a fighter of the roster on the board, with the gear and techniques that it brings."""

import math

from msgspec.structs import replace

from game.battle import edits
from game.battle.edits.gear import NOTHING
from game.battle.setup import average_initiative
from game.battle.state.snapshot import BattleState, FighterState
from game.board.steps import can_stop_on
from game.files.content.content import Content
from game.files.content.repertoires import known_repertoire
from game.files.content.settling import carried
from game.files.content.writer import id_for, unshipped_gear
from game.model.grid import Square
from game.model.position import GROUND
from game.model.profile import Profile
from game.model.techniques import NO_TECHNIQUES
from game.model.traits import MAX_COUNT
from game.text.say import translate_name
from game.ui.screens.editing.editor import Editor


def recruit(editor: Editor, content: Content, key: str, side: str, square: Square) -> str | None:
    """Returns its id, unless it is refused. It is one step to undo."""
    state, profile = editor.state, content.roster[key]
    steps = _bringing_in(state, content, profile)
    new, name = unused_id_and_name(state, profile.name)
    initiative = average_initiative(profile.traits, state.rules)
    steps.append(
        edits.Add(id=new, name=name, side=side, at=square, initiative=initiative, profile=profile)
    )
    if not editor.edit_as_one(steps):
        return None
    editor.selected = new
    return new


def on_the_board(state: BattleState, name: str) -> list[FighterState]:
    """Those who came from the roster's entry of that name."""
    return [f for f in state.fighters if f.position and name in (f.identity.role, f.identity.name)]


def bring_up_to_date(editor: Editor, content: Content, key: str, old_name: str) -> None:
    """They get what the entry has now, and keep their wounds, statuses and what they have spent."""
    state, profile = editor.state, content.roster[key]
    steps = _bringing_in(state, content, profile, anew=True)
    for fighter in on_the_board(state, old_name):
        left = {each.name: each.value for each in fighter.traits.counters}
        counters = tuple(
            replace(each, value=min(left.get(each.name, each.value), each.most or MAX_COUNT))
            for each in profile.traits.counters
        )
        traits = edits.Set.of_traits(fighter, replace(profile.traits, counters=counters))
        name = profile.name if fighter.identity.name == old_name != profile.name else None
        steps += (
            replace(traits, name=name, figure=profile.figure, token=profile.token),
            edits.SetGear(
                fighter=fighter.id,
                weapon=profile.weapon,
                armour=profile.armour or NOTHING,
                mount=profile.mount or NOTHING,
                carries=profile.carries,
            ),
            edits.Teach(fighter=fighter.id, techniques=profile.traits.techniques),
        )
    editor.edit_as_one(steps)


def _bringing_in(
    state: BattleState, content: Content, profile: Profile, anew: bool = False
) -> list[edits.Edit]:
    """Its gear and techniques. With `anew`, also gear that the battle has with other numbers."""
    steps: list[edits.Edit] = [
        edits.Define.of(gear)
        for gear in unshipped_gear(content.armoury, profile)
        if gear.id not in state.armoury or (anew and gear != state.armoury[gear.id])
    ]
    known = state.repertoire
    needed = carried(known_repertoire() | known, [profile.traits]).differences(known)
    if needed != NO_TECHNIQUES:
        steps.append(edits.Invent.of(needed))
    return steps


def free_square_near(state: BattleState, near: Square) -> Square:
    """That very square, if none is free."""
    grid, taken = state.grid, {each.position.square for each in state.fighters if each.position}
    free = (
        at for at in grid.squares() if at not in taken and can_stop_on(grid.kind_at(at), GROUND)
    )
    return min(free, key=lambda at: math.dist(at, near), default=near)


def unused_id_and_name(state: BattleState, name: str) -> tuple[str, str]:
    """An id and a name that nobody has: the second ogre is "Ogre 2"."""
    fighters, stem = state.everyone, name.rstrip("0123456789 ") or name
    taken = {each.identity.name for each in fighters}
    numbered = (f"{translate_name(stem)} {number}" for number in range(2, len(taken) + 3))
    free = next(each for each in (name, stem, *numbered) if each not in taken)
    return id_for(stem, [each.id for each in fighters]), free
