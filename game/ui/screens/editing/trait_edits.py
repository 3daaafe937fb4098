"""Turning a form's new traits into a step of the battle."""

from msgspec import Struct
from msgspec.structs import asdict

from game.battle.edits import Set
from game.battle.state.snapshot import FighterState
from game.model.traits import Traits
from game.ui.screens.editing.editor import Editor


def set_traits(editor: Editor, fighter: FighterState, new: Traits, merging: bool = False) -> None:
    """With `merging`, changes in a row to one value, such as a word's letters, are one step."""
    edit = Set.of_traits(fighter, new)
    if edit != Set(fighter=fighter.id):
        editor.edit(edit, amend=merging and _goes_on_from_last(editor, fighter, new))


def _goes_on_from_last(editor: Editor, fighter: FighterState, new: Traits) -> bool:
    history = editor.session.history
    last = history[-1] if history else None
    if not (last and isinstance(last.command, Set) and last.command.fighter == fighter.id):
        return False
    before, now = last.before[fighter.id], fighter.traits
    return (
        last.command == Set.of_traits(before, now)
        and before.traits != new
        and _differences(before.traits, now) == _differences(now, new)
    )


def _differences(one: object, other: object, place: str = "") -> set[str]:
    """The paths to the values in which they differ."""
    if isinstance(one, Struct) and isinstance(other, Struct):
        one, other = asdict(one), asdict(other)
    elif isinstance(one, tuple) and isinstance(other, tuple):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return {path for k in one for path in _differences(one[k], other[k], f"{place}.{k}")}
    return set() if one == other else {place}
