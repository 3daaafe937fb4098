"""A scenario's `[[step]]` entries: commands, and what is expected after each."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

import game.battle.battle  # noqa: F401  (every command registers itself on the way)
from game.battle.actions.use import Use
from game.battle.commands.action import Action
from game.battle.commands.command import COMMANDS, Command
from game.battle.edits import Edit, Invent
from game.battle.edits.gear import Define
from game.battle.edits.traits import Set
from game.battle.setup import Setup
from game.files.content.figures import warn_of_figure
from game.files.content.idle_keys import warn_of_gear_keys
from game.files.content.tokens import token_from
from game.files.io.error_location import at_key, in_entry
from game.files.io.toml_reader import TomlTable
from game.files.scenario.expectations import expectation
from game.files.scenario.scenario import ScenarioStep
from game.files.schema.coerce import (
    as_table,
    coerce,
    field,
    keys_of,
    require,
    resolve_ids,
    warn_of_empty,
    with_known_keys,
)
from game.files.schema.keywords import one_of, recognised
from game.model.gear import Armour, Mount, Weapon
from game.model.techniques import Repertoire
from game.rules.dice import ROLL_NAMES


def steps_from(
    entries: Sequence[object], setup: Setup, path: Path | None
) -> tuple[ScenarioStep, ...]:
    fighters = dict.fromkeys(entrant.id for entrant in setup.entrants)
    items = dict.fromkeys(setup.armoury.ids())
    techniques = dict.fromkeys(setup.repertoire.techniques)
    statuses = dict.fromkeys(setup.repertoire.statuses)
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
            fields = coerce(table, command)
            # An edit may bring a fighter or a piece of gear that later steps name.
            for part in (fields, *fields.values()):
                if isinstance(part, dict) and isinstance(new := part.get("id"), str):
                    fighters[new] = items[new] = None
            _embed_token(fields, path)
            with at_key("profile"):
                _embed_token(fields.get("profile", {}), path)
            if command is Invent:
                techniques |= {each["id"]: None for each in fields.get("techniques", ())}
                statuses |= {each["id"]: None for each in fields.get("statuses", ())}
            if issubclass(command, Action):
                resolve_ids(fields, ("technique",), techniques, "technique")
                resolve_ids(fields, ("by", "target"), fighters, "fighter")
                resolve_ids(fields, ("item", "with"), items, "item")
            with at_key("rolls"):
                if "rolls" in fields:
                    fields["rolls"] = _with_known_rolls(fields["rolls"])
            with at_key("expect"):
                expect = expectation(heading.get("expect", {}), fighters, items, statuses)
            steps.append(ScenarioStep(msgspec.convert(fields, command), expect))
            _warn_of_idle_keys(fields, steps[-1].command)
    return tuple(steps)


def _with_known_rolls(rolls: TomlTable) -> TomlTable:
    """A name may end in a number, as `damage2` does."""
    numbered = {}
    for typed in rolls:
        if found := re.fullmatch(r"(\D+)([1-9]\d{0,2})", typed):
            numbered[typed] = one_of(found[1], ROLL_NAMES, "roll") + found[2]
    plain = {typed: forced for typed, forced in rolls.items() if typed not in numbered}
    known = with_known_keys(plain, ROLL_NAMES, "roll")
    return known | {name: rolls[typed] for typed, name in numbered.items()}


def named_in(steps: Sequence[ScenarioStep], known: Repertoire) -> list[str]:
    """The ids of the techniques and statuses that these steps may need."""
    naming = (each.command for each in steps if isinstance(each.command, Use | Edit))
    written = msgspec.json.encode(list(naming))
    ids = (*known.techniques, *known.statuses)
    return [each for each in ids if msgspec.json.encode(each) in written]


def _embed_token(fields: TomlTable, path: Path | None) -> None:
    if "token" in fields:
        with at_key("token"):
            fields["token"] = token_from(fields["token"], path)


def _warn_of_idle_keys(fields: TomlTable, command: Command) -> None:
    if isinstance(command, Set):
        warn_of_empty(fields, "name")
        warn_of_figure(command.figure)
    elif isinstance(command, Define):
        for key in fields:
            if isinstance(gear := getattr(command, key), Weapon | Armour | Mount):
                with at_key(key):
                    warn_of_gear_keys(fields[key], gear)
