"""A fighter's keys, as a roster entry or a scenario's `[[fighter]]` writes them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game.battle.state.invariants import check_counters, check_listed
from game.files.content.content import Content
from game.files.content.tokens import token_from
from game.files.io.error_location import at_key, quoted
from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import NONE, coerce_fields, field, keys_of
from game.files.schema.keywords import one_of
from game.model.gear import UNARMED, Armoury
from game.model.message import BadInput, message
from game.model.profile import Profile
from game.model.ruleset import Ruleset
from game.model.sections import FighterRules
from game.model.techniques import Repertoire
from game.model.traits import SPECIALTY_CONDITIONS, Traits

_GEAR_KEYS = ("weapon", "armour", "carries", "mount")
PROFILE_KEYS = ("like", "name", "about", "figure", "token", "cost", *_GEAR_KEYS, *keys_of(Traits))

_Cost = Annotated[int, Meta(ge=0, le=9999)]
_Carried = Annotated[tuple[str, ...], Meta(max_length=50)]


def profile_from(table: TomlTable, content: Content, path: Path | None = None) -> Profile:
    """The entry that it is `like`, if any, with the keys of a table in that file laid over it."""
    base = Profile()
    if like := field(table, "like", str):
        with at_key("like"):
            base = content.roster[one_of(like, content.roster, "roster")]
    if (token := field(table, "token", str)) is not None:
        with at_key("token"):
            base = replace(base, token=token_from(token, path))
    return replace(
        base,
        name=field(table, "name", str, base.name),
        about=field(table, "about", str, base.about),
        figure=field(table, "figure", str, base.figure),
        cost=field(table, "cost", _Cost, base.cost),
        traits=_traits(table, base.traits, content.armoury),
        **_gear(table, content.armoury),
    )


def with_techniques_known(profile: Profile, known: Repertoire, rules: Ruleset) -> Profile:
    """With each of its techniques spelt as it is defined. Raises `BadInput`."""
    traits, listed = profile.traits, dict[str, tuple[str, ...]]()
    for key in ("techniques", "signature"):
        with at_key(key):
            meant = (one_of(each, known.techniques, "technique") for each in getattr(traits, key))
            listed[key] = tuple(dict.fromkeys(meant))
    signature = listed["signature"] if rules[FighterRules].signatures else ()
    with at_key("techniques"):
        if refusal := check_listed((*signature, *listed["techniques"]), known):
            raise BadInput(refusal)
    return replace(profile, traits=replace(traits, **listed))


def _traits(table: TomlTable, base: Traits, armoury: Armoury) -> Traits:
    given = coerce_fields({key: table[key] for key in keys_of(Traits) if key in table}, Traits)
    known = msgspec.to_builtins(base)
    specialties = known.get("specialties", {})
    for ability, written in given.get("specialties", {}).items():
        with at_key(f"specialties.{ability}"):
            specialties[ability] = _specialty(written, armoury)
    given["specialties"] = {key: value for key, value in specialties.items() if value}
    given["modifiers"] = known.get("modifiers", {}) | given.get("modifiers", {})
    traits = msgspec.convert(known | given, Traits)
    with at_key("counters"):
        if refusal := check_counters(traits.counters):
            raise BadInput(refusal)
    return traits


def _specialty(written: object, armoury: Armoury) -> object:
    """One, or a list of them. Free words are a table, so that a typo is never taken for them."""
    if isinstance(written, list):
        return list(filter(None, (_specialty(each, armoury) for each in written)))
    if not isinstance(written, str):
        return written
    try:
        condition = one_of(written, (*SPECIALTY_CONDITIONS, NONE, *armoury.weapons))
    except BadInput as error:
        if error.cause.code == "hint.near":
            raise
        example = f'{{ when = "{quoted(written)}" }}'
        raise BadInput(message("fighter.free_words", cause=error.cause, example=example)) from None
    return None if condition == NONE else condition


def _gear(table: TomlTable, armoury: Armoury) -> TomlTable:
    gear: TomlTable = {}
    tables: dict[str, Mapping[str, object]] = {
        "weapon": armoury.weapons,
        "armour": armoury.armours,
        "mount": armoury.mounts,
    }
    for key, by_id in tables.items():
        if (written := field(table, key, str)) is not None:
            with at_key(key):
                chosen = one_of(written, (*by_id, NONE), key)
            gear[key] = None if chosen == NONE else chosen
    if "weapon" in gear:
        gear["weapon"] = gear["weapon"] or UNARMED
        if armoury.weapons[gear["weapon"]].is_object:
            with at_key("weapon"):
                raise BadInput(message("fighter.wields_object", item=gear["weapon"]))
    if (carried := field(table, "carries", _Carried)) is not None:
        portable = [each for each in (*armoury.weapons, *armoury.armours) if each != UNARMED]
        with at_key("carries"):
            gear["carries"] = tuple(one_of(each, portable, "item") for each in carried)
    return gear
