"""What a step expects of the state after it."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from game.battle.state.statuses import STATUS_KINDS
from game.files.io.error_location import at_key
from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import NONE, field, resolve_ids, with_known_keys
from game.files.schema.keywords import one_of
from game.model.grid import Square
from game.model.position import Height
from game.rules.dice import ROLL_NAMES


class _ExpectedRoll(Struct):
    dice: int = 0
    successes: int = 0
    against: int = 0


class _ExpectedItem(Struct):
    item: str
    at: Square


_STATE_TYPES: dict[str, Any] = {
    "round": int,
    "turn": str,
    "asked": str,
    "winner": str,
    "refused": str,
    "reason": str,
    "ground": list[_ExpectedItem],
}
_FIGHTER_TYPES: dict[str, Any] = {
    **dict.fromkeys(("initiative", "wounds", "defence", "evasion", "move", "moved"), int),
    **dict.fromkeys(("parry", "control"), int | None),
    **dict.fromkeys(("weapon", "mount"), str),
    "at": Square | None,
    "height": Height,
    "durability": dict[str, int],
    "status": list[str],
}


def status_names(custom: Collection[str] = ()) -> list[str]:
    """Those that a state's `status` may list."""
    return [
        "crashed",
        "out",
        *(name for name, kind in STATUS_KINDS.items() if kind.listed),
        *custom,
    ]


def expectation(
    value: object, fighters: Collection[str], items: Collection[str], statuses: Collection[str] = ()
) -> TomlTable:
    """Laid out as the state's JSON is, with `rolls` and `fighters` spelt out."""
    table = with_known_keys(value, (*fighters, *ROLL_NAMES, *_STATE_TYPES, "rolls", "fighters"))
    nested: TomlTable = {}
    for key, known in (("fighters", fighters), ("rolls", ROLL_NAMES)):
        with at_key(key):
            spelt_out = with_known_keys(table.pop(key, {}), known)
        nested[key] = spelt_out | {name: table.pop(name) for name in known if name in table}
    expected = _coerced(table, _STATE_TYPES)
    resolve_ids(expected, ("turn", "asked"), fighters, "fighter")
    if rolls := _coerced(nested["rolls"], dict.fromkeys(ROLL_NAMES, bool | _ExpectedRoll)):
        expected["rolls"] = rolls
    types = dict.fromkeys(status_names(statuses), bool) | _FIGHTER_TYPES
    for name, wanted in nested["fighters"].items():
        with at_key(name):
            own = _coerced(with_known_keys(wanted, types), types)
            if "status" in own:
                with at_key("status"):
                    own["status"] = sorted(one_of(s, status_names(statuses)) for s in own["status"])
            resolve_ids(own, ("weapon", "mount"), items, "item")
            if "durability" in own:
                own["durability"] = with_known_keys(own["durability"], items, "item")
            expected.setdefault("fighters", {})[name] = own
    return expected


def _coerced(table: TomlTable, types: dict[str, Any]) -> TomlTable:
    coerced = {key: field(table, key, types[key]) for key in table}
    return {key: None if value == NONE else value for key, value in coerced.items()}
