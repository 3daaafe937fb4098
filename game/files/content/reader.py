"""Gear and roster: what is shipped, what the user adds, and what a scenario defines."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from game.files.content.content import Content
from game.files.content.definitions import DEFINITION_KEYS, definitions_in
from game.files.content.entries import entries_of
from game.files.content.idle_keys import warn_of_gear_keys, warn_of_profile_keys
from game.files.content.profiles import PROFILE_KEYS, profile_from
from game.files.content.search_paths import FIGHTERS
from game.files.content.settling import settle
from game.files.content.stray_files import stray_files
from game.files.io.error_location import at_key, located
from game.files.io.toml_reader import TomlTable, read_toml
from game.files.io.warnings import collected_warnings, report_warnings, warnings_if_loaded
from game.files.schema.coerce import (
    check_format,
    coerce_fields,
    field,
    keys_of,
    with_known_keys,
)
from game.files.schema.keywords import one_of
from game.model.gear import Armour, Armoury, Mount, Weapon
from game.model.message import BadInput, message
from game.model.profile import Profile
from game.resources import ASSETS

G = TypeVar("G", Weapon, Armour, Mount)

CONTENT_KEYS = ("weapons", "armours", "mounts", "roster", *DEFINITION_KEYS)
_UNKNOWN_CONTENT = {
    f"no_such.{what}" for what in ("roster", "weapon", "armour", "mount", "item", "technique")
}


@cache
def shipped_content() -> Content:
    gear = _read(ASSETS / "gear.toml", Content()).armoury
    armoury = Armoury(
        _as_figures(gear.weapons), _as_figures(gear.armours), _as_figures(gear.mounts)
    )
    techniques = _read(ASSETS / "techniques.toml", Content(armoury))
    return _read(ASSETS / "roster.toml", techniques)


def _as_figures(shipped: Mapping[str, G]) -> dict[str, G]:
    """Each looks like itself, which whatever is made from it inherits."""
    return {key: replace(gear, figure=gear.figure or key) for key, gear in shipped.items()}


def all_content() -> Content:
    """With the user's own files, in the order of their names. A broken one is skipped."""
    content, skipped = _with_own_files()
    report_warnings(
        [BadInput(message("content.skipped", why=e.cause), e.file, e.place) for e in skipped]
    )
    report_warnings(stray_files(FIGHTERS))
    return content


def _with_own_files() -> tuple[Content, list[BadInput]]:
    content, errors = shipped_content(), []
    for path in FIGHTERS.own():
        try:
            content = read_own_content(path, content)
        except BadInput as error:
            errors.append(error)
    return content, errors


@contextmanager
def blaming_broken_files() -> Iterator[None]:
    """A fighter or item that is unknown inside may be in a file that was skipped."""
    try:
        yield
    except BadInput as error:
        cause = error.cause.facts["cause"] if error.cause.family == "hint" else error.cause
        if cause.code not in _UNKNOWN_CONTENT:
            raise
        with collected_warnings():
            broken = _with_own_files()[1] + stray_files(FIGHTERS)
        if not broken:
            raise
        file, place, why = broken[0].file, broken[0].place, broken[0].cause
        where = message("place.within", outer=str(file), inner=place) if place else str(file)
        cause = error.cause if error.cause.code == "hint.near" else cause
        cause = message("content.passed_over", cause=cause, where=where, why=why)
        raise BadInput(cause, error.file, error.place) from None


@warnings_if_loaded()
def read_own_content(path: Path, known: Content) -> Content:
    """A user's file may add to what is shipped, but not change it under the shipped skirmishes."""
    content, shipped = _read(path, known), shipped_content()
    changed = [key for key in shipped.armoury.ids() if content.armoury[key] != shipped.armoury[key]]
    changed += [key for key, profile in shipped.roster.items() if content.roster[key] != profile]
    if changed:
        raise BadInput(message("content.shipped", id=changed[0]), path)
    if len(content.definitions) > len(known.definitions):
        settle(content.definitions)
    return content


def _read(path: Path, known: Content) -> Content:
    with located(path):
        table = with_known_keys(read_toml(path), ("format", *CONTENT_KEYS))
        check_format(table)
        return merge_content(known, table, path)


def merge_content(known: Content, table: TomlTable, path: Path | None = None) -> Content:
    """Known content with a file's tables added. Gear or a fighter with a known id amends it."""
    old = known.armoury
    armoury = Armoury(
        _gear(table, "weapons", Weapon, old.weapons),
        _gear(table, "armours", Armour, old.armours),
        _gear(table, "mounts", Mount, old.mounts),
    )
    _check_gear(armoury)
    roster = dict(known.roster)
    for entry_id, entry in entries_of(table, "roster"):
        with at_key(f"roster.{entry_id}"):
            roster[entry_id] = _profile(entry_id, entry, Content(armoury, roster), path)
    return Content(armoury, roster, (*known.definitions, *definitions_in(table, path)))


def _gear(table: TomlTable, key: str, kind: type[G], known: Mapping[str, G]) -> dict[str, G]:
    by_id = dict(known)
    keys = ("like", *(each for each in keys_of(kind) if each != "id"))
    for gear_id, entry in entries_of(table, key):
        with at_key(f"{key}.{gear_id}"):
            given = with_known_keys(entry, keys)
            like = field(given, "like", str)
            base = by_id[one_of(like, by_id, "item")] if like else by_id.get(gear_id)
            own = {key: value for key, value in given.items() if key != "like"}
            inherited = msgspec.to_builtins(base) if base else {}
            name = {} if base and not like else {"name": gear_id}
            fields = inherited | name | coerce_fields(own, kind) | {"id": gear_id}
            fields["name"] = fields["name"].strip() or gear_id
            by_id[gear_id] = msgspec.convert(fields, kind)
            warn_of_gear_keys(given, by_id[gear_id])
    return by_id


def _check_gear(armoury: Armoury) -> None:
    seen: set[str] = set()
    for gear_id in armoury.ids():
        if gear_id in seen:
            raise BadInput(message("content.two_kinds", id=gear_id))
        seen.add(gear_id)
    for weapon in armoury.weapons.values():
        with at_key(f"weapons.{weapon.id}"):
            if refusal := weapon.check():
                raise BadInput(refusal)


def _profile(entry_id: str, entry: object, content: Content, path: Path | None) -> Profile:
    given = with_known_keys(entry, PROFILE_KEYS)
    warn_of_profile_keys(given, content, [entry_id])
    if entry_id in content.roster and "like" not in given:
        return profile_from(given | {"like": entry_id}, content, path)
    profile = profile_from({"name": entry_id.capitalize()} | given, content, path)
    name = profile.name.strip() or entry_id.capitalize()
    return replace(profile, name=name, figure=profile.figure or entry_id)
