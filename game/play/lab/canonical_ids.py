"""A save may spell an id in any way, while a scenario file has one spelling for each."""

from collections.abc import Mapping

import msgspec

from game.battle.state.snapshot import BattleState
from game.files.content.writer import id_for
from game.files.schema.keywords import as_id

_HOLD_NO_IDS = ("name", "role", "when", "rules", "grid")


def with_canonical_ids(state: BattleState) -> BattleState:
    """The same position, with the ids that a scenario file would give back. Names stay."""
    identities = [fighter.identity for fighter in state.fighters]
    ids = [word for each in identities for word in (each.id, each.side, each.team, each.figure)]
    ids += state.armoury.ids()
    spellings: dict[str, str] = {}
    for word in dict.fromkeys(ids):
        if word != as_id(word):
            spellings[word] = id_for(word, {*ids, *spellings.values()})
    if not spellings:
        return state
    return msgspec.convert(_respelt(msgspec.to_builtins(state), spellings), BattleState)


def _respelt(value: object, spellings: Mapping[str, str]) -> object:
    if isinstance(value, dict):
        return {
            spellings.get(key, key): each if key in _HOLD_NO_IDS else _respelt(each, spellings)
            for key, each in value.items()
        }
    if isinstance(value, list | tuple):
        return [_respelt(each, spellings) for each in value]
    return spellings.get(value, value) if isinstance(value, str) else value
