"""Gear and fighters as the tables of a file, and saving the user's own."""

import re
from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from game.battle.state.snapshot import FighterState
from game.files.content.figures import has_art
from game.files.content.idle_keys import GEAR_TABLES
from game.files.content.reader import shipped_content
from game.files.content.search_paths import FIGHTERS
from game.files.content.settling import settle
from game.files.io.toml_reader import TomlTable
from game.files.io.writing import WINDOWS_DEVICES, write_atomically
from game.files.schema.coerce import NONE
from game.files.schema.keywords import as_id
from game.files.schema.toml_writer import format_header, format_table
from game.model.gear import UNARMED, Armour, Armoury, Mount, Weapon
from game.model.message import BadInput, message
from game.model.profile import Profile
from game.model.techniques import Repertoire

_LONGEST_ID = 60


def id_for(name: str, taken: Collection[str] = ()) -> str:
    """An id that is safe as a file's name too: "Old Tom" is `old_tom`, and the next `old_tom2`."""
    stem = re.sub(r"\W+", "_", as_id(name)).strip("_")[:_LONGEST_ID] or "new"
    numbered = (f"{stem}{number}" for number in range(2, len(taken) + 4))
    unusable = {*taken, NONE, "draw", *WINDOWS_DEVICES}
    return next(each for each in (stem, *numbered) if each not in unusable)


def profile_of(fighter: FighterState) -> Profile:
    gear = fighter.gear
    return Profile(
        name=fighter.identity.role,
        figure=fighter.identity.figure,
        token=fighter.identity.token,
        traits=fighter.traits,
        weapon=gear.wielded.id if gear.wielded else UNARMED,
        armour=gear.worn.id if gear.worn else None,
        carries=tuple(item.id for item in gear.carried),
        mount=fighter.riding.mount if fighter.riding else None,
    )


def profile_keys(profile: Profile, base: Profile) -> TomlTable:
    """The keys that make `base` into this profile, but for its name."""
    mine, theirs = _flat(profile), _flat(base)
    lost = dict.fromkeys(base.traits.specialties, NONE)
    changed = {key: value for key, value in mine.items() if value != theirs[key]}
    if not (has_art(profile.figure) or has_art(base.figure)):
        changed.pop("figure", None)
    if "specialties" in changed:
        changed["specialties"] = lost | changed["specialties"]
    return changed


def _flat(profile: Profile) -> TomlTable:
    traits = msgspec.to_builtins(asdict(profile.traits))
    traits["modifiers"] = asdict(profile.traits.modifiers)
    gear = {key: getattr(profile, key) for key in ("weapon", "armour", "carries", "mount")}
    return {"figure": profile.figure, **traits, **gear, "token": profile.token or NONE}


def gear_block(gear: Weapon | Armour | Mount) -> str:
    """Every key is written, since an entry with a known id amends that one."""
    fields = {key: value for key, value in asdict(gear).items() if key != "id"}
    return format_table(format_header(GEAR_TABLES[type(gear)], gear.id), fields)


def unshipped_gear(armoury: Armoury, *users: object) -> list[Weapon | Armour | Mount]:
    """What these values name that a fresh copy of the game lacks, or has with other numbers."""
    shipped, written = shipped_content().armoury, msgspec.json.encode(users)
    named = (each for each in armoury.ids() if msgspec.json.encode(each) in written)
    # An old save's gear has no figure, and is the shipped piece all the same.
    return [
        armoury[i]
        for i in named
        if i not in shipped or armoury[i] not in (shipped[i], replace(shipped[i], figure=""))
    ]


def unshipped_techniques(repertoire: Repertoire) -> Repertoire:
    """What a fresh copy of the game lacks, or has with other numbers."""
    return repertoire.differences(settle(shipped_content().definitions))


def save_own_gear(gear: Weapon | Armour | Mount) -> None:
    """Save it among the user's own, for skirmishes. Raises `BadInput`."""
    if gear.id in shipped_content().armoury:
        raise BadInput(message("lab.shipped_gear", item=gear.name))
    _save(FIGHTERS.own_folder / f"gear_{id_for(gear.id)}.toml", gear_block(gear))


def save_own_fighter(key: str, profile: Profile, armoury: Armoury) -> None:
    """As the roster's entry `key`, with any of the user's own gear. Raises `BadInput`."""
    for gear in unshipped_gear(armoury, profile):
        save_own_gear(gear)
    about = {"about": profile.about} if profile.about else {}
    keys = {"name": profile.name, **about, "cost": profile.cost, **profile_keys(profile, Profile())}
    _save(fighter_file(key), format_table(format_header("roster", key), keys))


def fighter_file(key: str) -> Path:
    """Files are read in the order of their names, so gear comes before the fighters who have it."""
    return FIGHTERS.own_folder / f"roster_{key}.toml"


def _save(path: Path, entry: str) -> None:
    write_atomically(path, f"format = 1\n\n{entry}\n".encode())
