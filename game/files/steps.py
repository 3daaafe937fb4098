"""A scenario's `[[step]]` entries: commands, and what is expected after each."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec import Struct

import game.battle.battle  # noqa: F401  (every command registers itself on the way)
from game.battle.commands import COMMANDS, Action
from game.battle.setup import Setup
from game.battle.statuses import KINDS
from game.files.documents import Table
from game.files.places import at_key, in_entry
from game.files.scenario import Step
from game.files.shapes import NONE, as_table, field, keys_of, require, tidied, with_known_keys
from game.files.vocabulary import one_of, recognised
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


_STATE: dict[str, Any] = {
    "round": int,
    "turn": str,
    "asked": str,
    "winner": str,
    "refused": str,
    "reason": str,
    "ground": list[_ExpectedItem],
}
_FIGHTER: dict[str, Any] = {
    **dict.fromkeys(("initiative", "wounds", "defence", "evasion", "move", "moved"), int),
    **dict.fromkeys(("parry", "control"), int | None),
    **dict.fromkeys(("weapon", "mount"), str),
    "at": Square | None,
    "height": Height,
    "durability": dict[str, int],
    "status": list[str],
}


def status_names() -> list[str]:
    """Those that a state's `status` may list."""
    return ["crashed", "out", *(name for name, kind in KINDS.items() if kind.listed)]


def steps_from(entries: Sequence[object], setup: Setup) -> tuple[Step, ...]:
    fighters = dict.fromkeys(entrant.id for entrant in setup.entrants)
    items = dict.fromkeys(setup.armoury.ids())
    steps = []
    for number, entry in enumerate(entries, 1):
        with in_entry("step", number):
            table = dict(as_table(entry))
            heading = {
                key: table.pop(typed)
                for typed in list(table)
                if (key := recognised(typed, ("do", "expect")))
            }
            require(heading, ("do",))
            written = field(heading, "do", str)
            with at_key("do"):
                command = COMMANDS[one_of(written, COMMANDS, "action")]
            with_known_keys(table, (*keys_of(command), "do", "expect"))
            fields = tidied(table, command)
            # An edit may bring a fighter or a piece of gear that later steps name.
            for part in (fields, *fields.values()):
                if isinstance(part, dict) and isinstance(new := part.get("id"), str):
                    fighters[new] = items[new] = None
            if issubclass(command, Action):
                _resolve(fields, ("by", "target"), fighters, "fighter")
                _resolve(fields, ("item", "with"), items, "item")
            with at_key("rolls"):
                if "rolls" in fields:
                    fields["rolls"] = with_known_keys(fields["rolls"], ROLL_NAMES, "roll")
            with at_key("expect"):
                expect = expectation(heading.get("expect", {}), fighters)
            steps.append(Step(msgspec.convert(fields, command), expect))
    return tuple(steps)


def _resolve(fields: Table, keys: tuple[str, ...], known: Collection[str], what: str) -> None:
    for key in keys:
        if fields.get(key) is not None:
            with at_key(key):
                fields[key] = one_of(fields[key], known, what)


def expectation(value: object, fighters: Collection[str]) -> Table:
    """Laid out as the state's JSON is, with `rolls` and `fighters` spelt out."""
    table = with_known_keys(value, (*fighters, *ROLL_NAMES, *_STATE, "rolls", "fighters"))
    nested: Table = {}
    for key, known in (("fighters", fighters), ("rolls", ROLL_NAMES)):
        with at_key(key):
            spelt_out = with_known_keys(table.pop(key, {}), known)
        nested[key] = spelt_out | {name: table.pop(name) for name in known if name in table}
    expected = _typed(table, _STATE)
    if rolls := _typed(nested["rolls"], dict.fromkeys(ROLL_NAMES, bool | _ExpectedRoll)):
        expected["rolls"] = rolls
    shapes = _FIGHTER | dict.fromkeys(status_names(), bool)
    for name, wanted in nested["fighters"].items():
        with at_key(name):
            expected.setdefault("fighters", {})[name] = _typed(
                with_known_keys(wanted, shapes), shapes
            )
    return expected


def _typed(table: Table, shapes: dict[str, Any]) -> Table:
    typed = {key: field(table, key, shapes[key]) for key in table}
    if "status" in typed:
        with at_key("status"):
            typed["status"] = sorted(one_of(name, status_names()) for name in typed["status"])
    return {key: None if value == NONE else value for key, value in typed.items()}
