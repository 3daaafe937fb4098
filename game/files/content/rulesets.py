"""Ruleset files, each of which names only the keys that it changes."""

from functools import cache
from pathlib import Path

import tomli_w
from msgspec.structs import replace

import game.battle.actions  # noqa: F401  (the actions bring their own sections)
from game.files.content.definitions import DEFINITION_KEYS, definition_blocks, definitions_in
from game.files.content.search_paths import RULESETS
from game.files.io.error_location import at_key, located, warn_at
from game.files.io.toml_reader import TomlTable, read_toml
from game.files.io.warnings import warnings_if_loaded
from game.files.schema.coerce import (
    check_format,
    coerce_fields,
    field,
    warn_of_empty,
    with_known_keys,
)
from game.model.message import BadInput, message
from game.model.ruleset import SECTIONS, Ruleset
from game.model.sections import RangeRules
from game.model.techniques import NO_TECHNIQUES, Repertoire
from game.resources import ASSETS

_DEFAULT = ASSETS / "rulesets" / "default.toml"
_METADATA_KEYS = ("format", "name", "about", "base")
_LONGEST_CHAIN = 32


@cache
def default_ruleset() -> Ruleset:
    table = read_toml(_DEFAULT)
    return Ruleset(
        table["name"], {key: table[key] for key in table if key in SECTIONS}, table["about"]
    )


def find_ruleset(reference: str | Path) -> Ruleset:
    """By its file or its id."""
    return read_ruleset(RULESETS.find(reference))


@warnings_if_loaded()
def read_ruleset(path: Path, derived: tuple[Path, ...] = ()) -> Ruleset:
    """`derived` are the files that have led here through their `base`."""
    with located(path):
        table = with_known_keys(read_toml(path), _keys())
        check_format(table)
        name, about = field(table, "name", str) or path.stem, field(table, "about", str, "")
        return replace(ruleset_from(table, path, derived), name=name, about=about)


def _keys() -> tuple[str, ...]:
    return (*_METADATA_KEYS, *SECTIONS, *DEFINITION_KEYS)


def ruleset_from(value: object, path: Path, derived: tuple[Path, ...] = ()) -> Ruleset:
    """The ruleset that a table of changes makes of its `base`, which is named from `path`."""
    table = with_known_keys(value, _keys())
    base = default_ruleset()
    if reference := field(table, "base", str):
        with at_key("base"):
            base = _base(RULESETS.find(reference, beside=path), (*derived, path.resolve()))
    warn_of_empty(table, "name", "base")
    ruleset = base.changed(_changes(table), field(table, "name", str))
    if "range" in table and (bands := ruleset[RangeRules]).medium < bands.short:
        warn_at("range", message("idle.medium_range", short=bands.short, medium=bands.medium))
    return replace(ruleset, definitions=(*base.definitions, *definitions_in(table, path)))


def _base(path: Path, derived: tuple[Path, ...]) -> Ruleset:
    if path.resolve() in derived:
        raise BadInput(message("ruleset.own_base", name=path.name))
    if len(derived) > _LONGEST_CHAIN:
        raise BadInput(message("ruleset.long_chain", most=_LONGEST_CHAIN))
    return read_ruleset(path, derived)


def ruleset_changes(value: object) -> dict[str, TomlTable]:
    """Some keys of a ruleset, as they were typed, checked and coerced."""
    return _changes(with_known_keys(value, SECTIONS))


def _changes(table: TomlTable) -> dict[str, TomlTable]:
    changes = {}
    for key, section in SECTIONS.items():
        if key in table:
            with at_key(key):
                changes[key] = coerce_fields(table[key], section)
    return changes


def ruleset_toml(ruleset: Ruleset, repertoire: Repertoire = NO_TECHNIQUES) -> str:
    """A file that holds only what differs from the default, and these techniques."""
    about = {"about": ruleset.about} if ruleset.about else {}
    changes = ruleset.differences(default_ruleset())
    keys = tomli_w.dumps({"format": 1, "name": ruleset.name, **about, **changes})
    return "\n".join([keys, *(block + "\n" for block in definition_blocks(repertoire))])
